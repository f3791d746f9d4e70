/* Where cairo and pixman stop, and the short cuts that keep painting and searching quick. */
#include "support/support.h"

#include "formats/image/file.h"
#include "paint/cairo/painter.h"
#include "paint/culling/mask.h"
#include "paint/rect_tree.h"
#include "paint/text/shaped_text.h"

enum { SIDE = 64 };
static const Color BLUE = 0x0000ffff;
static const Rect ALL = {0, 0, SIDE, SIDE};

static Image *blue_image(int width, int height) {
    const size_t count = (size_t)width * (size_t)height;
    const Pixels pixels = {g_new(uint32_t, count), width, height};
    for (size_t i = 0; i < count; i++)
        pixels.argb[i] = 0xff0000ff;
    return image_new(pixels, (ImageSource){0});
}

static void paint_slivers(DynPainter painter, double degrees) {
    g_autoptr(Image) image = blue_image(4000, 40);
    for (int power = -4; power < 1; power++) {
        paint_push_transform(painter, transform_rotation(degrees, rect_center(ALL)));
        paint_image(painter, image, (Rect){32.3, 0, pow(10, power), 90});
        paint_pop(painter);
    }
}

/* A tile's surface is used again and again, and would stay blank. */
START_TEST(an_image_squeezed_to_a_sliver_leaves_the_surface_usable)
{
    g_auto(Pixels) pixels = {g_new0(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    cairo_surface_t *surface = surface_of_pixels(pixels);
    BoxPainter painter =
        cairo_painter_new(surface, (cairo_rectangle_int_t){0, 0, SIDE, SIDE}, TRANSFORM_IDENTITY);
    paint_slivers(painter.ref, 30 * _i);
    paint_fill(painter.ref, path_box(ALL, 0), BLUE);
    box_drop(&painter.any);
    ck_assert_int_eq(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
    ck_assert_uint_eq(pixel_at(pixels, 5, 5), BLUE);
}
END_TEST

/* Or an export would keep the text that later covers hide. */
START_TEST(nor_does_it_stop_a_mask_from_being_covered)
{
    g_auto(Mask) mask = {TRANSFORM_IDENTITY, .width = SIDE, .height = SIDE};
    paint_slivers(mask_painter(&mask), 30 * _i);
    paint_fill(mask_painter(&mask), path_box(ALL, 0), BLUE);
    ck_assert(mask_is_full(&mask));
}
END_TEST

START_TEST(an_image_of_the_longest_side_is_painted)
{
    g_autoptr(Image) image = blue_image(IMAGE_SIDE_LIMIT, 8);
    BoxPainter recorder = recorder_new();
    paint_image(recorder.ref, image, (Rect){-40000, 0, 1.5 * IMAGE_SIDE_LIMIT, 12});
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    g_auto(Pixels) pixels = render_picture(picture, TRANSFORM_IDENTITY, SIDE, SIDE);
    ck_assert_uint_eq(pixel_at(pixels, 5, 5), BLUE);
}
END_TEST

START_TEST(the_glyphs_at_a_height_are_found_among_few_others)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (int line = 0; line < 200; line++)
        g_string_append(words, "A line, x\u0301\u0302\u0303\u0308\u0323\u0324\n");
    g_autoptr(ShapedText) shaped = text_shape(words->str, &(TextStyle){.size = 16});
    g_autoptr(ShapedText) text = shaped_text_copy(shaped);
    text->glyphs[text->count / 2].y -= 100; /* as a tall stack of accents would */
    shaped_text_seal(text);
    for (int top = -50; top < text->size.h + 50; top += 7) {
        const GlyphRange range = shaped_text_between(text, top, top + 30);
        ck_assert_int_lt(range.end - range.first, (ptrdiff_t)text->count / 10);
        size_t missed = 0;
        for (const Glyph *glyph = text->glyphs; glyph < text->glyphs + text->count; glyph++)
            missed += glyph->y >= (float)top && glyph->y < (float)top + 30 &&
                      (glyph < range.first || glyph >= range.end);
        ck_assert_uint_eq(missed, 0);
    }
}
END_TEST

static void *shape_elsewhere(void *words) {
    return text_shape(words, &(TextStyle){.size = 16});
}

/* As file work does, on a thread that then ends. Pango's default font map would go with it. */
START_TEST(text_shaped_on_another_thread_has_the_same_face)
{
    g_autoptr(ShapedText) there = g_thread_join(g_thread_new("shape", shape_elsewhere, "One"));
    g_autoptr(ShapedText) here = text_shape("Other", &(TextStyle){.size = 16});
    ck_assert_ptr_eq(there->glyphs[0].face, here->glyphs[0].face);
}
END_TEST

static bool add_number(void *sum, size_t number) {
    *(size_t *)sum += number;
    return true;
}

/* On a coarse grid, so that many have the same middle. */
START_TEST(a_tree_finds_the_rectangles_that_a_scan_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) rects = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (size_t i = 1; i <= 1000; i++) {
        const NumberedRect each = {{g_rand_int(random) % 20, (double)(i % 7), 1, 1}, i};
        g_array_append_val(rects, each);
    }
    g_autoptr(RectTree) tree = rect_tree_new(g_array_copy(rects));
    for (int x = 0; x < 20; x++) {
        const Rect area = {x + 0.5, x % 7 + 0.5, 2, 1};
        size_t found = 0, wanted = 0;
        rect_tree_search(tree, area, 0, add_number, &found);
        for (guint i = 0; i < rects->len; i++)
            wanted += rect_overlaps(g_array_index(rects, NumberedRect, i).rect, area) ? i + 1 : 0;
        ck_assert_uint_eq(found, wanted);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("painting limits", &tests);
    tcase_add_loop_test(tests, an_image_squeezed_to_a_sliver_leaves_the_surface_usable, 0, 2);
    tcase_add_loop_test(tests, nor_does_it_stop_a_mask_from_being_covered, 0, 2);
    tcase_add_test(tests, an_image_of_the_longest_side_is_painted);
    tcase_add_test(tests, the_glyphs_at_a_height_are_found_among_few_others);
    tcase_add_test(tests, text_shaped_on_another_thread_has_the_same_face);
    tcase_add_test(tests, a_tree_finds_the_rectangles_that_a_scan_does);
    return made;
}
