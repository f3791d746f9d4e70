/* Extreme zooms, places and sizes draw correctly, and no object spoils those painted after it. */
#include "support/support.h"

#include "catalog/catalog.h"
#include "render/tiles.h"

enum { WIDTH = 400, HEIGHT = 300 };
static const Color RED = 0xff0000ff, BLUE = 0x0000ffff;

/* As the window shows it, with `center` in the middle. */
static Pixels shown(const char *objects, Point center, double zoom) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    g_autoptr(Tiles) tiles = tiles_new(drawing->scene, COLOR_WHITE);
    const View view = {{WIDTH, HEIGHT},
                       1,
                       zoom,
                       point_sub(center, (Point){WIDTH / 2.0 / zoom, HEIGHT / 2.0 / zoom})};
    const Pixels pixels = {g_new0(uint32_t, (size_t)WIDTH * HEIGHT), WIDTH, HEIGHT};
    cairo_region_t *damage = cairo_region_create();
    tiles_update(tiles, &view, PACE_COMPLETE, damage);
    cairo_region_destroy(damage);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels.argb, CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT, 4 * WIDTH);
    cairo_t *cr = cairo_create(surface);
    tiles_show(tiles, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return pixels;
}

static size_t count_of(Pixels pixels, Color color) {
    size_t count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += pixel_at(pixels, x, y) == color;
    return count;
}

static size_t count_inked(Pixels pixels) {
    return (size_t)WIDTH * HEIGHT - count_of(pixels, COLOR_WHITE);
}

static const double ZOOMS[] = {ZOOM_MIN, 0.07, 1, 9, ZOOM_MAX};

/* A disc with a radius of 100 pixels, and a rim of 2 or 20. */
START_TEST(a_shape_has_its_area_at_any_zoom)
{
    const double zoom = ZOOMS[_i], rim = zoom < 1 ? 2 : 20, radius = 100 / zoom;
    g_autofree char *disc = g_strdup_printf(
        "{'type':'ellipse','x':%f,'y':%f,'w':%f,'h':%f,'fill':'#f00','stroke':'#00f',"
        "'stroke_width':%f}",
        -radius, -radius, 2 * radius, 2 * radius, rim / zoom);
    g_auto(Pixels) pixels = shown(disc, (Point){0}, zoom);
    ck_assert_double_eq_tol(sqrt((double)count_of(pixels, RED) / G_PI), 99.5 - rim / 2, 0.6);
    ck_assert_double_eq_tol(sqrt((double)count_inked(pixels) / G_PI), 100.5 + rim / 2, 0.6);
}
END_TEST

START_TEST(the_widest_stroke_has_a_straight_edge_at_the_deepest_zoom)
{
    const char *const kinds[] = {"'line','points':[[-500,-500],[500,500]]",
                                 "'rect','x':-1000,'w':2000,'h':2000,'y':-1000,'angle':45"};
    g_autofree char *wide =
        g_strdup_printf("{'type':%s,'stroke':'#f00','stroke_width':200}", kinds[_i]);
    const double out = (_i * 1000 + 100) * M_SQRT1_2;
    g_auto(Pixels) pixels = shown(wide, (Point){out, -out}, ZOOM_MAX);
    ck_assert_double_eq_tol((double)count_of(pixels, RED), WIDTH * HEIGHT / 2.0, 2 * WIDTH);
}
END_TEST

static char *sampler_at(double x, double y) {
    return g_strdup_printf(
        "{'id':'a','type':'rect','x':%f,'y':%f,'w':90,'h':60,'radius':9,'fill':'#f00','label':'Far'"
        "},"
        "{'id':'b','type':'star','x':%f,'y':%f,'w':70,'h':70,'angle':20,'look':'sketch',"
        "'fill':'#00f','fill_style':'hachure','opacity':0.5},"
        "{'id':'c','type':'arrow','dash':'dashed','points':[[%f,%f],[%f,%f]]},"
        "{'id':'d','type':'button','x':%f,'y':%f,'label':'Go'}",
        x, y, x - 60, y - 60, x - 99, y + 50, x + 60, y - 30, x - 90, y + 60);
}

START_TEST(far_from_the_origin_looks_as_near_it_does)
{
    const double zoom = ZOOMS[_i], far = COORDINATE_LIMIT - 102400;
    g_autofree char *here = sampler_at(0, 0), *there = sampler_at(far, -far);
    g_auto(Pixels) near_pixels = shown(here, (Point){0}, zoom);
    g_auto(Pixels) far_pixels = shown(there, (Point){far, -far}, zoom);
    ck_assert_uint_gt(count_inked(far_pixels), 0);
    ck_assert_uint_le(count_differences(near_pixels, far_pixels, 32), 40);
}
END_TEST

static int count_runs(Pixels pixels) {
    int runs = 0;
    bool was_inked = false;
    for (int x = 0; x < WIDTH; x++) {
        bool is_inked = false;
        for (int y = 0; y < HEIGHT; y++)
            is_inked |= pixel_at(pixels, x, y) == RED;
        runs += is_inked && !was_inked;
        was_inked = is_inked;
    }
    return runs;
}

START_TEST(a_dashed_line_a_million_units_long_has_its_dashes)
{
    const char *const kinds[] = {"'line'", "'line','look':'sketch'", "'arrow','look':'sketch'"};
    g_autofree char *line =
        g_strdup_printf("{'id':'a','type':%s,'stroke':'#f00','stroke_width':3,'dash':'dashed',"
                        "'points':[[0,0],[1000000,0]]}",
                        kinds[_i]);
    const DashPattern dashes = stroke_dash_pattern((Stroke){RED, 3, DASH_DASHED}, 1);
    for (int i = 0; i < 3; i++) {
        g_auto(Pixels) pixels = shown(line, (Point){300 + i * 499000, 0}, 1);
        ck_assert_double_eq_tol(count_runs(pixels), WIDTH / (dashes.dash + dashes.gap), 2);
    }
    g_auto(Pixels) far_out = shown(line, (Point){500000, 0}, ZOOM_MIN);
    ck_assert_uint_ge(count_inked(far_out), WIDTH);
}
END_TEST

/* Each is as large on screen as the reference, or shows only the inside of its glyph. */
START_TEST(huge_and_tiny_text_is_drawn)
{
    g_auto(Pixels) usual = shown("{'type':'text','text':'Hg','font_size':64}", (Point){0}, 1);
    g_auto(Pixels) tiny = shown("{'type':'text','text':'Hg','font_size':1}", (Point){0}, 64);
    g_auto(Pixels) huge = shown("{'type':'text','text':'Hg','font_size':1000}", (Point){0}, 0.064);
    ck_assert_uint_gt(count_inked(usual), 500);
    ck_assert_uint_le(count_differences(usual, tiny, 16), 10);
    ck_assert_uint_le(count_differences(usual, huge, 16), 10);

    g_auto(Pixels) inside = shown("{'type':'text','text':'█','font_size':1000,'color':'#f00'}",
                                  (Point){300, 600}, ZOOM_MAX);
    ck_assert_uint_eq(count_of(inside, RED), (size_t)WIDTH * HEIGHT);
}
END_TEST

START_TEST(a_missing_font_is_replaced)
{
    g_auto(Pixels) pixels =
        shown("{'type':'text','text':'Hello','font':'No Such Font 9, Bold'}", (Point){0}, 1);
    ck_assert_uint_gt(count_inked(pixels), 100);
}
END_TEST

/* The square is painted last, by the cairo context that has just painted the rest of its tile. */
START_TEST(no_type_at_an_extreme_size_spoils_what_follows)
{
    const char *const sizes[] = {"'w':0,'h':0", "'w':0,'h':50,'angle':30",
                                 "'w':50,'h':0,'look':'sketch'",
                                 "'w':0.001,'h':0.001,'opacity':0.5", "'w':1000000,'h':1000000"};
    const double zoom = ZOOMS[2 * (size_t)_i];
    for (size_t type = 0; type < catalog_count(); type++) {
        g_autoptr(GString) objects = g_string_new(NULL);
        for (size_t size = 0; size < G_N_ELEMENTS(sizes); size++)
            g_string_append_printf(objects, "{'type':'%s',%s},", catalog_at(type)->type.name,
                                   sizes[size]);
        g_string_append_printf(objects,
                               "{'type':'rect','w':%f,'h':%f,'fill':'#00f','stroke':'none'}",
                               20 / zoom, 20 / zoom);
        g_auto(Pixels) pixels = shown(objects->str, (Point){0}, zoom);
        ck_assert_msg(pixel_at(pixels, WIDTH / 2 + 10, HEIGHT / 2 + 10) == BLUE,
                      "a %s spoils the picture", catalog_at(type)->type.name);
    }
}
END_TEST

/* What a faulty plug-in might ask for. */
static void paint_nonsense(DynPainter painter, int kind, double number) {
    g_autoptr(Image) image = image_new((Pixels){g_new0(uint32_t, 4), 2, 2}, (ImageSource){0});
    g_autoptr(ShapedText) text = text_shape("a😀", &(TextStyle){.size = 16});
    g_auto(Path) line = path_polyline((const Point[]){{5, 5}, {kind == 0 ? number : 30, 30}}, 2);
    const Transform transforms[] = {TRANSFORM_IDENTITY,
                                    TRANSFORM_IDENTITY,
                                    transform_scaling(number, (Point){0}),
                                    {1, 0, 0, number, 0, 9},
                                    {1, 0, number, 1, 0, 0}};
    const double width = kind == 1 ? number : 2;
    paint_push_transform(painter, transforms[kind]);
    paint_push_opacity(painter, kind == 1 ? number : 0.5, (Rect){0, 0, 20 * width, 40});
    paint_fill(painter, line, RED);
    paint_stroke(painter, line, (Stroke){RED, width, DASH_SOLID});
    paint_stroke(painter, line, (Stroke){RED, width, DASH_DASHED});
    paint_stroke(painter, path_ellipse((Rect){0, 0, 10 * width, 30}),
                 (Stroke){RED, 2, DASH_DOTTED});
    paint_shaped(painter, text, (Point){0}, RED);
    paint_image(painter, image, (Rect){0, 0, 10 * width, 20});
    paint_pop(painter);
    paint_pop(painter);
}

START_TEST(nonsense_spoils_nothing_that_follows)
{
    const double numbers[] = {0, -1, 1e-300, 1e12, 1e300, INFINITY, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        BoxPainter recorder = recorder_new();
        paint_nonsense(recorder.ref, _i, numbers[i]);
        paint_fill(recorder.ref, path_box((Rect){50, 50, 20, 20}, 0), BLUE);
        g_autoptr(Picture) picture = recorder_finish(&recorder);
        g_auto(Pixels) pixels = render_picture(picture, TRANSFORM_IDENTITY, 100, 100);
        ck_assert_msg(pixel_at(pixels, 60, 60) == BLUE, "%g spoils the picture", numbers[i]);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("extremes", &tests);
    tcase_add_loop_test(tests, a_shape_has_its_area_at_any_zoom, 0, G_N_ELEMENTS(ZOOMS));
    tcase_add_loop_test(tests, far_from_the_origin_looks_as_near_it_does, 0, G_N_ELEMENTS(ZOOMS));
    tcase_add_loop_test(tests, a_dashed_line_a_million_units_long_has_its_dashes, 0, 3);
    tcase_add_loop_test(tests, the_widest_stroke_has_a_straight_edge_at_the_deepest_zoom, 0, 2);
    tcase_add_test(tests, huge_and_tiny_text_is_drawn);
    tcase_add_test(tests, a_missing_font_is_replaced);
    tcase_add_loop_test(tests, no_type_at_an_extreme_size_spoils_what_follows, 0, 3);
    tcase_add_loop_test(tests, nonsense_spoils_nothing_that_follows, 0, 5);
    return made;
}
