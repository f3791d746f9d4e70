/* Arrows: what they attach to, how they are routed, and how they follow. */
#include "support/support.h"

#include "scene/connectors/connectors.h"
#include "scene/connectors/target.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/transaction.h"

#define BOX_A "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':80}"
#define BOX_B "{'id':'b','type':'rect','x':300,'y':40,'w':100,'h':80}"
#define LINK(keys) "{'id':'link','type':'arrow'," keys "}"
#define A_TO_B "'from':'a','to':'b'"

/* The most that an attached end stands off its outline. */
static const double GAP = 5.1;

static Drawing *drawing;
static Scene *scene;

static void close_drawing(void) {
    g_clear_pointer(&drawing, drawing_free);
}

G_GNUC_PRINTF(1, 2) static void open_objects(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *objects = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    close_drawing();
    drawing = parse_objects(objects);
    scene = drawing->scene;
}

static size_t link_index(void) {
    return index_of(scene, "link");
}

static size_t point_count(void) {
    g_autoptr(GArray) points = scene_points(scene, link_index());
    return points->len;
}

static Point point_at(size_t position) {
    g_autoptr(GArray) points = scene_points(scene, link_index());
    ck_assert_uint_lt(position, points->len);
    return g_array_index(points, Point, position);
}

static Point last_point(void) {
    return point_at(point_count() - 1);
}

#define ASSERT_AT(point, x, y) ck_assert_double_lt(point_distance((point), (Point){(x), (y)}), 0.01)

static double distance_from(const char *id, Point point) {
    g_auto(Path) outline = scene_outline(scene, index_of(scene, id));
    return path_distance(&outline, point);
}

static const char *target_at(double x, double y, double other_x, double other_y) {
    return symbol_text(
        connector_target_at(scene, SCENE_NONE, (Point){x, y}, (Point){other_x, other_y}));
}

/* Moves the objects whose ids are the letters, and lets connectors follow. */
static void move(const char *letters, Point by) {
    g_autoptr(Indexes) moved = indexes_new();
    const bool is_own_edit = !scene_in_transaction(scene);
    if (is_own_edit)
        scene_begin(scene);
    for (; *letters; letters++) {
        const size_t index = index_of(scene, (const char[]){*letters, 0});
        Node *node = scene_edit_node(scene, index);
        node->box = rect_moved(node->box, by);
        g_array_append_val(moved, index);
    }
    indexes_sort(moved);
    connectors_let_go(scene, moved);
    scene_resolve(scene);
    Transaction *changes = is_own_edit ? scene_commit(scene) : NULL;
    g_clear_pointer(&changes, transaction_free);
}

static void assert_settled(void) {
    const uint32_t version = scene_version(scene);
    connector_route(scene, link_index());
    ck_assert_uint_eq(scene_version(scene), version);
}

static const char *const routes[] = {"straight", "curved", "elbow"};

static const char *const targets[] = {
    "'type':'rect','angle':30",
    "'type':'ellipse'",
    "'type':'star'",
    "'type':'cloud','angle':70",
    "'type':'triangle'",
    "'type':'button'",
    "'type':'image'",
    "'type':'frame'",
    "'type':'text','text':'Words'",
    "'type':'line','points':[[300,100],[340,300],[500,310]]",
};

START_TEST(ends_land_on_the_outline_and_stay_there)
{
    for (size_t r = 0; r < G_N_ELEMENTS(routes); r++) {
        open_objects(BOX_A ",{'id':'b','x':300,'y':100,%s}," LINK(A_TO_B ",'route':'%s'"),
                     targets[_i], routes[r]);
        ck_assert_double_lt(distance_from("a", point_at(0)), GAP);
        ck_assert_double_lt(distance_from("b", last_point()), GAP);
        assert_settled();
        g_autofree char *saved = saved_text(drawing);
        close_drawing();
        drawing = parse_drawing(saved);
        scene = drawing->scene;
        assert_settled();
    }
}
END_TEST

START_TEST(overlapping_and_nested_objects_are_joined_edge_to_edge)
{
    static const char *const boxes[] = {"'x':60,'y':10,'w':100,'h':80", "'x':100,'w':100,'h':80",
                                        "'x':-50,'y':-90,'w':400,'h':300", "'w':100,'h':80"};
    open_objects(BOX_A ",{'id':'b','type':'rect',%s}," LINK(A_TO_B), boxes[_i]);
    ck_assert_double_lt(distance_from("a", point_at(0)), GAP);
    ck_assert_double_lt(distance_from("b", last_point()), GAP);
    if (_i < 2)
        ck_assert_double_gt(last_point().x, point_at(0).x + 20);
    assert_settled();
}
END_TEST

START_TEST(an_elbow_is_square_and_keeps_out_of_its_boxes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 300; round++) {
        const int x = g_rand_int_range(random, -300, 300), y = g_rand_int_range(random, -300, 300);
        open_objects(BOX_A ",{'id':'b','type':'rect','x':%d,'y':%d,'w':140,'h':50}," LINK(
                         A_TO_B ",'route':'elbow'"),
                     x, y);
        const Rect a = scene_box(scene, 0), b = scene_box(scene, 1);
        for (size_t i = 1; i < point_count(); i++) {
            const Rect leg = rect_between(point_at(i - 1), point_at(i));
            ck_assert_double_lt(MIN(leg.w, leg.h), 0.02);
            ck_assert_msg(rect_overlaps(a, b) || !(rect_overlaps(leg, a) || rect_overlaps(leg, b)),
                          "it crosses a box with b at %d, %d", x, y);
        }
        const Point off_middle = point_sub(last_point(), rect_center(b));
        ck_assert_double_lt(MIN(fabs(off_middle.x), fabs(off_middle.y)), 0.01);
        assert_settled();
    }
}
END_TEST

START_TEST(an_elbow_takes_facing_sides_and_straightens_again)
{
    open_objects(BOX_A "," BOX_B "," LINK(A_TO_B ",'route':'elbow'"));
    ck_assert(connector_routes_itself(scene, link_index()));
    ASSERT_AT(point_at(0), 105, 40);
    ASSERT_AT(point_at(1), 200, 40);
    ASSERT_AT(point_at(2), 200, 80);
    ASSERT_AT(point_at(3), 295, 80);
    scene_begin(scene);
    object_set(scene_edit_object(scene, link_index()), "route", (Value){.index = 0});
    connector_route(scene, link_index());
    ck_assert_uint_eq(point_count(), 2);
    ck_assert(!connector_routes_itself(scene, link_index()));
}
END_TEST

START_TEST(an_elbow_leaves_free_ends_where_they_are)
{
    open_objects(LINK("'route':'elbow','points':[[0,0],[60,200]]"));
    connector_route(scene, 0);
    ASSERT_AT(point_at(0), 0, 0);
    ASSERT_AT(point_at(1), 0, 100);
    ASSERT_AT(point_at(2), 60, 100);
    ASSERT_AT(point_at(3), 60, 200);
    assert_settled();
}
END_TEST

START_TEST(a_curved_arrow_bows_or_passes_through_its_points)
{
    open_objects(LINK("'route':'curved','points':[[0,0],[200,0]]"));
    ck_assert_double_lt(distance_from("link", (Point){100, -20}), 0.1);
    open_objects(LINK("'route':'curved','points':[[0,0],[100,70],[200,0]]"));
    ck_assert_double_lt(distance_from("link", (Point){100, 70}), 0.1);
    ck_assert_double_gt(distance_from("link", (Point){50, 35}), 3);
}
END_TEST

START_TEST(middle_points_move_only_with_both_objects)
{
    open_objects(BOX_A "," BOX_B "," LINK(A_TO_B ",'points':[[0,0],[200,-90],[300,0]]"));
    scene_begin(scene);
    move("b", (Point){0, 50});
    ASSERT_AT(point_at(1), 200, -90);
    scene_rewind(scene);
    move("ab", (Point){10, 20});
    move("ab", (Point){10, 20});
    ASSERT_AT(point_at(1), 220, -50);
    ck_assert_double_lt(distance_from("b", last_point()), GAP);
}
END_TEST

START_TEST(a_loop_stays_outside_and_follows_its_object)
{
    open_objects(BOX_A "," BOX_B "," LINK("'from':'a','to':'a','route':'%s',"
                                          "'points':[[2,70],[20,78]]"),
                 routes[_i]);
    connector_route(scene, link_index());
    ck_assert(connector_routes_itself(scene, link_index()));
    assert_settled();
    for (size_t i = 0; i < point_count(); i++)
        ck_assert(!scene_box_contains(scene, 0, point_at(i)));
    ck_assert_double_lt(distance_from("a", point_at(0)), GAP);
    ck_assert_double_lt(distance_from("a", last_point()), GAP);
    const Point far = point_at(point_count() / 2);
    ck_assert(far.x < -10 && far.y > 90);

    scene_begin(scene);
    move("a", (Point){-500, 500});
    ASSERT_AT(point_at(point_count() / 2), far.x - 500, far.y + 500);
    connector_attach(scene, link_index(), END_TO, symbol_intern("b"));
    ck_assert_uint_eq(point_count(), 2);
}
END_TEST

START_TEST(a_drag_within_one_object_loops_only_from_the_edge_of_a_modest_shape)
{
    open_objects(BOX_A);
    ck_assert_str_eq(target_at(97, 40, 50, 40), "a");
    ck_assert_str_eq(target_at(50, 40, 97, 40), "a");
    ck_assert_str_eq(target_at(30, 40, 70, 40), "");
    static const char *const backdrops[] = {"'image','w':100", "'frame','w':100", "'rect','w':900"};
    for (size_t i = 0; i < G_N_ELEMENTS(backdrops); i++) {
        open_objects("{'id':'a','h':80,'type':%s}", backdrops[i]);
        ck_assert_str_eq(target_at(50, 40, 3, 40), "");
        ck_assert_str_eq(target_at(3, 30, 3, 50), "");
    }
}
END_TEST

START_TEST(a_dropped_end_finds_the_topmost_outline)
{
    open_objects("{'id':'f','type':'frame','x':-100,'y':-100,'w':600,'h':400}," BOX_A
                 ",{'id':'e','type':'ellipse','w':100,'h':80},"
                 "{'id':'l','type':'line','points':[[200,0],[300,100],[400,0]]}," LINK(
                     "'points':[[50,40],[900,900]]"));
    ck_assert_str_eq(target_at(50, 40, 900, 900), "e");
    ck_assert_str_eq(target_at(2, 2, 900, 900), "a");
    ck_assert_str_eq(target_at(253, 50, 900, 900), "l");
    ck_assert_str_eq(target_at(300, 30, 900, 900), "");
    ck_assert_str_eq(target_at(505, 30, 900, 900), "f");
}
END_TEST

START_TEST(a_group_takes_an_end_between_its_members_and_is_followed)
{
    open_objects("{'id':'g','type':'group'},{'id':'a','type':'rect','parent':'g'},"
                 "{'id':'b','type':'rect','parent':'g','x':300}," LINK(
                     "'to':'g','points':[[230,500],[230,85]]"));
    ck_assert_str_eq(target_at(230, 40, 230, 500), "g");
    ck_assert_str_eq(target_at(80, 40, 230, 500), "a");
    move("b", (Point){0, 100});
    ASSERT_AT(last_point(), 230, 185);
}
END_TEST

START_TEST(connectors_are_found_through_removal_and_undo)
{
    open_objects(BOX_A "," BOX_B "," LINK(A_TO_B) ",{'type':'arrow','points':[[0,0],[9,9]]}");
    g_autoptr(Indexes) first = indexes_new();
    g_autoptr(Indexes) link = indexes_new();
    indexes_add_range(first, 0, 1);
    indexes_add_range(link, 2, 3);
    scene_begin(scene);
    scene_remove(scene, link);
    g_autoptr(Indexes) without = connectors_of(scene, first);
    ck_assert_uint_eq(without->len, 0);
    scene_cancel(scene);
    g_autoptr(Indexes) with = connectors_of(scene, first);
    ck_assert_uint_eq(with->len, 1);
    ck_assert_uint_eq(INDEX_AT(with, 0), 2);
}
END_TEST

static Pixels render(void) {
    return render_scene(scene, TRANSFORM_IDENTITY, 240, 100);
}

START_TEST(a_label_slides_with_its_gap)
{
    open_objects(LINK("'label':'.','points':[[20,50],[220,50]]"));
    connector_slide_label(scene, 0, (Point){70, 90});
    ck_assert_double_eq_tol(object_get(scene_object(scene, 0), "label_position").number, 0.25,
                            1e-9);
    g_auto(Pixels) pixels = render();
    ck_assert_uint_eq(pixel_at(pixels, 70, 49), COLOR_WHITE);
    ck_assert_uint_eq(pixel_at(pixels, 120, 49), COLOR_INK);
    connector_slide_label(scene, 0, (Point){123, 0});
    ck_assert_double_eq(object_get(scene_object(scene, 0), "label_position").number, 0.5);
}
END_TEST

START_TEST(each_head_looks_its_own_at_either_end)
{
    static const char *const heads[] = {"none", "arrow", "triangle", "dot", "diamond", "bar"};
#define HEADED LINK("'points':[[%d,50],[%d,50]],'start_head':'%s','end_head':'%s'")
    open_objects(HEADED, 20, 220, "none", heads[_i]);
    g_auto(Pixels) forward = render();
    for (int other = 0; other < (int)G_N_ELEMENTS(heads); other++) {
        open_objects(HEADED, 220, 20, heads[other], "none");
        g_auto(Pixels) backward = render();
        ck_assert((count_differences(forward, backward, 32) == 0) == (other == _i));
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("connectors", &tests);
    tcase_add_checked_fixture(tests, NULL, close_drawing);
    tcase_add_loop_test(tests, ends_land_on_the_outline_and_stay_there, 0, G_N_ELEMENTS(targets));
    tcase_add_loop_test(tests, overlapping_and_nested_objects_are_joined_edge_to_edge, 0, 4);
    tcase_add_test(tests, an_elbow_is_square_and_keeps_out_of_its_boxes);
    tcase_add_test(tests, an_elbow_takes_facing_sides_and_straightens_again);
    tcase_add_test(tests, an_elbow_leaves_free_ends_where_they_are);
    tcase_add_test(tests, a_curved_arrow_bows_or_passes_through_its_points);
    tcase_add_test(tests, middle_points_move_only_with_both_objects);
    tcase_add_loop_test(tests, a_loop_stays_outside_and_follows_its_object, 0,
                        G_N_ELEMENTS(routes));
    tcase_add_test(tests, a_drag_within_one_object_loops_only_from_the_edge_of_a_modest_shape);
    tcase_add_test(tests, a_dropped_end_finds_the_topmost_outline);
    tcase_add_test(tests, a_group_takes_an_end_between_its_members_and_is_followed);
    tcase_add_test(tests, connectors_are_found_through_removal_and_undo);
    tcase_add_test(tests, a_label_slides_with_its_gap);
    tcase_add_loop_test(tests, each_head_looks_its_own_at_either_end, 0, 6);
    return made;
}
