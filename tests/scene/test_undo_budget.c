/* Undo's budget counts images and texts, and gives up pixels before it gives up steps. */
#include "support/driver.h"
#include "support/image_kit.h"

#include "editor/clipboard/placing.h"
#include "formats/image/file.h"
#include "paint/image/view.h"

enum { SIDE = 2000, PIXEL_BYTES = 4 * SIDE * SIDE, IMAGES = 24 };

/* What tells the test that an image has been freed. */
typedef struct {
    int *alive;
} Witness;

static void witness_drop(void *self) {
    --*((Witness *)self)->alive;
}

static Pixels witness_render(const void *self, Rect place, Size size) {
    (void)self, (void)place, (void)size;
    return (Pixels){0};
}

static const ArtworkVTable witness_vtable = {VTABLE_HEAD_OF(Witness, witness_drop), witness_render};

static void paste_and_delete(Image *image) {
    g_autoptr(Drawing) pasted = drawing_new();
    Entry entry = image_entry_new(image, (Point){0});
    entry.node.box = (Rect){0, 0, 200, 200};
    scene_insert_one(pasted->scene, 0, entry);
    place_drawing(app.editor, pasted, (Point){200, 200});
    move_to((Point){200, 200});
    press_keys("Delete");
}

static uint32_t color_of(int number) {
    return 0xff000000 | 10 * (uint32_t)number << 16;
}

START_TEST(deleted_images_lose_their_pixels_and_come_back)
{
    static int alive;
    g_auto(Pixels) pixels = {g_malloc(PIXEL_BYTES), SIDE, SIDE};
    for (int i = 0; i < IMAGES; i++) {
        set_pixels(pixels, (Rect){0, 0, SIDE, SIDE}, color_of(i));
        g_autoptr(GBytes) png = png_encode(pixels);
        g_autoptr(Image) image = image_decode(png, NULL, NULL);
        alive++;
        image_set_artwork(image,
                          (BoxArtwork){.any = box_from(&witness_vtable.any, &(Witness){&alive})});
        paste_and_delete(image);
    }
    ck_assert_int_le(alive, 6);
    ck_assert_int_eq(history_count(&app.editor->document.history), 2 * (ptrdiff_t)IMAGES);
    for (int i = IMAGES; i-- > 0;) {
        press_keys("Ctrl+z");
        ck_assert_uint_eq(window_pixel((Point){200, 200}), color_of(i) << 8 | 0xff);
        press_keys("Ctrl+z");
    }
    ck_assert_int_le(alive, 6);
}
END_TEST

START_TEST(their_files_count_against_the_budget)
{
    enum { FILE_BYTES = 100 << 20 };
    for (int i = 0; i < 4; i++) {
        GBytes *file = g_bytes_new_take(g_malloc0(FILE_BYTES + i), FILE_BYTES + i);
        g_autoptr(Image) image = image_new(
            photo_pixels(9, 9, 1), (ImageSource){g_strdup_printf("%d", i), "image/png", file});
        paste_and_delete(image);
    }
    ck_assert_int_eq(history_count(&app.editor->document.history), 4);
}
END_TEST

static size_t weight_of_setting(const char *property, Value value) {
    const size_t before = app.editor->document.history.weight;
    editor_begin(app.editor);
    object_set(scene_edit_object(app.editor->scene, 0), property, value);
    editor_commit(app.editor);
    return app.editor->document.history.weight - before;
}

START_TEST(a_text_counts_once_it_is_replaced)
{
    enum { LENGTH = 20000 };
    open_objects("{'type':'rect','w':99,'h':99,'hidden':true}");
    g_autofree char *text = g_strnfill(LENGTH, 'a');
    weight_of_setting("label", (Value){.text = text});
    ck_assert_uint_lt(weight_of_setting("radius", (Value){.number = 3}), LENGTH);
    ck_assert_uint_gt(weight_of_setting("label", (Value){.text = "b"}), LENGTH);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("undo budget", &tests);
    tcase_add_test(tests, deleted_images_lose_their_pixels_and_come_back);
    tcase_add_test(tests, their_files_count_against_the_budget);
    tcase_add_test(tests, a_text_counts_once_it_is_replaced);
    return made;
}
