/* Lines that are partly covered, and texts under a crowd of lines. */
#include "formats/export/page.h"
#include "paint/culling/mask.h"
#include "scene/paint.h"
#include "scene/query.h"
#include "support/ways_out.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 300, ZOOM = 2 };

static const char *const lines[] = {
    "'type':'ink'",
    "'type':'ink','tapered':true,'stroke_width':4,'halo':true",
    "'type':'ink','dash':'dashed'",
    "'type':'highlighter'",
    "'type':'line','dash':'dashed','stroke_width':5",
    "'type':'line','dash':'dotted','curved':true,'angle':25",
    "'type':'line','closed':true,'fill':'#e03131'",
    "'type':'line','closed':true,'curved':true,'fill':'#e03131','fill_style':'hachure'",
    "'type':'line','look':'sketch'",
    "'type':'arrow','route':'curved'",
};

#define BLACK "'stroke':'none','fill':'#000'"

static const char *const covers[] = {
    "{'type':'rect','x':90,'y':20,'w':130,'h':260," BLACK "}",
    "{'type':'ellipse','x':60,'y':70,'w':190,'h':160," BLACK "}",
    "{'type':'rect','x':90,'y':90,'w':130,'h':130,'angle':30," BLACK "}",
    "{'type':'rect','x':70,'y':70,'w':160,'h':160,'stroke':'#000','stroke_width':60,'fill':'none'}",
};

static Picture *painted(Scene *scene, const Visible *visible) {
    BoxPainter recorder = recorder_new();
    if (visible)
        visible_paint(visible, recorder.ref, NULL);
    else
        scene_paint(scene, (Rect){0, 0, SIDE, SIDE}, recorder.ref);
    return recorder_finish(&recorder);
}

static Pixels rendered(Scene *scene, const Visible *visible) {
    g_autoptr(Picture) picture = painted(scene, visible);
    return render_picture(picture, transform_scaling(ZOOM, (Point){0}), ZOOM * SIDE, ZOOM * SIDE);
}

static Visible *all_of(const Scene *scene) {
    g_autoptr(Indexes) all = export_objects(scene, SCENE_NONE);
    return visible_new(scene, all, NULL, NULL);
}

static bool stays_whole(const Scene *scene, const Visible *visible, size_t index) {
    g_autoptr(Picture) own = scene_record(scene, index), seen = visible_picture(visible, index);
    return picture_equal(own, seen);
}

START_TEST(what_shows_of_a_line_looks_the_same)
{
    const div_t kind = div(_i, G_N_ELEMENTS(covers));
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GString) objects = g_string_new(NULL);
    g_string_printf(objects, "{%s,'points':[[10,10]", lines[kind.quot]);
    for (int i = 0; i < 24; i++)
        g_string_append_printf(objects, ",[%d,%d]", g_rand_int_range(random, 30, SIDE - 30),
                               g_rand_int_range(random, 30, SIDE - 30));
    g_string_append_printf(objects, "]},%s", covers[kind.rem]);
    g_autoptr(Drawing) drawing = parse_objects(objects->str);
    g_autoptr(Visible) visible = all_of(drawing->scene);
    ck_assert(!stays_whole(drawing->scene, visible, 0));
    g_auto(Pixels) whole = rendered(drawing->scene, NULL), left = rendered(drawing->scene, visible);
    /* The renderer measures curves by chords, so dashes slip by part of a pixel, and a dot at the
     * very end may come or go. */
    const size_t one_dot = strstr(lines[kind.quot], "dotted") ? 4 * ZOOM * ZOOM : 0;
    ck_assert_uint_le(count_differences(whole, left, 128), one_dot);
}

START_TEST(a_pen_stroke_goes_to_excalidraw_as_the_strokes_that_show)
{
    g_autofree char *objects = g_strconcat(
        "{'type':'ink','widths':'100 100 50 100 100','points':[[10,50],[50,50],[150,90],[250,50],"
        "[290,50]]},",
        covers[0], NULL);
    g_autoptr(Drawing) drawing = parse_objects(objects);
    g_autoptr(GBytes) file = export_drawing(drawing, "a.excalidraw", &(ExportOptions){0}, NULL);
    g_autofree char *text = searchable_text(file);
    g_auto(GStrv) parts = g_strsplit(text, "\"freedraw\"", 0);
    ck_assert_uint_eq(g_strv_length(parts), 3);
    ck_assert_ptr_null(strstr(text, "[140,40]"));
}

static const char *const plain[] = {
    "{'type':'rect','x':20,'y':50,'w':130}",
    "{'type':'ellipse','x':20,'y':50,'w':130}",
    "{'type':'star','x':20,'y':50,'w':130}",
    "{'type':'line','points':[[10,50],[150,90]]}",
    "{'type':'line','points':[[10,50],[280,90],[10,200]]}",
    ("{'type':'arrow','from':'a','points':[[10,50],[150,90],[280,200]]},"
     "{'id':'a','type':'rect','w':20,'h':20}"),
};

START_TEST(what_tells_nothing_stays_whole)
{
    g_autofree char *objects = g_strconcat(plain[_i], ",", covers[0], NULL);
    g_autoptr(Drawing) drawing = parse_objects(objects);
    g_autoptr(Visible) visible = all_of(drawing->scene);
    ck_assert(stays_whole(drawing->scene, visible, 0));
}

START_TEST(a_line_added_to_a_mask_covers_what_a_stroke_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    const Transform to_grid =
        transform_then(transform_rotation(_i * 15, (Point){10, 10}), (Transform){2, 0, 0, 3, 0, 0});
    g_auto(Mask) added = {to_grid, .width = 40, .height = 60};
    const Point middle = {g_rand_double_range(random, 5, 15), g_rand_double_range(random, 5, 15)};
    const Point reach = {_i % 3 == 0 ? 0 : 8 * _i, _i % 3 == 1 ? 0 : 90};
    const Point ends[] = {point_sub(middle, reach), point_add(middle, reach)};
    g_auto(Path) line = path_polyline(ends, 2);
    mask_add_line(&added, ends[0], ends[1], 1.5);
    mask_flush(&added);
    int differences = 0;
    for (int y = 0; y < added.height; y++)
        for (int x = 0; x < added.width; x++) {
            const Point at = transform_point(transform_inverse(to_grid), (Point){x + 0.5, y + 0.5});
            const double distance = path_distance(&line, at);
            differences += fabs(distance - 1.5) > 0.3 &&
                           mask_covers(&added, (Rect){x, y, 1, 1}) != (distance < 1.5);
        }
    ck_assert_int_eq(differences, 0);
}

/* Enough of them that they are sorted by their ink, and that a depth map takes over. */
START_TEST(a_crowd_of_thin_lines_hides_only_the_words_that_it_blots_out)
{
    enum { WORDS = 200, LINES = 600 };
    g_autoptr(GString) objects = g_string_new("{'type':'rect','x':-50,'y':-50,'w':500,'h':500}");
    for (int i = 0; i < WORDS; i++)
        g_string_append_printf(objects, ",{'type':'text','x':%d,'y':%d,'text':'%s'}",
                               i % 2 ? 20 : 220, 30 + i % 40, i % 2 ? "blotted" : "struck");
    for (int i = 0; i < LINES; i++)
        g_string_append_printf(objects, ",{'type':'line','points':[[0,%d],[%d,%d]]}", i % 120,
                               i % 12 ? 150 : 350, i % 120 + i / 120 % 2);
    g_autoptr(Drawing) drawing = parse_objects(objects->str);
    g_autoptr(Visible) visible = all_of(drawing->scene);
    for (size_t i = 0; i < WORDS; i++) {
        g_autoptr(Picture) seen = visible_picture(visible, i + 1);
        ck_assert(i % 2 ? rect_is_nowhere(picture_bounds(seen))
                        : stays_whole(drawing->scene, visible, i + 1));
    }
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_case("partly covered", &tests);
    tcase_add_loop_test(tests, what_shows_of_a_line_looks_the_same, 0,
                        G_N_ELEMENTS(lines) * G_N_ELEMENTS(covers));
    tcase_add_test(tests, a_pen_stroke_goes_to_excalidraw_as_the_strokes_that_show);
    tcase_add_loop_test(tests, what_tells_nothing_stays_whole, 0, G_N_ELEMENTS(plain));
    tcase_add_loop_test(tests, a_line_added_to_a_mask_covers_what_a_stroke_does, 0, 12);
    tcase_add_test(tests, a_crowd_of_thin_lines_hides_only_the_words_that_it_blots_out);
    return all;
}
