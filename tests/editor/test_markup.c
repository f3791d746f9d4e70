/* Marking up a screenshot: cropping, redacting, numbering, and what a file keeps of its pixels. */
#include "support/driver.h"

#include "editor/images/markup.h"
#include "formats/image/file.h"
#include "formats/native/assets.h"
#include "object/pixels.h"
#include "scene/query.h"

#include <string.h>

enum { WIDTH = 200, HEIGHT = 100 };

#define SHOT "{'id':'i','type':'image','asset':'k','x':0,'y':0,'w':400,'h':200"
#define COPY "{'id':'j','type':'image','asset':'k','x':0,'y':300"

static const Rect SECRET = {20, 10, 30, 20};

/* Each pixel tells its place, but for the secret's. */
static char *picture_uri(uint32_t secret) {
    g_auto(Pixels) pixels = {g_new(uint32_t, (size_t)WIDTH * HEIGHT), WIDTH, HEIGHT};
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            pixels.argb[y * WIDTH + x] = rect_contains(SECRET, (Point){x + 0.5, y + 0.5})
                                             ? secret
                                             : 0xff000080 | x << 16 | y << 8;
    g_autoptr(GBytes) png = png_encode(pixels);
    return image_source_uri(&(ImageSource){.mime_type = "image/png", .bytes = png});
}

static Drawing *drawing_with(const char *objects, uint32_t secret) {
    g_autofree char *uri = picture_uri(secret);
    g_autofree char *json =
        g_strdup_printf("{'format':'dyndraw','version':1,'view':{'x':-100,'y':-150},'objects':[%s],"
                        "'assets':{'k':'%s'}}",
                        objects, uri);
    return parse_drawing(json);
}

static void open_drawing(Drawing *drawing) {
    editor_set_drawing(app.editor, drawing, NULL);
    move_to((Point){500, 400});
}

static void open_picture(const char *objects) {
    open_drawing(drawing_with(objects, 0xffffffff));
}

static DynDraw object_named(const char *id) {
    return scene_object(app.editor->scene, index_of(app.editor->scene, id));
}

static Point place_of(Point pixel) {
    const Scene *scene = app.editor->scene;
    return transform_point(pixels_to_document(scene, index_of(scene, "i")), pixel);
}

static void redact(Point from, Point to) {
    press_keys("x");
    drag(from, to);
}

static size_t redaction_count(const char *id) {
    return LIST_COUNT(object_redactions(object_named(id)));
}

static const char *const poses[] = {SHOT "}", SHOT ",'angle':30}", SHOT ",'flip_x':true}",
                                    SHOT ",'angle':180,'flip_y':true}"};

START_TEST(a_crop_leaves_each_pixel_where_it_was)
{
    open_picture(poses[_i]);
    const Point probe = place_of((Point){100, 50});
    double_click_at(probe);
    ck_assert(editor_is_cropping(app.editor));
    drag(place_of((Point){60, 20}), place_of((Point){160, 80}));
    ck_assert(rect_equal(object_crop(object_named("i")), (Rect){60, 20, 100, 60}));
    drag(place_of((Point){60, 50}), place_of((Point){40, 60}));
    ck_assert(rect_equal(object_crop(object_named("i")), (Rect){40, 20, 120, 60}));
    drag(place_of((Point){100, 50}), place_of((Point){110, 95}));
    ck_assert(rect_equal(object_crop(object_named("i")), (Rect){50, 40, 120, 60}));
    press_keys("Enter");
    ck_assert(!editor_is_cropping(app.editor));
    ck_assert_double_lt(point_distance(place_of((Point){100, 50}), probe), 1e-6);
    click_at(probe);
    click_control("property-reset-crop");
    ASSERT_BOX("i", 0, 0, 400, 200);
    ck_assert_ptr_null(property_of("i", "crop").rects);
}
END_TEST

START_TEST(cropping_dims_the_rest_and_shows_no_secret)
{
    open_picture(SHOT ",'crop':[0,0,200,100],'redactions':[[20,10,30,20]]}");
    const Color plain = window_pixel((Point){40, 150});
    click_at((Point){200, 100});
    click_control("property-crop");
    drag((Point){200, 40}, (Point){380, 180});
    ck_assert_uint_ne(window_pixel((Point){40, 150}), plain);
    ck_assert_uint_ne(window_pixel((Point){40, 150}), COLOR_WHITE);
    ck_assert_uint_lt(window_pixel((Point){70, 40}) >> 24, 0x60);
    press_keys("Esc");
    ck_assert_uint_eq(window_pixel((Point){40, 150}), COLOR_WHITE);
    press_keys("Ctrl+z");
    ASSERT_BOX("i", 0, 0, 400, 200);
}
END_TEST

START_TEST(a_redaction_covers_what_it_touches_and_stays_with_it)
{
    open_picture(poses[_i]);
    const Point from = {171, 81}, to = {229, 119};
    redact(from, to);
    const Rect box = rect_grown(rect_between(from, to), -0.5);
    for (int corner = 0; corner < 4; corner++)
        ck_assert_uint_lt(
            window_pixel(rect_at(rect_grown(box, -2), (Point){corner % 2, corner > 1})), 0x100);
    if (_i != 1)
        ck_assert(rect_equal(object_redactions(object_named("i"))->at[0], (Rect){85, 40, 30, 20}));
    click_at((Point){200, 100});
    press_keys("Shift+r Shift+h Shift+Right Esc");
    ck_assert_uint_eq(window_pixel(place_of((Point){90, 45})), COLOR_BLACK);
    ck_assert_uint_ne(window_pixel(place_of((Point){60, 45})), COLOR_BLACK);
}
END_TEST

START_TEST(redacting_nothing_says_so)
{
    open_picture(SHOT "}");
    redact((Point){450, 250}, (Point){520, 300});
    ASSERT_CONTAINS(editor_hint(app.editor), "no image");
    ck_assert(!history_can_undo(&app.editor->document.history));
}
END_TEST

START_TEST(every_copy_is_redacted_and_cleared)
{
    open_picture(SHOT ",'locked':true}," COPY "}");
    redact((Point){40, 20}, (Point){100, 60});
    ck_assert_uint_eq(window_pixel((Point){35, 320}), COLOR_BLACK);
    click_object("j");
    click_control("property-clear-redactions");
    ck_assert_uint_eq(redaction_count("i") + redaction_count("j"), 0);
    open_picture(SHOT ",'redactions':[[20,10,30,20]]}," COPY "}");
    ck_assert_uint_eq(redaction_count("j"), 1);
}
END_TEST

START_TEST(a_copy_from_before_the_redaction_gets_it_even_after_reopening)
{
    open_picture(SHOT "}");
    click_object("i");
    press_keys("Ctrl+c");
    redact((Point){40, 20}, (Point){100, 60});
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    if (_i == 1)
        open_drawing(parse_drawing(saved));
    press_keys("Ctrl+v");
    ck_assert_uint_eq(object_count(), 2);
    ck_assert_uint_eq(redaction_count(selected_id()), 1);
}
END_TEST

START_TEST(images_that_differ_only_under_the_box_save_alike)
{
    char *saved[2];
    for (size_t i = 0; i < 2; i++) {
        open_drawing(drawing_with(SHOT "}," COPY "}", i ? 0xff000000 : 0xffffffff));
        editor_zoom(app.editor, 1.37, (Point){100, 150});
        redact((Point){41.2, 21.2}, (Point){98.8, 58.8});
        saved[i] = saved_text(app.editor->document.drawing);
    }
    ck_assert_str_eq(saved[0], saved[1]);
    g_autoptr(Drawing) reopened = parse_drawing(saved[0]);
    g_autofree char *again = saved_text(reopened);
    ck_assert_str_eq(again, saved[0]);
    g_free(saved[0]);
    g_free(saved[1]);
}
END_TEST

START_TEST(an_unknown_type_keeps_the_image_but_not_the_secret)
{
    static const char objects[] = SHOT ",'redactions':[[20,10,30,20]]},{'type':'odd','photo':'k'}";
    g_autoptr(Drawing) a = drawing_with(objects, 0xffffffff), b = drawing_with(objects, 0xff00ff00);
    g_autofree char *saved_a = saved_text(a), *saved_b = saved_text(b);
    ASSERT_CONTAINS(saved_a, "\"k\":\"data:");
    ck_assert_str_eq(saved_a, saved_b);
}
END_TEST

START_TEST(undo_outlives_a_save_which_encodes_once)
{
    open_picture(SHOT "}");
    g_autofree char *before = saved_text(app.editor->document.drawing);
    redact((Point){40, 20}, (Point){100, 60});
    g_autoptr(Assets) first = assets_new(app.editor->scene), second = assets_new(app.editor->scene);
    Image *image = object_image(object_named("i"));
    ck_assert_ptr_ne(assets_source(first, image)->bytes, image_source(image)->bytes);
    ck_assert_ptr_eq(assets_source(first, image)->bytes, assets_source(second, image)->bytes);
    press_keys("Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, before);
}
END_TEST

START_TEST(cropped_pixels_are_saved_until_they_are_dropped)
{
    static const char objects[] = SHOT ",'crop':[60,20,100,50],'redactions':[[50,30,30,9]]}";
    g_autoptr(Drawing) a = drawing_with(objects, 0xffffffff), b = drawing_with(objects, 0xff00ff00);
    g_autofree char *whole_a = saved_text(a), *whole_b = saved_text(b);
    ck_assert_str_ne(whole_a, whole_b);
    g_auto(Pixels) before = render_scene(a->scene, TRANSFORM_IDENTITY, 400, 200);
    drawing_drop_hidden_pixels(a);
    drawing_drop_hidden_pixels(b);
    g_autofree char *left_a = saved_text(a), *left_b = saved_text(b);
    ck_assert_str_eq(left_a, left_b);
    ASSERT_CONTAINS(left_a, "[[0,10,20,9]]");
    g_autoptr(Drawing) reopened = parse_drawing(left_a);
    g_auto(Pixels) after = render_scene(reopened->scene, TRANSFORM_IDENTITY, 400, 200);
    ck_assert_uint_eq(count_differences(before, after, 0), 0);
}
END_TEST

START_TEST(a_deleted_picture_leaves_the_file_and_undo_brings_it_back)
{
    open_picture(SHOT "}");
    g_autofree char *before = saved_text(app.editor->document.drawing);
    click_object("i");
    press_keys("Delete");
    g_autofree char *deleted = saved_text(app.editor->document.drawing);
    ck_assert_ptr_null(strstr(deleted, "base64"));
    press_keys("Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, before);
}
END_TEST

static int last_number(void) {
    return object_get(scene_object(app.editor->scene, object_count() - 1), "number").index;
}

START_TEST(the_next_step_comes_from_the_document)
{
    open_objects("");
    press_keys("s");
    for (int i = 0; i < 5; i++)
        click_at((Point){50.0 * i, 50});
    press_keys("Ctrl+z Ctrl+z Ctrl+Shift+z Ctrl+Shift+z");
    click_at((Point){0, 150});
    ck_assert_int_eq(last_number(), 6);
    press_keys("Ctrl+z Ctrl+z");
    drag((Point){0, 150}, (Point){100, 200});
    ck_assert_int_eq(last_number(), 5);
    ck_assert(rect_equal(scene_box(app.editor->scene, 4), (Rect){82, 182, 36, 36}));
}
END_TEST

static const char *const mark_keys[] = {"a", "l", "p", "r", "o", "d", "t", "s"};

START_TEST(a_mark_has_light_and_dark_ink_and_suits_a_large_screenshot)
{
    open_drawing(
        drawing_with("{'id':'i','type':'image','asset':'k','w':3840,'h':2160}", 0xff000000));
    press_keys(mark_keys[_i]);
    drag((Point){100, 100}, (Point){400, 300});
    if (*mark_keys[_i] == 't')
        type_text("Here");
    press_keys("Esc");
    Scene *scene = app.editor->scene;
    ASSERT_BOX("i", 0, 0, 3840, 2160);
    g_auto(Pixels) fitted = render_scene(scene, transform_scaling(0.5, (Point){0}), 300, 200);
    size_t red = 0, white = 0;
    for (int y = 0; y < fitted.height; y++)
        for (int x = 0; x < fitted.width; x++) {
            red += pixel_at(fitted, x, y) == COLOR_MARK;
            white += pixel_at(fitted, x, y) == COLOR_WHITE;
        }
    ck_assert_uint_gt(red, 150);
    ck_assert_uint_gt(white, 100);
}
END_TEST

START_TEST(a_screenshot_moves_only_once_selected_and_then_with_its_marks)
{
    open_picture(SHOT "},{'id':'s','type':'step','x':100,'y':100}");
    drag((Point){50, 50}, (Point){200, 180});
    ASSERT_BOX("i", 0, 0, 400, 200);
    ck_assert_str_eq(selected_id(), "s");
    click_at((Point){300, 50});
    ck_assert_str_eq(selected_id(), "i");
    pass_time(1000);
    drag((Point){300, 50}, (Point){330, 90});
    ASSERT_BOX("i", 30, 40, 400, 200);
    ASSERT_BOX("s", 130, 140, 36, 36);
}
END_TEST

START_TEST(the_menus_fit_a_small_window)
{
    restart_app(800, 600);
    press_keys(_i ? "m" : "F10");
    const Scene *controls = shell_controls(app.shell);
    ck_assert(has_control(_i ? "menu-redact" : "menu-export-again"));
    ck_assert(rect_encloses((Rect){0, 60, 800, 540},
                            scene_box(controls, index_of(controls, "menu-panel"))));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("markup", &tests);
    tcase_add_loop_test(tests, a_crop_leaves_each_pixel_where_it_was, 0, G_N_ELEMENTS(poses));
    tcase_add_test(tests, cropping_dims_the_rest_and_shows_no_secret);
    tcase_add_loop_test(tests, a_redaction_covers_what_it_touches_and_stays_with_it, 0,
                        G_N_ELEMENTS(poses));
    tcase_add_test(tests, redacting_nothing_says_so);
    tcase_add_test(tests, every_copy_is_redacted_and_cleared);
    tcase_add_loop_test(tests, a_copy_from_before_the_redaction_gets_it_even_after_reopening, 0, 2);
    tcase_add_test(tests, images_that_differ_only_under_the_box_save_alike);
    tcase_add_test(tests, an_unknown_type_keeps_the_image_but_not_the_secret);
    tcase_add_test(tests, undo_outlives_a_save_which_encodes_once);
    tcase_add_test(tests, cropped_pixels_are_saved_until_they_are_dropped);
    tcase_add_test(tests, a_deleted_picture_leaves_the_file_and_undo_brings_it_back);
    tcase_add_test(tests, the_next_step_comes_from_the_document);
    tcase_add_loop_test(tests, a_mark_has_light_and_dark_ink_and_suits_a_large_screenshot, 0,
                        G_N_ELEMENTS(mark_keys));
    tcase_add_test(tests, a_screenshot_moves_only_once_selected_and_then_with_its_marks);
    tcase_add_loop_test(tests, the_menus_fit_a_small_window, 0, 2);
    return made;
}
