/* A window that has no time to paint everything answers at once, and settles on the picture that
 * cairo gives with no help: no tiles, batches, previews, ribbons or skipped objects. */
#include "support/driver.h"
#include "support/tiles_kit.h"

#include "paint/cairo/painter.h"
#include "paint/cairo/surface.h"
#include "render/tiles.h"
#include "scene/paint.h"
#include "scene/query.h"

#include <string.h>

enum { WIDTH = 600, HEIGHT = 400 };

/* Edge pixels differ slightly, where a tile cuts a shape and where a ribbon stands for a stroke. */
enum { TOLERANCE = 16, STRAY_PIXELS = 40 };

static Pixels white_pixels(void) {
    const size_t size = sizeof(uint32_t) * WIDTH * HEIGHT;
    return (Pixels){memset(g_malloc(size), 0xff, size), WIDTH, HEIGHT};
}

/* Every object, whether a query would find it or not. */
static Pixels render_plainly(Scene *scene, const View *view) {
    const Pixels pixels = white_pixels();
    cairo_surface_t *surface = surface_of_pixels(pixels);
    cairo_t *cr = cairo_create(surface);
    BoxPainter painter = cairo_exact_painter_new(cr, (Size){WIDTH, HEIGHT}, view_to_pixels(view));
    for (size_t i = 0; i < scene_count(scene); i++) {
        g_autoptr(Picture) own = scene_record(scene, i);
        scene_paint_object(scene, i, own, painter.ref);
    }
    box_drop(&painter.any);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return pixels;
}

/* Shapes of 12 to 28 units, scattered over that many windows each way. */
static char *scattered(GRand *random, int count, int windows) {
    const char *const kinds[] = {"'rect','radius':4,'fill':'#a5d8ff'",
                                 "'ellipse','fill':'#ffec99'",
                                 "'ellipse','fill':'#b2f2bb80','stroke':'#1e1e1e80'",
                                 "'rect','fill':'#ffc9c9','dash':'dashed','angle':20",
                                 "'diamond','opacity':0.5",
                                 "'text','text':'Ab'"};
    GString *objects = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        const int x = g_rand_int_range(random, 0, windows * WIDTH);
        const int y = g_rand_int_range(random, 0, windows * HEIGHT);
        const int w = g_rand_int_range(random, 12, 28), h = g_rand_int_range(random, 12, 28);
        g_string_append(objects, i ? "," : "");
        if (i % 7 == 6)
            g_string_append_printf(objects, "{'type':'ink','points':[[%d,%d],[%d,%d],[%d,%d]]}", x,
                                   y, x + w, y, x + h, y + h);
        else
            g_string_append_printf(objects, "{'type':%s,'x':%d,'y':%d,'w':%d,'h':%d}", kinds[i % 7],
                                   x, y, w, h);
    }
    return g_string_free(objects, FALSE);
}

/* Like the real one, it copies only what is damaged. */
typedef struct {
    Drawing *drawing;
    Tiles *tiles;
    View view;
    Pixels pixels;
} Window;

static Window window_new(GRand *random, int count, int windows) {
    g_autofree char *objects = scattered(random, count, windows);
    Drawing *drawing = parse_objects(objects);
    return (Window){drawing,
                    tiles_new(drawing->scene, COLOR_WHITE),
                    {.size = {WIDTH, HEIGHT}, .scale = 1, .zoom = 1},
                    white_pixels()};
}

static void window_finish(Window *window) {
    tiles_free(window->tiles);
    drawing_free(window->drawing);
    pixels_finish(&window->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Window, window_finish)

/* Returns how many pixels were painted. */
static size_t refresh(Window *window, Pace pace) {
    return show_tiles(window->tiles, &window->view, pace, window->pixels);
}

static void zoom_by(Window *window, double factor) {
    view_zoom_at(&window->view, window->view.zoom * factor, (Point){250, 150});
}

static size_t count_wrong(const Window *window) {
    g_auto(Pixels) plain = render_plainly(window->drawing->scene, &window->view);
    return count_differences(window->pixels, plain, TOLERANCE);
}

static void act_at_random(Window *window, GRand *random) {
    Scene *scene = window->drawing->scene;
    const size_t index = g_rand_int(random) % scene_count(scene);
    const double x = g_rand_double_range(random, -150, 150);
    const Point by = {x, g_rand_double_range(random, -100, 100)};
    g_autoptr(Indexes) one = indexes_new();
    indexes_add_range(one, index, index + 1);
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        view_pan(&window->view, by);
        break;
    case 1:
    case 2: /* among so few levels, it often goes back */
        zoom_by(window, window->view.zoom > 0.4 && g_rand_boolean(random) ? 1 / 1.4 : 1.4);
        break;
    case 3:
        scene_remove(scene, one);
        break;
    default:
        scene_edit_node(scene, index)->box =
            rect_around(point_add(rect_center(view_area(&window->view)), by), (Size){60, 40});
    }
}

START_TEST(the_settled_picture_is_the_plain_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_auto(Window) window = _i % 2 ? window_new(random, 300, 1) : window_new(random, 5000, 2);
    window.view.zoom = _i % 2 ? 1 : 1 / 1.96;
    int rough_frames = 0;
    for (int round = 0; round < 5; round++) {
        for (int step = 0; step < 4; step++) {
            act_at_random(&window, random);
            for (int frames = g_rand_int_range(random, 1, 8); frames-- > 0;)
                refresh(&window, PACE_ONE_PATCH);
        }
        act_at_random(&window, random);
        for (refresh(&window, PACE_ONE_PATCH); !tiles_are_settled(window.tiles); rough_frames++)
            ck_assert_uint_gt(refresh(&window, PACE_ONE_PATCH), 0);
        const size_t wrong = count_wrong(&window);
        ck_assert_msg(wrong <= STRAY_PIXELS, "%zu pixels are wrong in round %d", wrong, round);
    }
    ck_assert_int_gt(rough_frames, 0);
}
END_TEST

START_TEST(zooming_back_paints_only_what_has_changed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Window) window = window_new(random, 100, 1);
    refresh(&window, PACE_COMPLETE);
    for (int i = 0; i < 3; i++) {
        zoom_by(&window, 1.15);
        ck_assert_int_eq(refresh(&window, PACE_COMPLETE) > 0, i == 0);
        zoom_by(&window, pow(1.15, -1));
        ck_assert_uint_eq(refresh(&window, PACE_COMPLETE), 0);
    }
    zoom_by(&window, 1.15);
    refresh(&window, PACE_COMPLETE);
    scene_edit_node(window.drawing->scene, 0)->box = (Rect){20, 20, 100, 100};
    refresh(&window, PACE_COMPLETE);
    zoom_by(&window, 1 / 1.15);
    ck_assert_uint_lt(refresh(&window, PACE_COMPLETE), (size_t)WIDTH * HEIGHT);
    ck_assert_uint_le(count_wrong(&window), STRAY_PIXELS);
}
END_TEST

START_TEST(only_two_zoom_levels_are_kept)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Window) window = window_new(random, 100, 1);
    for (int i = 0; i < 12; i++) {
        zoom_by(&window, 1.05);
        refresh(&window, PACE_COMPLETE);
    }
    const TileUse use = tiles_use(window.tiles);
    g_array_unref(use.tiles);
    ck_assert_uint_le(use.bytes, sizeof(uint32_t) * 2 * (WIDTH + 512) * (HEIGHT + 512));
}
END_TEST

/* More than the workers of any machine take at once. */
enum { CROWD = 12000 };

START_TEST(a_run_of_zooms_in_a_crowd_paints_only_previews)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Window) window = window_new(random, CROWD, 8);
    window.view.zoom = 0.11;
    scene_edit_node(window.drawing->scene, CROWD - CROWD % 7)->box = (Rect){500, 500, 1200, 900};
    refresh(&window, PACE_COMPLETE);
    for (int i = 0; i < 4; i++) {
        zoom_by(&window, 1.04);
        ck_assert_uint_eq(refresh(&window, PACE_RESPONSIVE), 0);
        ck_assert(!tiles_are_settled(window.tiles));
    }
    const Transform to_pixels = view_to_pixels(&window.view);
    for (int corner = 0; corner < 4; corner++) {
        const Point at = transform_point(
            to_pixels, rect_at((Rect){520, 520, 1160, 860}, (Point){corner & 1, corner >> 1}));
        ck_assert_uint_eq(pixel_at(window.pixels, (int)at.x, (int)at.y), 0xa5d8ffff);
    }
}
END_TEST

START_TEST(the_app_settles_on_what_it_would_have_painted_at_once)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *objects = scattered(random, CROWD, 8);
    open_objects(objects);
    app.paints_briefly = true;
    send_event((InputEvent){INPUT_KEY, .modifiers = MOD_SHIFT, .key = '1'});
    ck_assert(!shell_is_settled(app.shell));
    settle_picture();
    g_auto(Pixels) settled = screenshot();

    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    open_objects(objects);
    press_keys("Shift+1");
    ck_assert(shell_is_settled(app.shell));
    g_auto(Pixels) at_once = screenshot();
    ck_assert_uint_le(count_differences(settled, at_once, TOLERANCE), STRAY_PIXELS);
}
END_TEST

static bool is_frame(const Scene *scene, size_t index) {
    return scene_has_flag(scene, index, IS_SCREEN | IS_MASTER);
}

START_TEST(a_query_finds_what_a_scan_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GString) row = g_string_new("{'type':'frame','x':-300,'w':200,'h':200}");
    for (int i = 0; i < 400; i++)
        g_string_append_printf(row, ",{'type':'%s','x':%d,'y':%d,'w':9,'h':9}",
                               i % 50 ? "rect" : "frame", 10 * i, i);
    g_autoptr(Drawing) drawing = parse_objects(row->str);
    Scene *scene = drawing->scene;
    for (int step = 0; step < 150; step++) {
        edit_at_random(scene, random);
        const Rect area = {g_rand_int_range(random, -300, step % 2 ? 600 : 4000) + 0.3, 0.3, 300,
                           400};
        g_autoptr(Indexes) found = scene_query(scene, area);
        g_autoptr(Indexes) frames = scene_query_frames(scene, area);
        size_t wrong = 0;
        for (size_t i = 0; i < scene_count(scene); i++) {
            const bool meets = rect_overlaps(scene_extent(scene, i), area);
            wrong += indexes_contain(found, i) != meets ||
                     indexes_contain(frames, i) != (meets && is_frame(scene, i));
        }
        ck_assert_uint_eq(wrong, 0);
        ck_assert(!scene_has_more_than(scene, area, found->len));
        ck_assert(found->len == 0 || scene_has_more_than(scene, area, found->len - 1));
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("settling", &tests);
    tcase_add_loop_test(tests, the_settled_picture_is_the_plain_one, 0, 4);
    tcase_add_test(tests, zooming_back_paints_only_what_has_changed);
    tcase_add_test(tests, only_two_zoom_levels_are_kept);
    tcase_add_test(tests, a_run_of_zooms_in_a_crowd_paints_only_previews);
    tcase_add_test(tests, the_app_settles_on_what_it_would_have_painted_at_once);
    tcase_add_loop_test(tests, a_query_finds_what_a_scan_does, 0, 2);
    return made;
}
