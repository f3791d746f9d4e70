/* Cached tiles show what a plain rendering shows, and repaint little. */
#include "support/support.h"
#include "support/tiles_kit.h"

#include "render/bands.h"
#include "render/occlusion.h"
#include "render/tiles.h"
#include "scene/query.h"
#include "scene/transaction.h"

#include <string.h>

enum { WIDTH = 600, HEIGHT = 400 };

/* Where a tile's edge cuts a shape, cairo's antialiasing differs slightly. */
enum { TOLERANCE = 16, STRAY_PIXELS = 40 };

/* A window that, like the real one, copies only what is damaged. */
typedef struct {
    Drawing *drawing;
    Tiles *tiles;
    View view;
    Pixels pixels;
} Window;

static Window window_new(const char *objects, double scale) {
    Drawing *drawing = parse_objects(objects);
    return (Window){drawing,
                    tiles_new(drawing->scene, COLOR_WHITE),
                    {.size = {WIDTH / scale, HEIGHT / scale}, .scale = scale, .zoom = 1},
                    {g_new0(uint32_t, (size_t)WIDTH * HEIGHT), WIDTH, HEIGHT}};
}

static void window_finish(Window *window) {
    tiles_free(window->tiles);
    drawing_free(window->drawing);
    pixels_finish(&window->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Window, window_finish)

/* Returns how many pixels were painted. */
static size_t refresh(Window *window) {
    return show_tiles(window->tiles, &window->view, PACE_COMPLETE, window->pixels);
}

static size_t count_wrong_pixels(const Window *window) {
    g_auto(Pixels) plain =
        render_scene(window->drawing->scene, view_to_pixels(&window->view), WIDTH, HEIGHT);
    return count_differences(window->pixels, plain, TOLERANCE);
}

static void act_at_random(Window *window, GRand *random) {
    Scene *scene = window->drawing->scene;
    const int kind = g_rand_int_range(random, 0, 10);
    const double x = g_rand_double_range(random, -150, 150);
    const Point point = {x, g_rand_double_range(random, -100, 100)};
    if (kind < 2) {
        view_pan(&window->view, point);
    } else if (kind < 3) {
        view_zoom_at(&window->view, g_rand_double_range(random, 0.3, 3), point);
    } else if (kind < 4) {
        scene_rewind(scene);
    } else if (kind < 5 && scene_count(scene) > 0) {
        const Id id = scene_node(scene, g_rand_int(random) % scene_count(scene))->id;
        scene_set_interaction(scene, (Interaction){.hovered = id, .focused = id});
    } else {
        edit_at_random(scene, random);
    }
}

START_TEST(tiles_match_a_plain_rendering)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Window) window = window_new("", _i % 2 ? 2 : 1);
    for (int i = 0; i < 100; i++)
        edit_at_random(window.drawing->scene, random);
    scene_begin(window.drawing->scene);
    size_t painted = 0;
    for (int step = 0; step < 40; step++) {
        act_at_random(&window, random);
        painted += refresh(&window);
        const size_t wrong = count_wrong_pixels(&window);
        ck_assert_msg(wrong <= STRAY_PIXELS, "%zu pixels are wrong at step %d", wrong, step);
    }
    ck_assert_uint_gt(painted, (size_t)WIDTH * HEIGHT);
}
END_TEST

/* Under it and over it are so many others that they are kept as stills. */
START_TEST(a_drag_through_a_crowd_matches_a_plain_rendering)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 1500; i++) {
        const int x = g_rand_int_range(random, 0, WIDTH), y = g_rand_int_range(random, 0, HEIGHT);
        g_string_append_printf(objects,
                               "%s{'type':'rect','x':%d,'y':%d,'w':70,'h':50,'fill':'#%06x30'}",
                               i ? "," : "", x, y, g_rand_int_range(random, 0, 1 << 24));
    }
    g_auto(Window) window = window_new(objects->str, _i % 2 ? 2 : 1);
    for (int step = 0; step < 12; step++) {
        const size_t index = step < 8 ? 700 : 900; /* the second was in the stills of the first */
        scene_edit_node(window.drawing->scene, index)->box = (Rect){20 * step, 15 * step, 120, 90};
        view_pan(&window.view, (Point){step == 5 ? 33 : 0, 0});
        refresh(&window);
        ck_assert_uint_le(count_wrong_pixels(&window), STRAY_PIXELS);
    }
}
END_TEST

/* Mostly opaque, with some that only look as if they hide what is under them. */
static char *pile_of_shapes(GRand *random) {
    const char *const kinds[] = {"'rect'",
                                 "'rect','radius':30",
                                 "'ellipse'",
                                 "'ellipse','opacity':0.5",
                                 "'rect','angle':30",
                                 "'rect','fill_style':'hachure'"};
    GString *objects = g_string_new(NULL);
    for (int i = 0; i < 500; i++) {
        int n[5];
        for (size_t k = 0; k < G_N_ELEMENTS(n); k++)
            n[k] = g_rand_int_range(random, 0, 1 << 24);
        g_string_append_printf(
            objects, "%s{'type':%s,'x':%d,'y':%d,'w':%d,'h':%d,'fill':'#%06x%s'}", i ? "," : "",
            kinds[i % G_N_ELEMENTS(kinds)], n[0] % WIDTH - 50, n[1] % HEIGHT - 50, 5 + n[2] % 200,
            5 + n[3] % 150, n[4], i % 7 ? "" : "80");
    }
    return g_string_free(objects, FALSE);
}

static bool copy_band(void *self, const Strip *band) {
    const Pixels *whole = self;
    for (int y = 0; y < band->pixels.height; y++) {
        uint32_t *row = whole->argb + (size_t)(band->top + y) * (size_t)whole->width;
        for (int column = 0; column < columns_in(whole->width); column++, row += COLUMN_WIDTH)
            memcpy(row, strip_cell(band, column, y),
                   strip_column_width(band, column) * sizeof *row);
    }
    return true;
}

static const BandSinkVTable pixels_vtable = {.any = VTABLE_HEAD_OF(Pixels, NULL),
                                             .take = copy_band};

static Pixels render_pixels(Scene *scene, Point origin, double scale, int width, int height,
                            Color background) {
    Pixels pixels = {g_new(uint32_t, (size_t)width * (size_t)height), width, height};
    const Transform to_pixels = transform_scaling(scale, point_scale(origin, -scale));
    const Rect reach = rect_grown((Rect){0, 0, width, height}, INK_SPILL);
    g_autoptr(Indexes) near =
        scene_query(scene, transform_rect(transform_inverse(to_pixels), reach));
    bands_paint(&(Shot){scene, near, to_pixels, width, height, background, NULL, false},
                (DynBandSink){.data = &pixels, .vtable = &pixels_vtable}, NULL);
    return pixels;
}

START_TEST(leaving_out_what_is_hidden_changes_no_pixel)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autofree char *objects = pile_of_shapes(random);
    g_autoptr(Drawing) drawing = parse_objects(objects);
    const double scale = 0.6 + 0.37 * _i;
    const Transform to_pixels = transform_scaling(scale, (Point){0});
    enum { ONE_BAND = 128 };
    g_auto(Pixels) quick =
        render_pixels(drawing->scene, (Point){0}, scale, WIDTH / 2, ONE_BAND, COLOR_WHITE);
    g_auto(Pixels) plain = render_scene(drawing->scene, to_pixels, WIDTH / 2, ONE_BAND);
    ck_assert_uint_eq(count_differences(quick, plain, 0), 0);

    g_autoptr(PictureCache) cache = picture_cache_new();
    Patch patch = {.area = {0, 0, WIDTH / 2, ONE_BAND}};
    patches_collect(&patch, 1, drawing->scene, cache, scale);
    const guint all = patch.placed->len;
    patch_drop_occluded(&patch, to_pixels);
    ck_assert_uint_lt(patch.placed->len, all * 3 / 4);
    g_array_unref(patch.placed);
}
END_TEST

START_TEST(a_pile_matches_a_plain_rendering_down_to_specks)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autofree char *objects = pile_of_shapes(random);
    g_auto(Window) window = window_new(objects, 1);
    scene_begin(window.drawing->scene);
    for (int step = 0; step < 12; step++) {
        if (step % 4 == 3)
            view_zoom_at(&window.view, 0.1 / step, (Point){WIDTH / 2.0, HEIGHT / 2.0});
        else
            act_at_random(&window, random);
        refresh(&window);
        ck_assert_uint_le(count_wrong_pixels(&window), STRAY_PIXELS);
    }
}
END_TEST

static const char small_on_large[] = "{'type':'rect','w':600,'h':400,'fill':'#ccf'},"
                                     "{'type':'ellipse','x':240,'y':100,'w':30,'h':30}";

START_TEST(an_unchanged_scene_repaints_nothing)
{
    g_auto(Window) window = window_new(small_on_large, 1);
    ck_assert_uint_ge(refresh(&window), (size_t)WIDTH * HEIGHT);
    ck_assert_uint_eq(refresh(&window), 0);
}
END_TEST

START_TEST(a_small_move_repaints_few_pixels)
{
    g_auto(Window) window = window_new(small_on_large, 1);
    refresh(&window);
    scene_edit_node(window.drawing->scene, 1)->x += 5;
    ck_assert_uint_lt(refresh(&window), 2500);
    ck_assert_uint_eq(count_wrong_pixels(&window), 0);
}
END_TEST

START_TEST(panning_back_repaints_nothing)
{
    g_auto(Window) window = window_new(small_on_large, 1);
    refresh(&window);
    view_pan(&window.view, (Point){-30, -20});
    refresh(&window);
    view_pan(&window.view, (Point){30, 20});
    ck_assert_uint_eq(refresh(&window), 0);
    ck_assert_uint_eq(count_wrong_pixels(&window), 0);
}
END_TEST

START_TEST(zooming_keeps_the_point_under_the_pointer)
{
    View view = {.size = {WIDTH, HEIGHT}, .scale = 1, .zoom = 1, .origin = {30, 40}};
    const Point pointer = {123, 321}, before = view_to_document(&view, pointer);
    view_zoom_at(&view, 1e6, pointer);
    ck_assert_double_eq(view.zoom, ZOOM_MAX);
    ck_assert_double_lt(point_distance(view_to_document(&view, pointer), before), 1 / ZOOM_MAX);
    view_fit(&view, (Rect){0, 0, 1200, 100}, rect_of_size(view.size), 1);
    ck_assert_double_eq(view.zoom, 0.5);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("render", &tests);
    tcase_add_loop_test(tests, tiles_match_a_plain_rendering, 0, 8);
    tcase_add_loop_test(tests, a_drag_through_a_crowd_matches_a_plain_rendering, 0, 2);
    tcase_add_loop_test(tests, leaving_out_what_is_hidden_changes_no_pixel, 0, 4);
    tcase_add_loop_test(tests, a_pile_matches_a_plain_rendering_down_to_specks, 0, 2);
    tcase_add_test(tests, an_unchanged_scene_repaints_nothing);
    tcase_add_test(tests, a_small_move_repaints_few_pixels);
    tcase_add_test(tests, panning_back_repaints_nothing);
    tcase_add_test(tests, zooming_keeps_the_point_under_the_pointer);
    return made;
}
