/* Shaping, painting and moving through text. */
#include "support/support.h"

#include "paint/cairo/painter.h"
#include "paint/text/caret.h"

#include <string.h>

static const TextStyle plain = {.size = 20};

static Pixels render_text(const char *text, Transform to_pixels) {
    BoxPainter recorder = recorder_new();
    paint_text(recorder.ref, text, plain, (Point){0}, (Point){0}, COLOR_BLACK);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    return render_picture(picture, to_pixels, 200, 200);
}

/* In pixels' worth of black. */
static double ink_of(Pixels pixels) {
    double ink = 0;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++)
            ink += 1 - color_channel(pixel_at(pixels, x, y), 1);
    return ink;
}

static bool has_every_glyph(const ShapedText *shaped) {
    for (size_t i = 0; i < shaped->count; i++)
        if (shaped->glyphs[i].index == 0)
            return false;
    return shaped->count > 0;
}

START_TEST(layout_scales_exactly_and_wraps_the_same)
{
    const char *text = "The quick brown fox jumps over the lazy dog, twice over";
    const double factors[] = {0.25, 1.1, 3, 100};
    g_autoptr(ShapedText) base =
        text_shape(text, &(TextStyle){.size = 13, .fit = TEXT_WRAP, .width = 120});
    ck_assert_double_gt(base->size.h, 2 * 13);
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        const double k = factors[i];
        g_autoptr(ShapedText) scaled =
            text_shape(text, &(TextStyle){.size = 13 * k, .fit = TEXT_WRAP, .width = 120 * k});
        ck_assert_uint_eq(scaled->count, base->count);
        ck_assert_double_eq_tol(scaled->size.h / k, base->size.h, 1e-9);
        for (size_t g = 0; g < base->count; g++) {
            ck_assert_double_eq_tol(scaled->glyphs[g].x / k, base->glyphs[g].x, 1e-3);
            ck_assert_double_eq_tol(scaled->glyphs[g].y / k, base->glyphs[g].y, 1e-3);
        }
    }
}
END_TEST

/* The larger zooms fill outlines, and the smaller use cached glyphs. */
START_TEST(ink_grows_with_the_square_of_the_zoom)
{
    g_auto(Pixels) base = render_text("R", TRANSFORM_IDENTITY);
    g_auto(Pixels) zoomed = render_text("R", transform_scaling(_i, (Point){0}));
    ck_assert_double_gt(ink_of(base), 20);
    ck_assert_double_eq_tol(ink_of(zoomed) / (_i * _i) / ink_of(base), 1, 0.05);
}
END_TEST

START_TEST(a_huge_glyph_leaves_the_font_sound)
{
    g_auto(Pixels) before = render_text("H😀", TRANSFORM_IDENTITY);
    int solid_views = 0;
    for (int x = 0; x < 40; x++) {
        const Point offset = {-6000.0 * x, -6000.0 * 12};
        g_auto(Pixels) huge = render_text("H😀", transform_scaling(6000, offset));
        solid_views += pixel_at(huge, 100, 100) == COLOR_BLACK;
    }
    ck_assert_int_ge(solid_views, 2); /* the stems of the H */
    g_auto(Pixels) after = render_text("H😀", TRANSFORM_IDENTITY);
    ck_assert_double_gt(ink_of(after), 20);
    ck_assert_uint_eq(count_differences(before, after, 0), 0);
}
END_TEST

START_TEST(chinese_is_drawn)
{
    g_autoptr(ShapedText) shaped = text_shape("你好", &plain);
    ck_assert_msg(has_every_glyph(shaped), "a glyph is missing: is a Chinese font installed?");
    ck_assert_double_eq_tol(shaped->size.w, 2 * plain.size, 1);
    g_auto(Pixels) first = render_text("你", TRANSFORM_IDENTITY);
    g_auto(Pixels) second = render_text("好", TRANSFORM_IDENTITY);
    ck_assert_uint_gt(count_differences(first, second, 64), 30);
}
END_TEST

START_TEST(arabic_is_joined_and_runs_right_to_left)
{
    g_autoptr(ShapedText) alone = text_shape("ع", &plain);
    g_autoptr(ShapedText) word = text_shape("ععع", &plain);
    ck_assert(has_every_glyph(word));
    ck_assert(word->right_to_left);
    for (size_t i = 0; i < word->count; i++)
        ck_assert_uint_ne(word->glyphs[i].index, alone->glyphs[0].index);
    ck_assert_double_gt(caret_rect("ععع", &plain, 0).x, caret_rect("ععع", &plain, 6).x);
    ck_assert_uint_eq(caret_move("ععع", &plain, 2, CARET_LEFT), 4);
    ck_assert_uint_eq(caret_move("ععع", &plain, 2, CARET_RIGHT), 0);
    g_auto(Pixels) pixels = render_text("ععع", TRANSFORM_IDENTITY);
    ck_assert_double_gt(ink_of(pixels), 20);
}
END_TEST

START_TEST(emoji_are_in_colour)
{
    const Transform views[] = {TRANSFORM_IDENTITY, transform_scaling(8, (Point){0}),
                               transform_rotation(30, (Point){10, 30})};
    g_auto(Pixels) pixels = render_text("😀", views[_i]);
    int yellow = 0;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++) {
            const Color color = pixel_at(pixels, x, y);
            yellow += color_channel(color, 0) - color_channel(color, 2) > 0.5;
        }
    ck_assert_double_gt(yellow / pow(transform_scale(views[_i]), 2), 100);
}
END_TEST

START_TEST(caret_moves_keep_clusters_whole)
{
    const char *const clusters[] = {"a",  "e\u0301", "👨\u200d👩\u200d👧", "🇯🇵", "👍🏽",
                                    "好", NULL};
    g_autofree char *text = g_strjoinv("", (char **)clusters);
    size_t at = 0;
    for (const char *const *cluster = clusters; *cluster; cluster++) {
        const size_t next = at + strlen(*cluster);
        ck_assert_uint_eq(caret_move(text, &plain, at, CARET_RIGHT), next);
        ck_assert_uint_eq(caret_move(text, &plain, at, CARET_FORWARD), next);
        ck_assert_uint_eq(caret_move(text, &plain, next, CARET_LEFT), at);
        ck_assert_uint_eq(caret_move(text, &plain, next, CARET_BACK), at);
        ck_assert_uint_eq(caret_move(text, &plain, next, CARET_BACKSPACE), at);
        ck_assert_uint_eq(caret_at(text, &plain, rect_center(caret_rect(text, &plain, next))),
                          next);
        at = next;
    }
    ck_assert_uint_eq(caret_move(text, &plain, at, CARET_RIGHT), at);
    ck_assert_uint_eq(caret_move(text, &plain, 0, CARET_LEFT), 0);
}
END_TEST

START_TEST(the_caret_moves_by_words_and_lines)
{
    const char *text = "one two\nthree";
    ck_assert_uint_eq(caret_move(text, &plain, 0, CARET_WORD_RIGHT), 3);
    ck_assert_uint_eq(caret_move(text, &plain, 6, CARET_WORD_LEFT), 4);
    ck_assert_uint_eq(caret_move(text, &plain, 2, CARET_LINE_END), 7);
    ck_assert_uint_eq(caret_move(text, &plain, 10, CARET_LINE_START), 8);
    size_t start = 0, end = 0;
    caret_word(text, &plain, 5, &start, &end);
    ck_assert(start == 4 && end == 7);
    g_autoptr(GArray) rects = caret_range_rects(text, &plain, 5, 10);
    ck_assert_uint_ge(rects->len, 2);
    ck_assert_uint_eq(caret_move("", &plain, 0, CARET_WORD_RIGHT), 0);
}
END_TEST

START_TEST(the_size_limit_is_never_exceeded)
{
    static const char *const fonts[] = {NULL, "serif", FONT_MONO, "DejaVu Sans"};
    static const char *const alphabets[] = {"W@M%", "WWW ", "i. ", "The quick-brown_fox|/"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int limited = 0;
    for (int round = 0; round < 400; round++) {
        char text[80] = "";
        const char *alphabet = alphabets[round / 4 % 4];
        for (int i = g_rand_int_range(random, 1, sizeof text); i-- > 0;)
            text[i] = alphabet[g_rand_int_range(random, 0, (int)strlen(alphabet))];
        TextStyle style = {.font = fonts[round % 4], .size = 16};
        style.weight = g_rand_boolean(random) ? WEIGHT_BOLD : WEIGHT_NORMAL;
        style.fit = (TextFit)g_rand_int_range(random, 0, TEXT_ELLIPSIS + 1);
        style.width = g_rand_int_range(random, 1, 300);
        Size limit;
        if (!text_size_limit(text, &style, &limit))
            continue;
        const Size size = text_size(text, &style);
        ck_assert_msg(size.w <= limit.w && size.h <= limit.h, "\"%s\" is too large", text);
        limited++;
    }
    ck_assert_int_gt(limited, 200);
    ck_assert(!text_size_limit("﷽", &plain, &(Size){0}));
}
END_TEST

/* More sizes than cairo keeps fonts for, and more glyphs than its cache holds. */
static void *paint_at_many_sizes(void *picture) {
    enum { SIZES = 400, ROUNDS = 800, SIDE = 64 };
    cairo_surface_t *surface = surface_new(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    for (int i = 0; i < ROUNDS; i++) {
        const double scale = 0.15 + g_random_int_range(0, SIZES) * 0.0005;
        BoxPainter painter =
            cairo_painter_new(surface, surface_area(surface),
                              transform_scaling(scale, (Point){g_random_double(), 0}));
        picture_replay(picture, painter.ref);
        box_drop(&painter.any);
    }
    return surface;
}

/* It is Check's time limit that ends a deadlock. */
START_TEST(threads_paint_text_at_many_sizes_without_deadlock)
{
    BoxPainter recorder = recorder_new();
    paint_text(recorder.ref, "abcdefghijklm\nnopqrstuvwxyz\n0123456789?!#", plain, (Point){0},
               (Point){0}, COLOR_BLACK);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    GThread *threads[12];
    g_random_set_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("text", paint_at_many_sizes, picture);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        cairo_surface_t *surface = g_thread_join(threads[i]);
        const Pixels painted = {(uint32_t *)cairo_image_surface_get_data(surface),
                                cairo_image_surface_get_width(surface),
                                cairo_image_surface_get_height(surface)};
        ck_assert_uint_ne(pixel_at(painted, 3, 3), 0);
        cairo_surface_destroy(surface);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("text", &tests);
    tcase_add_test(tests, layout_scales_exactly_and_wraps_the_same);
    tcase_add_loop_test(tests, ink_grows_with_the_square_of_the_zoom, 4, 6);
    tcase_add_test(tests, a_huge_glyph_leaves_the_font_sound);
    tcase_add_test(tests, chinese_is_drawn);
    tcase_add_test(tests, arabic_is_joined_and_runs_right_to_left);
    tcase_add_loop_test(tests, emoji_are_in_colour, 0, 3);
    tcase_add_test(tests, caret_moves_keep_clusters_whole);
    tcase_add_test(tests, the_caret_moves_by_words_and_lines);
    tcase_add_test(tests, the_size_limit_is_never_exceeded);
    tcase_add_test(tests, threads_paint_text_at_many_sizes_without_deadlock);
    return made;
}
