/* The dark theme's colours, exports in it, and the fonts that an SVG carries. */
#include "support/support.h"

#include "editor/settings.h"
#include "formats/export/export.h"
#include "paint/effects/dark.h"
#include "paint/picture.h"

#include <string.h>

static double contrast(Color a, Color b) {
    const double ratio = (color_luminance(a) + 0.05) / (color_luminance(b) + 0.05);
    return MAX(ratio, 1 / ratio);
}

START_TEST(any_two_colours_keep_their_contrast)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        const Color a = g_rand_int(random) | 0xff, b = g_rand_int(random) | 0xff;
        const double before = contrast(a, b),
                     after = contrast(color_for_dark(a), color_for_dark(b));
        ck_assert_double_le(after, before * 1.03);
        ck_assert_double_ge(after, before * 0.8); /* nothing is lighter than white */
        if (MIN(color_luminance(a), color_luminance(b)) >= color_luminance(COLOR_INK))
            ck_assert_double_ge(after, before * 0.97);
    }
}
END_TEST

START_TEST(a_pale_fill_turns_deep_and_a_shadow_stays)
{
    const Color blue = color_for_dark(0xa5d8ffff);
    ck_assert_double_lt(color_luminance(blue), 0.06);
    ck_assert_double_gt(color_channel(blue, 2), color_channel(blue, 0) + 0.25);
    ck_assert_uint_eq(color_for_dark(0x10182803), 0x10182803);
}
END_TEST

START_TEST(a_mark_keeps_its_colour_up_to_the_edge_of_an_image)
{
    g_autoptr(Image) image = image_new((Pixels){g_new0(uint32_t, 1), 1, 1}, (ImageSource){0});
    BoxPainter recorder = recorder_new();
    g_auto(ThemedPainter) dark = themed_painter(recorder.ref, true);
    paint_image(dark.ref, image, (Rect){0, 0, 20, 20});
    paint_fill(dark.ref, path_box((Rect){10, 0, 20, 10}, 0), COLOR_INK);
    paint_fill(dark.ref, path_box((Rect){2, 12, 6, 6}, 0), COLOR_BLACK);
    paint_image(dark.ref, image, (Rect){42, 2, 6, 6});
    paint_fill(dark.ref, path_box((Rect){40, 0, 10, 10}, 0), COLOR_WHITE);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    g_auto(Pixels) pixels = render_picture(picture, TRANSFORM_IDENTITY, 50, 20);
    ck_assert_uint_eq(pixel_at(pixels, 19, 5), COLOR_INK);
    ck_assert_uint_eq(pixel_at(pixels, 20, 5), color_for_dark(COLOR_INK));
    ck_assert_uint_eq(pixel_at(pixels, 5, 15), COLOR_BLACK);
    ck_assert_uint_eq(pixel_at(pixels, 45, 5), color_for_dark(COLOR_WHITE));
}
END_TEST

static char *svg_of(const char *objects, Color background, ExportTheme theme) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    drawing->background = background;
    g_autoptr(GBytes) svg =
        export_drawing(drawing, "a.svg", &(ExportOptions){.theme = theme}, NULL);
    return g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
}

START_TEST(only_a_light_drawing_is_turned_dark)
{
    const char *box = "{'type':'rect','fill':'#a5d8ff'}";
    g_autofree char *dark = svg_of(box, COLOR_WHITE, EXPORT_DARK);
    g_autofree char *both = svg_of(box, COLOR_WHITE, EXPORT_AUTO);
    ASSERT_CONTAINS(dark, color_name(color_for_dark(0xa5d8ffff)).text);
    ASSERT_CONTAINS(both, color_name(color_for_dark(0xa5d8ffff)).text);
    ASSERT_CONTAINS(both, "#a5d8ff");
    g_autofree char *own = svg_of(box, COLOR_BLACK, EXPORT_LIGHT);
    g_autofree char *again = svg_of(box, COLOR_BLACK, EXPORT_DARK);
    ck_assert_str_eq(own, again);

    g_autoptr(Drawing) drawing = parse_objects(box);
    g_autoptr(GBytes) png =
        export_drawing(drawing, "a.png", &(ExportOptions){.theme = EXPORT_DARK}, NULL);
    g_auto(Pixels) pixels = decode_pixels(png);
    ck_assert_uint_eq(pixel_at(pixels, 0, 0), color_for_dark(COLOR_WHITE));
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), color_for_dark(0xa5d8ffff));
    ck_assert_ptr_null(
        export_drawing(drawing, "a.png", &(ExportOptions){.theme = EXPORT_AUTO}, NULL));
}
END_TEST

START_TEST(a_page_holds_the_themes_that_it_may_show)
{
    g_autoptr(Drawing) drawing = parse_objects("{'type':'rect','fill':'#a5d8ff'}");
    g_autoptr(GBytes) bytes =
        export_drawing(drawing, "a.html", &(ExportOptions){.theme = (ExportTheme)_i}, NULL);
    g_autofree char *page = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    ck_assert_int_eq(strstr(page, "#a5d8ff") != NULL, _i != EXPORT_DARK);
    ck_assert_int_eq(strstr(page, color_name(color_for_dark(0xa5d8ffff)).text) != NULL,
                     _i != EXPORT_LIGHT);
}
END_TEST

START_TEST(a_highlighter_leaves_black_and_shows_on_any_other_ground)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'rect','w':40,'h':40,'fill':'#000','stroke':'none'},"
                      "{'type':'rect','x':40,'w':40,'h':40,'fill':'#1e1e1e','stroke':'none'},"
                      "{'type':'highlighter','points':[[0,20],[120,20]]}");
    g_auto(Pixels) pixels = render_scene(drawing->scene, TRANSFORM_IDENTITY, 120, 40);
    ck_assert_uint_eq(pixel_at(pixels, 20, 20), COLOR_BLACK);
    ck_assert_double_gt(contrast(pixel_at(pixels, 60, 20), COLOR_INK), 1.5);
    ck_assert_double_lt(
        contrast(pixel_at(pixels, 100, 20), color_mix(COLOR_WHITE, 0xfacc15ff, 0.4)), 1.02);
}
END_TEST

#define COVERED(word)                                                                              \
    "{'type':'text','text':'Shown'},{'type':'text','x':20,'y':120,'text':'" word "'},"             \
    "{'type':'rect','y':100,'fill':'#000'}"

START_TEST(a_font_holds_only_what_shows)
{
    g_autofree char *one = svg_of(COVERED("abc"), COLOR_WHITE, EXPORT_LIGHT);
    g_autofree char *other = svg_of(COVERED("XYZ"), COLOR_WHITE, EXPORT_LIGHT);
    ASSERT_CONTAINS(one, "src:url(data:font/woff;base64,d09GR");
    ck_assert_str_eq(one, other);
    ck_assert_uint_lt(strlen(one), 8000);
}
END_TEST

START_TEST(the_desktop_decides_until_the_user_does)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "settings.ini", "[view]\ndark=auto\n");
    Settings settings = {0};
    ck_assert(settings_load(&settings, path, NULL));
    settings_follow_desktop(&settings, true);
    ck_assert(settings.dark && settings_save(&settings, NULL));
    g_autofree char *saved = read_text(path);
    ASSERT_CONTAINS(saved, "dark=auto");
    g_free(write_text(folder, "settings.ini", "[view]\ndark=false\n"));
    ck_assert(settings_load(&settings, path, NULL));
    settings_follow_desktop(&settings, true);
    ck_assert(!settings.dark);
    settings_finish(&settings);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("theme", &tests);
    tcase_add_test(tests, any_two_colours_keep_their_contrast);
    tcase_add_test(tests, a_pale_fill_turns_deep_and_a_shadow_stays);
    tcase_add_test(tests, a_mark_keeps_its_colour_up_to_the_edge_of_an_image);
    tcase_add_test(tests, only_a_light_drawing_is_turned_dark);
    tcase_add_loop_test(tests, a_page_holds_the_themes_that_it_may_show, 0, EXPORT_AUTO + 1);
    tcase_add_test(tests, a_highlighter_leaves_black_and_shows_on_any_other_ground);
    tcase_add_test(tests, a_font_holds_only_what_shows);
    tcase_add_test(tests, the_desktop_decides_until_the_user_does);
    return made;
}
