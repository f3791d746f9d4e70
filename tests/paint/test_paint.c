/* Colours, paths, pictures, and the pixels that cairo makes of them. */
#include "support/support.h"

#include "paint/cairo/painter.h"
#include "paint/image/encode.h"

#define RED ((Color)0xff0000ff)

START_TEST(colours_read_and_write)
{
    const char *const cases[][2] = {{"#f80", "#ff8800"},
                                    {"#A1B2C3", "#a1b2c3"},
                                    {"#01020304", "#01020304"},
                                    {"#010203ff", "#010203"},
                                    {"None", "none"}};
    Color color = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ck_assert(color_parse(cases[i][0], &color));
        const ColorName name = color_name(color);
        ck_assert_str_eq(name.text, cases[i][1]);
    }
    const char *const bad[] = {"", "#", "red", "#12", "#12345", "#ggg", "123456", "#123456789"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        ck_assert_msg(!color_parse(bad[i], &color), "\"%s\" was read", bad[i]);
}
END_TEST

START_TEST(colours_mix)
{
    ck_assert_uint_eq(color_mix(COLOR_BLACK, COLOR_WHITE, 0.2), 0x333333ff);
    ck_assert_uint_eq(color_faded(RED, 0.2), 0xff000033);
    ck_assert_uint_eq(color_legible_on(COLOR_BLACK), COLOR_WHITE);
    ck_assert_uint_eq(color_legible_on(COLOR_NONE), COLOR_INK);
}
END_TEST

START_TEST(paths_are_measured)
{
    g_auto(Path) triangle = path_parse("M0 0 H30 V40 Z");
    ck_assert(rect_equal(path_bounds(&triangle), (Rect){0, 0, 30, 40}));
    ck_assert_double_eq_tol(path_length(&triangle), 120, 1e-9);
    ck_assert(path_contains(&triangle, (Point){25, 10}));
    ck_assert(!path_contains(&triangle, (Point){5, 30}));
    ck_assert_double_eq_tol(path_distance(&triangle, (Point){37, 20}), 7, 1e-9);
    ck_assert_double_lt(point_distance(path_point_at(&triangle, 0.5), (Point){30, 30}), 1e-9);

    const Path circle = path_ellipse((Rect){0, 0, 200, 200});
    ck_assert_double_eq_tol(path_length(&circle), 200 * G_PI, 1);
    ck_assert_double_eq_tol(path_distance(&circle, (Point){100, 100}), 100, 0.5);
    const Path rounded = path_box((Rect){0, 0, 100, 50}, 20);
    ck_assert(!path_contains(&rounded, (Point){2, 2}));
    ck_assert(path_contains(&rounded, (Point){20, 2}));
}
END_TEST

START_TEST(paths_are_turned_and_cut)
{
    const Path box = path_box((Rect){0, 0, 40, 10}, 0);
    g_auto(Path) turned = path_transformed(&box, transform_rotation(90, (Point){0}));
    ck_assert(path_contains(&turned, (Point){-5, 35}));
    ck_assert(!path_contains(&turned, (Point){35, 5}));
    g_auto(Path) line = path_parse("M0 0 L100 0");
    g_auto(Path) broken = path_outside(&line, (Rect){40, -5, 20, 10});
    ck_assert_double_eq_tol(path_distance(&broken, (Point){50, 0}), 10, 1e-9);
    ck_assert_double_eq_tol(path_length(&broken), 80, 1e-9);
}
END_TEST

/* A black square, and a moved square of `color` of which a clip leaves the left half. */
static Picture *two_squares(Color color) {
    BoxPainter recorder = recorder_new();
    paint_fill(recorder.ref, path_box((Rect){0, 0, 10, 10}, 0), COLOR_BLACK);
    paint_push_transform(recorder.ref, transform_scaling(2, (Point){20, 0}));
    paint_push_clip(recorder.ref, path_box((Rect){0, 0, 5, 10}, 0));
    paint_fill(recorder.ref, path_box((Rect){0, 0, 10, 10}, 0), color);
    paint_pop(recorder.ref);
    paint_pop(recorder.ref);
    return recorder_finish(&recorder);
}

START_TEST(pictures_follow_transforms_and_clips)
{
    g_autoptr(Picture) picture = two_squares(RED);
    ck_assert(rect_equal(picture_bounds(picture), (Rect){0, 0, 30, 20}));
    ck_assert(picture_hit(picture, (Point){25, 15}, 0));
    ck_assert(!picture_hit(picture, (Point){35, 15}, 0));
    ck_assert(picture_hit(picture, (Point){35, 15}, 6));
    g_auto(Pixels) pixels = render_picture(picture, TRANSFORM_IDENTITY, 40, 20);
    ck_assert_uint_eq(pixel_at(pixels, 9, 9), COLOR_BLACK);
    ck_assert_uint_eq(pixel_at(pixels, 29, 19), RED);
    ck_assert_uint_eq(pixel_at(pixels, 30, 19), COLOR_WHITE);
}
END_TEST

START_TEST(pictures_replay_and_compare)
{
    g_autoptr(Picture) red = two_squares(RED);
    g_autoptr(Picture) white = two_squares(COLOR_WHITE);
    BoxPainter recorder = recorder_new();
    picture_replay(red, recorder.ref);
    g_autoptr(Picture) copy = recorder_finish(&recorder);
    ck_assert(picture_equal(red, copy));
    ck_assert(!picture_equal(red, white));
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(Rect));
    picture_difference(red, copy, changed);
    ck_assert_uint_eq(changed->len, 0);
    picture_difference(red, white, changed);
    ck_assert_uint_gt(changed->len, 0);
    for (guint i = 0; i < changed->len; i++)
        ck_assert(rect_equal(g_array_index(changed, Rect, i), (Rect){20, 0, 10, 20}));
}
END_TEST

START_TEST(overlapping_ink_fades_as_one)
{
    BoxPainter recorder = recorder_new();
    paint_push_opacity(recorder.ref, 0.5, (Rect){0, 0, 20, 10});
    paint_fill(recorder.ref, path_box((Rect){0, 0, 20, 10}, 0), COLOR_BLACK);
    paint_fill(recorder.ref, path_box((Rect){10, 0, 10, 10}, 0), COLOR_BLACK);
    paint_pop(recorder.ref);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    g_auto(Pixels) pixels = render_picture(picture, TRANSFORM_IDENTITY, 20, 10);
    ck_assert_uint_eq(pixel_at(pixels, 5, 5), pixel_at(pixels, 15, 5));
    ck_assert_double_eq_tol(color_channel(pixel_at(pixels, 5, 5), 0), 0.5, 0.01);
}
END_TEST

START_TEST(a_plate_is_crisp_at_any_scale)
{
    BoxPainter recorder = recorder_new();
    paint_plate(recorder.ref, (Rect){3.3, 3.3, 20, 20}, 0, RED, COLOR_BLACK);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    g_auto(Pixels) pixels =
        render_picture(picture, transform_scaling(1 + _i / 4.0, (Point){0}), 60, 60);
    for (int x = 0; x < pixels.width; x++) {
        const Color color = pixel_at(pixels, x, 15);
        ck_assert(color == COLOR_WHITE || color == RED || color == COLOR_BLACK);
    }
    ck_assert_uint_eq(pixel_at(pixels, 15, 15), RED);
}
END_TEST

/* 100 by 100 pixels around `center`, zoomed by 10 to the power `exponent`. */
static Pixels zoomed_at(BoxPainter *recorder, Point center, int exponent) {
    g_autoptr(Picture) picture = recorder_finish(recorder);
    const double zoom = pow(10, exponent);
    const Point offset = point_sub((Point){50, 50}, point_scale(center, zoom));
    return render_picture(picture, transform_scaling(zoom, offset), 100, 100);
}

/* That the ink is above and right of the diagonal from the top left. */
static void assert_diagonal_edge(Pixels pixels) {
    for (int along = 40; along <= 60; along += 10) {
        ck_assert_uint_eq(pixel_at(pixels, along + 2, along - 2), RED);
        ck_assert_uint_eq(pixel_at(pixels, along - 2, along + 2), COLOR_WHITE);
    }
}

START_TEST(a_fill_is_right_at_huge_zoom)
{
    BoxPainter recorder = recorder_new();
    g_auto(Path) triangle = path_parse("M0 0 H1000 V1000 Z");
    paint_fill(recorder.ref, triangle, RED);
    g_auto(Pixels) pixels = zoomed_at(&recorder, (Point){400, 400}, _i);
    assert_diagonal_edge(pixels);
}
END_TEST

START_TEST(a_curve_is_right_at_huge_zoom)
{
    BoxPainter recorder = recorder_new();
    paint_fill(recorder.ref, path_ellipse((Rect){-1000, -1000, 2000, 2000}), RED);
    g_auto(Pixels) pixels = zoomed_at(&recorder, (Point){-1000 * M_SQRT1_2, 1000 * M_SQRT1_2}, _i);
    assert_diagonal_edge(pixels);
}
END_TEST

START_TEST(a_stroke_is_right_at_huge_zoom)
{
    BoxPainter recorder = recorder_new();
    g_auto(Path) line = path_parse("M0 0 L1000 1000");
    paint_stroke(recorder.ref, line, (Stroke){RED, 20, DASH_SOLID});
    const Point on_edge = {400 - 10 * M_SQRT1_2, 400 + 10 * M_SQRT1_2};
    g_auto(Pixels) pixels = zoomed_at(&recorder, on_edge, _i);
    assert_diagonal_edge(pixels);
}
END_TEST

START_TEST(a_very_long_dashed_line_keeps_its_dashes)
{
    BoxPainter recorder = recorder_new();
    g_auto(Path) line = path_polyline((const Point[]){{-1e9, 0}, {1e9, 0}}, 2);
    paint_stroke(recorder.ref, line, (Stroke){RED, 2, DASH_DASHED});
    g_auto(Pixels) pixels = zoomed_at(&recorder, (Point){0}, 0);
    int inked = 0;
    for (int x = 0; x < pixels.width; x++)
        inked += pixel_at(pixels, x, 50) == RED;
    ck_assert_int_gt(inked, 20);
    ck_assert_int_lt(inked, 85);
}
END_TEST

enum { SIDE = 80 };

/* The exact painter leaves every stroke to cairo's own stroker. */
static Pixels stroked(const Path *path, Stroke stroke, double scale, bool is_exact) {
    const Pixels pixels = {g_new0(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels.argb, CAIRO_FORMAT_ARGB32, SIDE, SIDE, 4 * SIDE);
    cairo_t *cr = cairo_create(surface);
    cairo_set_tolerance(cr, 0.01);
    const Transform to_pixels = transform_scaling(scale, (Point){10.3, 10.6});
    BoxPainter painter =
        is_exact ? cairo_exact_painter_new(cr, (Size){SIDE, SIDE}, to_pixels)
                 : cairo_painter_new(surface, (cairo_rectangle_int_t){0, 0, SIDE, SIDE}, to_pixels);
    paint_stroke(painter.ref, *path, stroke);
    box_drop(&painter.any);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return pixels;
}

static void check_stroke(const Path *path, double width, double scale) {
    enum { QUARTER_PIXEL = 64 };
    const Stroke stroke = {RED, width, DASH_SOLID};
    g_auto(Pixels) quick = stroked(path, stroke, scale, false);
    g_auto(Pixels) exact = stroked(path, stroke, scale, true);
    ck_assert_uint_eq(count_differences(quick, exact, QUARTER_PIXEL), 0);
}

START_TEST(thin_strokes_match_cairos_stroker)
{
    const char *const outlines[] = {"M20 20 L20 20",
                                    "M5 5 L50 5 L5 5",
                                    "M5 5 L50 30 L5 6 Z",
                                    "M5 5 L30 5 L30 5 L30.1 5.1 L30 40 M9 30 L9 50",
                                    "M5 50 C90 0 -30 0 55 50",
                                    "O30 30 25 O30 30 5",
                                    "B5 5 50 40 8",
                                    "B5 5 50 40 0"};
    g_auto(Path) path = path_parse(outlines[_i]);
    for (int width = 1; width <= 8; width++)
        check_stroke(&path, width, 1);
}
END_TEST

START_TEST(thin_boxes_match_cairos_stroker)
{
    const Path boxes[] = {path_box((Rect){5, 5, 50, 40}, 0), path_box((Rect){5, 5, 50, 40}, 8),
                          path_box((Rect){5, 5, 50, 20}, 99), path_box((Rect){5, 5, 50, 3}, 0)};
    for (int width = 1; width <= 8; width++)
        check_stroke(&boxes[_i], width, 1.1);
}
END_TEST

START_TEST(scribbles_match_cairos_stroker)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Path) path = {0};
    Point at = {30, 30};
    double heading = 0;
    for (int i = 0; i < 60; i++) {
        path_line_to(&path, at);
        heading += g_rand_double_range(random, -1, 1) * (_i % 2 ? G_PI : 0.5);
        at = point_add(at, point_scale((Point){cos(heading), sin(heading)},
                                       g_rand_double_range(random, 0, 4)));
    }
    check_stroke(&path, 1 + _i % 8, _i % 3 ? 1 : 0.3);
}
END_TEST

/* How much white the picture takes away, in square units of its own. */
static double ink_at(const Picture *picture, double scale) {
    enum { ROOM = 400 };
    g_auto(Pixels) pixels =
        render_picture(picture, transform_scaling(scale, (Point){5.2, 5.4}), ROOM, ROOM);
    double ink = 0;
    for (int i = 0; i < ROOM * ROOM; i++)
        ink += 1 - (pixels.argb[i] & 0xff) / 255.0;
    return ink / (scale * scale);
}

START_TEST(a_speck_holds_about_as_much_ink_as_what_it_stands_for)
{
    BoxPainter recorder = recorder_new();
    g_auto(Path) tick = path_parse("M0 10 L10 20 L25 0");
    if (_i == 0)
        paint_stroke(recorder.ref, tick, (Stroke){COLOR_BLACK, 3, DASH_SOLID});
    else
        paint_text(recorder.ref, "Too small to read\nat this zoom", (TextStyle){.size = 20},
                   (Point){0}, (Point){0}, COLOR_BLACK);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    ck_assert_double_eq_tol(ink_at(picture, 0.06) / ink_at(picture, 1), 1, 0.25);
}
END_TEST

START_TEST(a_png_holds_its_pixels)
{
    uint32_t argb[24];
    for (uint32_t i = 0; i < G_N_ELEMENTS(argb); i++)
        argb[i] = (_i % 2 ? 0xff000000 : 0x80000000) | (i / 2 * 0x050301);
    const int width = _i < 2 ? 1 : 6;
    const Pixels pixels = {argb, width, (int)G_N_ELEMENTS(argb) / width};
    g_autoptr(GBytes) kept = png_encode(pixels);
    g_auto(Pixels) decoded = decode_pixels(kept);
    ck_assert_uint_eq(count_differences(pixels, decoded, 1), 0);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("paint", &tests);
    tcase_add_test(tests, colours_read_and_write);
    tcase_add_test(tests, colours_mix);
    tcase_add_test(tests, paths_are_measured);
    tcase_add_test(tests, paths_are_turned_and_cut);
    tcase_add_test(tests, pictures_follow_transforms_and_clips);
    tcase_add_test(tests, pictures_replay_and_compare);
    tcase_add_test(tests, overlapping_ink_fades_as_one);
    tcase_add_loop_test(tests, a_plate_is_crisp_at_any_scale, 0, 5);
    tcase_add_loop_test(tests, a_fill_is_right_at_huge_zoom, 0, 7);
    tcase_add_loop_test(tests, a_curve_is_right_at_huge_zoom, 0, 5);
    tcase_add_loop_test(tests, a_stroke_is_right_at_huge_zoom, 0, 4);
    tcase_add_test(tests, a_very_long_dashed_line_keeps_its_dashes);
    tcase_add_loop_test(tests, thin_strokes_match_cairos_stroker, 0, 8);
    tcase_add_loop_test(tests, thin_boxes_match_cairos_stroker, 0, 4);
    tcase_add_loop_test(tests, scribbles_match_cairos_stroker, 0, 24);
    tcase_add_loop_test(tests, a_speck_holds_about_as_much_ink_as_what_it_stands_for, 0, 2);
    tcase_add_loop_test(tests, a_png_holds_its_pixels, 0, 4);
    return made;
}
