/* A photo stays a JPEG of about its own size and quality, with nothing of what is hidden. */
#include "support/image_kit.h"

#include "formats/export/export.h"
#include "formats/html/html.h"
#include "formats/image/file.h"
#include "formats/image/scrub.h"
#include "scene/images/copies.h"
#include "scene/images/redactions.h"

#include <string.h>

#define PHOTO "{'id':'i','type':'image','asset':'a'"
#define CROPPED(crop) PHOTO ",'keep_cropped':false,'crop':" crop

static GBytes *turned(GBytes *jpeg, int orientation) {
    GByteArray *file = g_bytes_unref_to_array(jpeg);
    if (orientation > 1)
        jpeg_add_orientation(file, (guint8)orientation);
    return g_byte_array_free_to_bytes(file);
}

static void assert_outputs_within(Drawing *drawing, size_t most) {
    static GBytes *(*const exporters[])(Drawing *, const ExportOptions *, GError **) = {
        export_copy, export_pdf, export_svg, export_html};
    g_autoptr(GBytes) saved = drawing_serialize(drawing);
    ck_assert_uint_le(g_bytes_get_size(saved), most);
    for (size_t i = 0; i < G_N_ELEMENTS(exporters); i++) {
        g_autoptr(GBytes) file = exporters[i](drawing, &(ExportOptions){0}, NULL);
        ck_assert_msg(g_bytes_get_size(file) <= most, "export %zu has %zu bytes, and not %zu", i,
                      g_bytes_get_size(file), most);
    }
}

static const struct {
    const char *objects;
    int quality, orientation;
    Size size;
} sized[] = {
    {PHOTO ",'redactions':[[1001,703,300,45]]}", 70, 1, {4000, 3000}},
    {CROPPED("[3,5,1590,1190]") "}", 50, 1, {1600, 1200}},
    {CROPPED("[3,5,1190,1590]") ",'redactions':[[9,9,99,9]]}", 92, 6, {1600, 1200}},
    {PHOTO "},{'type':'rect','x':99,'y':99,'w':99,'h':99,'fill':'#000'}", 50, 1, {1600, 1200}},
};

START_TEST(a_cut_jpeg_stays_within_twice_its_size)
{
    g_auto(Pixels) pixels = photo_pixels((int)sized[_i].size.w, (int)sized[_i].size.h, 1);
    g_autoptr(GBytes) jpeg = turned(jpeg_of(pixels, sized[_i].quality), sized[_i].orientation);
    g_autoptr(Drawing) drawing = drawing_with_assets(sized[_i].objects, (GBytes *[]){jpeg, NULL});
    assert_outputs_within(drawing, 2 * g_bytes_get_size(jpeg));
}
END_TEST

START_TEST(a_lossy_webp_stays_within_four_times_its_size)
{
    g_auto(Pixels) pixels = photo_pixels(1200, 900, 1);
    g_autoptr(GBytes) webp = webp_of(pixels, _i & 1 ? 80 : 50);
    g_autoptr(Drawing) drawing = drawing_with_assets(
        _i & 2 ? PHOTO ",'redactions':[[9,9,99,9]]}" : PHOTO "}", (GBytes *[]){webp, NULL});
    assert_outputs_within(drawing, 4 * g_bytes_get_size(webp));
}
END_TEST

START_TEST(a_lossy_webp_with_alpha_is_saved_as_one)
{
    g_auto(Pixels) pixels = photo_pixels(600, 400, 1);
    set_pixels(pixels, (Rect){0, 0, 100, 100}, 0);
    set_pixels(pixels, (Rect){100, 0, 100, 100}, 0x80ff8000);
    g_autoptr(GBytes) webp = webp_of(pixels, 80);
    g_autoptr(Drawing) drawing =
        drawing_with_assets(CROPPED("[3,5,590,390]") "}", (GBytes *[]){webp, NULL});
    g_autoptr(Image) wanted = image_cut(image_in(drawing, "i"), (Rect){3, 5, 590, 390}, NULL, 0);
    g_autoptr(Drawing) opened = saved_and_opened(drawing);
    const Image *saved = image_in(opened, "i");
    ck_assert_uint_le(g_bytes_get_size(image_source(saved)->bytes), 2 * g_bytes_get_size(webp));
    ck_assert_uint_eq(pixel_at(image_pixels(saved), 50, 50), COLOR_NONE);
    ck_assert_uint_lt(count_differences(image_pixels(wanted), image_pixels(saved), 24), 600);
}
END_TEST

/* The secret fills its blocks, so smoothing spreads its colour to the pixels beside them. */
START_TEST(blocks_that_are_hidden_have_no_effect)
{
    static const char *const objects[] = {PHOTO ",'redactions':[[32,16,48,32]]}",
                                          PHOTO ",'redactions':[[29,15,54,34]]}",
                                          CROPPED("[80,3,70,81]") "}"};
    GBytes *saved[2], *exported[2];
    for (size_t i = 0; i < 2; i++) {
        g_auto(Pixels) pixels = photo_pixels(160, 96, 1);
        set_pixels(pixels, (Rect){32, 16, 48, 32}, i ? 0xffff0000 : 0xff00c0ff);
        g_autoptr(GBytes) jpeg = jpeg_of(pixels, 90);
        g_autoptr(Drawing) drawing = drawing_with_assets(objects[_i], (GBytes *[]){jpeg, NULL});
        saved[i] = drawing_serialize(drawing);
        exported[i] = export_svg(drawing, &(ExportOptions){0}, NULL);
    }
    ck_assert(g_bytes_equal(saved[0], saved[1]));
    ck_assert(g_bytes_equal(exported[0], exported[1]));
    for (size_t i = 0; i < 2; i++) {
        g_bytes_unref(saved[i]);
        g_bytes_unref(exported[i]);
    }
}
END_TEST

static Drawing *photo_with(const char *objects, int orientation) {
    g_auto(Pixels) pixels = photo_pixels(203, 157, 1);
    g_autoptr(GBytes) jpeg = turned(jpeg_of(pixels, 85), orientation);
    return drawing_with_assets(objects, (GBytes *[]){jpeg, NULL});
}

START_TEST(it_is_cut_in_the_right_place_however_it_is_turned_and_only_once)
{
    g_autoptr(Drawing) drawing =
        photo_with(CROPPED("[11,21,120,100]") ",'redactions':[[31,43,37,19]]}", _i);
    g_autoptr(Image) wanted =
        image_cut(image_in(drawing, "i"), (Rect){11, 21, 120, 100}, &(Rect){31, 43, 37, 19}, 1);
    g_autoptr(Drawing) opened = saved_and_opened(drawing);
    ck_assert_str_eq(image_source(image_in(opened, "i"))->mime_type, "image/jpeg");
    ck_assert_uint_eq(
        count_differences(image_pixels(wanted), image_pixels(image_in(opened, "i")), 64), 0);
    g_autofree char *first = saved_text(drawing), *second = saved_text(opened);
    ck_assert_str_eq(first, second);
}
END_TEST

START_TEST(redacting_again_and_again_leaves_the_rest_as_it_was)
{
    const Rect whole_blocks = {0, 40, 190, 100};
    Drawing *drawing = photo_with(PHOTO "}", 1);
    g_autoptr(Image) original = image_cut(image_in(drawing, "i"), whole_blocks, NULL, 0);
    for (int i = 0; i < 10; i++) {
        redactions_add(drawing->scene, 0, (Rect){3 + 19 * i, 5, 9, 20});
        Drawing *opened = saved_and_opened(drawing);
        drawing_free(drawing);
        drawing = opened;
        const Color under = pixel_at(image_pixels(image_in(drawing, "i")), 7 + 19 * i, 12);
        ck_assert_double_lt(color_channel(under, 1), 0.15);
    }
    g_autoptr(Image) rest = image_cut(image_in(drawing, "i"), whole_blocks, NULL, 0);
    ck_assert_uint_eq(count_differences(image_pixels(original), image_pixels(rest), 0), 0);
    drawing_free(drawing);
}
END_TEST

START_TEST(a_saved_photo_is_still_known_for_a_copy)
{
    g_autoptr(Drawing) whole = photo_with(PHOTO "}", 1);
    g_autoptr(Drawing) cut =
        photo_with(_i ? CROPPED("[11,21,150,120]") ",'redactions':[[31,43,37,19]]}"
                      : PHOTO ",'redactions':[[31,43,37,19]]}",
                   1);
    g_autoptr(Drawing) opened = saved_and_opened(cut);
    const DynDraw before = object_in(whole, "i"), after = object_in(opened, "i");
    ck_assert(objects_show_copies(before, after));
    ck_assert(rect_is_nowhere(unlisted_burns(before, after)));
    const Rect burnt = object_redactions(after)->at[0];
    redactions_clear(opened->scene, 0);
    ck_assert(rect_encloses(unlisted_burns(before, after), burnt));
    ck_assert(rect_encloses(rect_grown(burnt, 24), unlisted_burns(before, after)));

    g_auto(Pixels) pixels = photo_pixels(203, 157, 1);
    set_pixels(pixels, (Rect){120, 100, 6, 6}, 0xffffffff);
    g_autoptr(GBytes) jpeg = jpeg_of(pixels, 85);
    g_autoptr(Drawing) other = drawing_with_assets(PHOTO "}", (GBytes *[]){jpeg, NULL});
    g_autoptr(Drawing) listed = saved_and_opened(cut);
    ck_assert(!objects_show_copies(object_in(other, "i"), object_in(listed, "i")));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("photos", &tests);
    tcase_add_loop_test(tests, a_cut_jpeg_stays_within_twice_its_size, 0, G_N_ELEMENTS(sized));
    tcase_add_loop_test(tests, a_lossy_webp_stays_within_four_times_its_size, 0, 4);
    tcase_add_test(tests, a_lossy_webp_with_alpha_is_saved_as_one);
    tcase_add_loop_test(tests, blocks_that_are_hidden_have_no_effect, 0, 3);
    tcase_add_loop_test(tests, it_is_cut_in_the_right_place_however_it_is_turned_and_only_once, 1,
                        9);
    tcase_add_test(tests, redacting_again_and_again_leaves_the_rest_as_it_was);
    tcase_add_loop_test(tests, a_saved_photo_is_still_known_for_a_copy, 0, 2);
    return made;
}
