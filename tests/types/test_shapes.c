/* What the shapes paint, in each fill and look, and how they mirror. */
#include "support/support.h"

#include "catalog/catalog.h"
#include "object/flip.h"
#include "render/pictures.h"
#include "scene/mirror.h"
#include "scene/query.h"

enum { SIDE = 200 };

static Pixels render(const Drawing *drawing) {
    return render_scene(drawing->scene, TRANSFORM_IDENTITY, SIDE, SIDE);
}

static Pixels render_objects(const char *objects) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    return render(drawing);
}

/* One object that fills the square from 20 to 180. */
static Drawing *parse_square(const char *type, const char *keys) {
    g_autofree char *json =
        g_strdup_printf("{'id':'a','type':'%s','x':20,'y':20,'w':160,'h':160,%s}", type, keys);
    return parse_objects(json);
}

static bool is_picked_at(const Drawing *drawing, double x, double y) {
    return scene_pick(drawing->scene, (Point){x, y}, 0) != SCENE_NONE;
}

/* How many pixels of ink, counting partial ones in part, a column holds. */
static double thickness_at(Pixels pixels, int x) {
    double ink = 0;
    for (int y = 0; y < pixels.height; y++)
        ink += 1 - color_channel(pixel_at(pixels, x, y), 0);
    return ink;
}

static const char *const closed_types[] = {"rect", "ellipse",  "diamond", "triangle", "polygon",
                                           "star", "cylinder", "cloud",   "note"};

START_TEST(a_closed_shape_touches_each_side_of_its_box)
{
    g_autoptr(Drawing) drawing = parse_square(closed_types[_i], "'label':''");
    g_auto(Path) outline = scene_outline(drawing->scene, 0);
    g_auto(Path) flat = path_flatten(&outline, TRANSFORM_IDENTITY, 0.01);
    const Rect bounds = path_bounds(&flat);
    ck_assert(path_is_closed(&outline));
    ck_assert(rect_encloses((Rect){19.9, 19.9, 160.2, 160.2}, bounds));
    ck_assert(rect_encloses(bounds, (Rect){20.1, 20.1, 159.8, 159.8}));
}
END_TEST

START_TEST(hatching_has_gaps_but_is_hit_all_over)
{
    const char *const styles[] = {"hachure", "cross-hatch"};
    int inked[2] = {0};
    for (size_t s = 0; s < G_N_ELEMENTS(styles); s++) {
        g_autofree char *keys = g_strdup_printf("'fill':'#000','fill_style':'%s'", styles[s]);
        g_autoptr(Drawing) drawing = parse_square(closed_types[_i], keys);
        g_auto(Pixels) pixels = render(drawing);
        for (int x = 80; x < 120; x++) {
            ck_assert(is_picked_at(drawing, x, 103));
            inked[s] += color_channel(pixel_at(pixels, x, 103), 0) < 0.6;
        }
        ck_assert_uint_eq(pixel_at(pixels, 10, 100), COLOR_WHITE);
    }
    ck_assert_int_gt(inked[0], 0);
    ck_assert_int_gt(inked[1], inked[0]);
    ck_assert_int_lt(inked[1], 30);
}
END_TEST

START_TEST(a_huge_sketched_hatch_can_be_painted)
{
    g_auto(Pixels) pixels =
        render_objects("{'type':'rect','x':-5e8,'y':-5e8,'w':1e9,'h':1e9,'fill':'#000',"
                       "'fill_style':'cross-hatch','look':'sketch'}");
    ck_assert_uint_ne(pixel_at(pixels, 100, 100), COLOR_WHITE);
}
END_TEST

START_TEST(sides_and_tips_count_corners)
{
    g_autoptr(Drawing) polygon = parse_square("polygon", "'sides':7");
    g_autoptr(Drawing) star = parse_square("star", "'tips':7");
    g_auto(Path) seven = scene_outline(polygon->scene, 0);
    g_auto(Path) fourteen = scene_outline(star->scene, 0);
    ck_assert_uint_eq(seven.count, 7 + 1);
    ck_assert_uint_eq(fourteen.count, 14 + 1);
}
END_TEST

START_TEST(a_note_is_yellow_and_casts_a_shadow)
{
    g_auto(Pixels) pixels = render_objects("{'type':'note','x':20,'y':20}");
    ck_assert_uint_eq(pixel_at(pixels, 178, 178), 0xfef08aff);
    ck_assert_uint_ne(pixel_at(pixels, 100, 182), COLOR_WHITE);
}
END_TEST

START_TEST(a_line_is_filled_only_when_closed)
{
#define CORNER "'type':'line','points':[[20,20],[180,20],[180,180]],'fill':'#f00'"
    g_auto(Pixels) open = render_objects("{" CORNER "}");
    g_auto(Pixels) closed = render_objects("{" CORNER ",'closed':true}");
    ck_assert_uint_eq(pixel_at(open, 140, 60), COLOR_WHITE);
    ck_assert_uint_eq(pixel_at(closed, 140, 60), 0xff0000ff);
}
END_TEST

START_TEST(a_curved_line_passes_through_its_points_and_is_picked_outside_its_box)
{
    g_autoptr(Drawing) drawing = parse_objects("{" CORNER ",'curved':true}");
    ck_assert(is_picked_at(drawing, 180, 20));
    g_auto(Path) curve = scene_outline(drawing->scene, 0);
    const Point bulge = path_point_at(&curve, 0.35);
    ck_assert_double_lt(bulge.y, 10);
    ck_assert(is_picked_at(drawing, bulge.x, bulge.y));
}
END_TEST

START_TEST(a_highlighter_does_not_darken_where_it_crosses_itself)
{
    g_autofree char *json = g_strdup_printf(
        "{'type':'highlighter','look':'%s','points':[[20,100],[180,100],[180,20],[100,20],"
        "[100,190]]}",
        _i ? "sketch" : "clean");
    g_auto(Pixels) pixels = render_objects(json);
    const Color once = pixel_at(pixels, 40, 100);
    ck_assert_uint_ne(once, COLOR_WHITE);
    ck_assert_double_gt(color_channel(once, 2), 0.5);
    ck_assert_uint_eq(pixel_at(pixels, 100, 100), once);
}
END_TEST

START_TEST(the_pen_thins_with_speed_and_tapers)
{
    g_autoptr(GString) json = g_string_new("{'type':'ink','stroke':'#000','stroke_width':4,");
    g_string_append_printf(json, "'tapered':%s,'points':[[0,50]", _i ? "true" : "false");
    for (int x = 2; x <= SIDE; x += x < 80 ? 2 : 30)
        g_string_append_printf(json, ",[%d,50]", x);
    g_auto(Pixels) pixels = render_objects(g_string_append(json, "]}")->str);
    const double slow = thickness_at(pixels, 60), fast = thickness_at(pixels, 160);
    if (_i) {
        ck_assert_double_lt(fast, 0.75 * slow);
        ck_assert_double_lt(thickness_at(pixels, 198), 0.75 * fast);
    } else {
        ck_assert_double_eq_tol(fast, slow, 0.1);
    }
}
END_TEST

START_TEST(one_point_of_ink_is_a_dot)
{
    g_auto(Pixels) pixels = render_objects("{'type':'ink','tapered':true,'points':[[50,50]]}");
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), COLOR_INK);
    ck_assert_uint_eq(pixel_at(pixels, 55, 50), COLOR_WHITE);
}
END_TEST

START_TEST(a_sketch_goes_by_the_text_of_its_id)
{
#define SKETCH "'type':'rect','x':20,'y':20,'look':'sketch'"
    g_auto(Pixels) first = render_objects("{'id':'one'," SKETCH "}");
    g_auto(Pixels) again = render_objects("{'type':'group'},{'id':'one'," SKETCH "}");
    g_auto(Pixels) other = render_objects("{'id':'two'," SKETCH "}");
    ck_assert_uint_eq(count_differences(first, again, 0), 0);
    ck_assert_uint_gt(count_differences(first, other, 60), 100);
}
END_TEST

START_TEST(a_sketched_fill_stays_under_its_outline)
{
    g_auto(Pixels) hollow = render_objects("{'id':'a'," SKETCH "}");
    g_auto(Pixels) filled = render_objects("{'id':'a'," SKETCH ",'fill':'#f00'}");
    for (int x = 30; x < 170; x++)
        for (int y = 0; pixel_at(hollow, x, y) == COLOR_WHITE; y++)
            ck_assert_uint_eq(pixel_at(filled, x, y), COLOR_WHITE);
}
END_TEST

START_TEST(a_change_of_look_reaches_the_cache_and_the_extent)
{
    g_autoptr(Drawing) drawing = parse_square(_i ? "button" : "ellipse", "'label':'Go'");
    PictureCache *cache = picture_cache_new();
    g_autoptr(Picture) clean = picture_cache_place(cache, drawing->scene, 0).picture;
    scene_edit_node(drawing->scene, 0)->look = LOOK_SKETCH;
    const Placed sketch = picture_cache_place(cache, drawing->scene, 0);
    ck_assert(!picture_equal(clean, sketch.picture));
    g_array_unref(scene_take_damage(drawing->scene, &(IndexRange){0}));
    ck_assert(rect_encloses(scene_extent(drawing->scene, 0),
                            rect_moved(picture_bounds(sketch.picture), (Point){20, 20})));
    picture_unref(sketch.picture);
    picture_cache_free(cache);
}
END_TEST

static const char *const lopsided[] = {
    "{'type':'triangle','x':20,'y':20,'w':160,'h':160,'angle':20}",
    "{'type':'polygon','sides':5,'x':20,'y':20,'w':160,'h':160}",
    "{'type':'star','x':20,'y':20,'w':160,'h':160}",
    "{'type':'cloud','x':20,'y':20,'w':160,'h':160}",
    "{'type':'cylinder','x':20,'y':20,'w':160,'h':160}",
    "{'type':'image','x':20,'y':20,'w':160,'h':160}",
    "{'type':'line','points':[[20,20],[180,50.123],[70.7,180]]}",
    "{'type':'arrow','route':'curved','points':[[20,20],[60,120],[180,180]]}",
};

START_TEST(a_mirrored_object_is_its_mirror_image_and_mirrors_back)
{
    const bool left_to_right = _i % 2;
    g_autoptr(Drawing) drawing = parse_objects(lopsided[_i / 2]);
    g_autofree char *original = saved_text(drawing);
    const Transform mirror =
        flip_transform((Flip){left_to_right, !left_to_right}, (Size){SIDE, SIDE});
    g_auto(Pixels) expected = render_scene(drawing->scene, mirror, SIDE, SIDE);

    scene_mirror(drawing->scene, 0, left_to_right);
    g_autofree char *mirrored = saved_text(drawing);
    g_autoptr(Drawing) loaded = parse_drawing(mirrored);
    g_auto(Pixels) actual = render(loaded);
    ck_assert_uint_eq(count_differences(expected, actual, 64), 0);

    scene_mirror(drawing->scene, 0, left_to_right);
    g_autofree char *restored = saved_text(drawing);
    ck_assert_str_eq(restored, original);
}
END_TEST

START_TEST(mirrored_text_stays_readable)
{
    g_autoptr(Drawing) drawing = parse_square("cloud", "'label':'Words','stroke':'none'");
    g_auto(Pixels) before = render(drawing);
    scene_mirror(drawing->scene, 0, true);
    g_auto(Pixels) after = render(drawing);
    ck_assert_double_gt(thickness_at(before, 82) + thickness_at(before, 83), 0);
    ck_assert_uint_eq(count_differences(before, after, 8), 0);
}
END_TEST

/* Style is carried between types by the address of the choices. */
START_TEST(choices_of_one_name_are_one_array)
{
    const Property *const shared[] = {
        property_find(catalog_find("rect")->properties, "dash"),
        property_find(catalog_find("rect")->properties, "fill_style")};
    for (size_t t = 0; t < catalog_count(); t++)
        for (size_t p = 0; p < G_N_ELEMENTS(shared); p++) {
            const Property *own = property_find(catalog_at(t)->properties, shared[p]->name);
            ck_assert(!own || own->choices == shared[p]->choices);
        }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("shapes", &tests);
    tcase_add_loop_test(tests, a_closed_shape_touches_each_side_of_its_box, 0,
                        G_N_ELEMENTS(closed_types));
    tcase_add_loop_test(tests, hatching_has_gaps_but_is_hit_all_over, 0,
                        G_N_ELEMENTS(closed_types));
    tcase_add_test(tests, a_huge_sketched_hatch_can_be_painted);
    tcase_add_test(tests, sides_and_tips_count_corners);
    tcase_add_test(tests, a_note_is_yellow_and_casts_a_shadow);
    tcase_add_test(tests, a_line_is_filled_only_when_closed);
    tcase_add_test(tests, a_curved_line_passes_through_its_points_and_is_picked_outside_its_box);
    tcase_add_loop_test(tests, a_highlighter_does_not_darken_where_it_crosses_itself, 0, 2);
    tcase_add_loop_test(tests, the_pen_thins_with_speed_and_tapers, 0, 2);
    tcase_add_test(tests, one_point_of_ink_is_a_dot);
    tcase_add_test(tests, a_sketch_goes_by_the_text_of_its_id);
    tcase_add_test(tests, a_sketched_fill_stays_under_its_outline);
    tcase_add_loop_test(tests, a_change_of_look_reaches_the_cache_and_the_extent, 0, 2);
    tcase_add_loop_test(tests, a_mirrored_object_is_its_mirror_image_and_mirrors_back, 0,
                        2 * G_N_ELEMENTS(lopsided));
    tcase_add_test(tests, mirrored_text_stays_readable);
    tcase_add_test(tests, choices_of_one_name_are_one_array);
    return made;
}
