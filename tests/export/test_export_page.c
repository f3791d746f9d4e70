/* Which part of a drawing a picture shows, and at what size. */
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "support/support.h"

enum { WIDTH = 192, HEIGHT = 150 };

static uint32_t noise(int x, int y) {
    return 0xff000000 | (uint32_t)(y * WIDTH + x) * 2654435761U >> 8;
}

static Drawing *with_screenshot(const char *objects) {
    g_autofree uint32_t *argb = g_new(uint32_t, (size_t)WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        argb[i] = noise(i % WIDTH, i / WIDTH);
    g_autoptr(GBytes) png = png_encode((Pixels){argb, WIDTH, HEIGHT});
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *json = g_strdup_printf(
        "{'format':'dyndraw','version':1,'objects':[%s],'assets':{'i':'data:image/png;base64,%s'}}",
        objects, encoded);
    return parse_drawing(json);
}

static Pixels exported(Drawing *drawing, ExportOptions options) {
    g_autoptr(GBytes) png = export_png(drawing, &options, NULL);
    ck_assert_ptr_nonnull(png);
    return decode_pixels(png);
}

#define SHOT(rest) "{'type':'image','asset':'i'," rest "}"
#define MARK(place) ",{'type':'rect','w':4,'h':4,'fill':'#f00','stroke':'none'," place "}"

static const struct {
    const char *objects;
    Rect source; /* of the picture, in the screenshot's pixels */
} screenshots[] = {
    {SHOT("'x':0.37,'y':-0.61") MARK("'x':9,'y':9"), {0, 0, WIDTH, HEIGHT}},
    {SHOT("'x':1000.5,'y':3.25,'w':61,'h':47.3") MARK("'x':1009,'y':9"), {0, 0, WIDTH, HEIGHT}},
    {SHOT("'x':0.1,'w':33.333,'h':46.667,'crop':[50,7,100,140]") MARK("'x':9,'y':9"),
     {50, 7, 100, 140}},
    {SHOT("'x':0.3,'w':96,'h':75") MARK("'x':-2,'y':9"), {-25, -20, 238, 190}},
};

START_TEST(a_marked_screenshot_keeps_its_size_and_its_untouched_pixels)
{
    g_autoptr(Drawing) drawing = with_screenshot(screenshots[_i].objects);
    g_auto(Pixels) pixels = exported(drawing, (ExportOptions){.at_source_size = true});
    const Rect source = screenshots[_i].source;
    ck_assert_double_eq_tol(pixels.width, source.w, source.x < 0 ? 3 : 0.5);
    ck_assert_double_eq(pixels.height, source.h);
    size_t changed = 0;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++) {
            const Point at = {source.x + x, source.y + y};
            if (rect_contains((Rect){0, 0, WIDTH - 1, HEIGHT - 1}, at))
                changed += pixels.argb[y * pixels.width + x] != noise((int)at.x, (int)at.y);
        }
    ck_assert_uint_gt(changed, 0);
    ck_assert_uint_lt(changed, (size_t)15 * 15);
}

START_TEST(only_a_screenshot_is_put_back_to_its_size_and_only_when_asked)
{
    g_autoptr(Drawing) small = with_screenshot(SHOT("'w':96,'h':75"));
    g_auto(Pixels) placed = exported(small, (ExportOptions){0});
    ck_assert_int_eq(placed.width, 96);
    g_autoptr(Drawing) logo = with_screenshot(SHOT("'w':19,'h':15") MARK("'x':296,'y':200"));
    g_auto(Pixels) diagram = exported(logo, (ExportOptions){.at_source_size = true});
    ck_assert_int_eq(diagram.width, 320);
}

START_TEST(a_selection_brings_only_what_hides_a_part_of_it)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'rect','w':200,'h':200,'fill':'#0f0'},"
        "{'type':'line','points':[[1,1],[99,99]],'stroke':'#00f','stroke_width':2}" MARK(
            "'x':48,'y':48") MARK("'x':80,'y':10"));
    g_autoptr(Indexes) line = indexes_new();
    indexes_add_range(line, 1, 2);
    g_auto(Pixels) pixels = exported(drawing, (ExportOptions){.only = line, .has_padding = true});
    ck_assert(pixels.width == 100 && pixels.height == 100);
    ck_assert_uint_eq(pixel_at(pixels, 20, 20), 0x0000ffff);
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), 0xff0000ff);
    ck_assert_uint_eq(pixel_at(pixels, 82, 12), COLOR_WHITE);
}

static void cancel_halfway(Progress *progress) {
    if (progress->fraction >= 0.5)
        progress->is_cancelled = true;
}

START_TEST(cancelled_work_gives_no_bytes)
{
    static const char *const paths[] = {"a.png", "a.svg", "a.pdf", "a.html"};
    g_autoptr(Drawing) drawing = parse_objects("{'type':'button'}" MARK("'x':200") MARK("'x':210")
                                                   MARK("'x':220") MARK("'x':230"));
    Progress progress = {.report = cancel_halfway};
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        export_drawing(drawing, paths[_i], &(ExportOptions){.progress = &progress}, &error));
    ASSERT_CONTAINS(error->message, "cancelled");
}

START_TEST(a_copy_looks_the_same_and_leaves_the_original_whole)
{
    g_autoptr(Drawing) drawing =
        with_screenshot(SHOT("'crop':[50,7,100,140],'redactions':[[60,20,9,9]]"));
    g_autofree char *before = saved_text(drawing);
    g_autoptr(GBytes) bytes = export_drawing(drawing, "copy.dyndraw", &(ExportOptions){0}, NULL);
    g_autofree char *after = saved_text(drawing);
    ck_assert_str_eq(before, after);
    g_autoptr(Drawing) copy = drawing_parse(bytes, "copy", NULL);
    ck_assert_double_eq(image_size(object_get(scene_object(copy->scene, 0), "asset").image).w, 100);
    g_auto(Pixels) theirs = exported(copy, (ExportOptions){0}),
                   ours = exported(drawing, (ExportOptions){0});
    ck_assert_uint_eq(count_differences(ours, theirs, 0), 0);
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_case("export page", &tests);
    tcase_add_loop_test(tests, a_marked_screenshot_keeps_its_size_and_its_untouched_pixels, 0,
                        G_N_ELEMENTS(screenshots));
    tcase_add_test(tests, only_a_screenshot_is_put_back_to_its_size_and_only_when_asked);
    tcase_add_test(tests, a_selection_brings_only_what_hides_a_part_of_it);
    tcase_add_loop_test(tests, cancelled_work_gives_no_bytes, 0, 4);
    tcase_add_test(tests, a_copy_looks_the_same_and_leaves_the_original_whole);
    return all;
}
