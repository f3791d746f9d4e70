/* Arrows that avoid: they go round objects, keep apart, hop, and otherwise stay put. */
#include "support/support.h"

#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/transaction.h"

#define BOX(id, x, y) "{'id':'" id "','type':'rect','x':" #x ",'y':" #y ",'w':100,'h':60},"
#define ARROW(id, from, to, keys)                                                                  \
    "{'id':'" id "','type':'arrow','from':'" from "','to':'" to "'," keys "}"
#define AVOIDS "'route':'elbow','avoid':true"
#define LINK(keys) ARROW("link", "a", "b", AVOIDS keys)

static Drawing *drawing;
static Scene *scene;

static void close_drawing(void) {
    g_clear_pointer(&drawing, drawing_free);
}

static void open_objects(const char *objects) {
    close_drawing();
    drawing = parse_objects(objects);
    scene = drawing->scene;
}

static GArray *points_of(const char *id) {
    return scene_points(scene, index_of(scene, id));
}

static size_t bends_of(const char *id) {
    g_autoptr(GArray) points = points_of(id);
    return points->len - 2;
}

static Point start_of(const char *id) {
    g_autoptr(GArray) points = points_of(id);
    return g_array_index(points, Point, 0);
}

static Rect leg_of(const GArray *points, guint number) {
    return rect_between(g_array_index(points, Point, number),
                        g_array_index(points, Point, number + 1));
}

static bool enters(const GArray *points, Rect area) {
    for (guint i = 0; i + 1 < points->len; i++)
        if (rect_overlaps(rect_grown(leg_of(points, i), 0.01), area))
            return true;
    return false;
}

static bool link_enters(Rect area) {
    g_autoptr(GArray) points = points_of("link");
    return enters(points, area);
}

static Rect box_of(const char *id) {
    return scene_box(scene, index_of(scene, id));
}

static const char *hops_of(const char *id) {
    const DynDraw object = scene_object(scene, index_of(scene, id));
    return property_get(property_find(object_type(object)->properties, "hops"), object.data).text;
}

static void commit(void) {
    scene_resolve(scene);
    Transaction *changes = scene_commit(scene);
    g_clear_pointer(&changes, transaction_free);
}

static void move(const char *id, Point by) {
    scene_begin(scene);
    Node *node = scene_edit_node(scene, index_of(scene, id));
    node->box = rect_moved(node->box, by);
    commit();
}

static void remove_object(const char *id) {
    g_autoptr(Indexes) doomed = indexes_new();
    indexes_add_range(doomed, index_of(scene, id), index_of(scene, id) + 1);
    scene_begin(scene);
    scene_remove(scene, doomed);
    commit();
}

/* Adds a copy of the link that goes the other way, as the arrow tool would. */
static void add_way_back(void) {
    Entry entry = scene_clone_entry(scene, index_of(scene, "link"));
    entry.node.id = symbol_intern("back");
    scene_begin(scene);
    scene_insert_one(scene, scene_count(scene), entry);
    connector_attach(scene, index_of(scene, "back"), END_FROM, symbol_intern("b"));
    connector_attach(scene, index_of(scene, "back"), END_TO, symbol_intern("a"));
    commit();
}

START_TEST(only_an_arrow_that_avoids_goes_round)
{
    open_objects(BOX("a", 0, 0) BOX("b", 500, 0) BOX("c", 250, 0) LINK(""));
    ck_assert(!link_enters(rect_grown(box_of("c"), 10)));
    ck_assert_uint_le(bends_of("link"), 4);
    open_objects(BOX("a", 0, 0) BOX("b", 500, 0) BOX("c", 250, 0)
                     ARROW("link", "a", "b", "'route':'elbow'"));
    ck_assert_uint_eq(bends_of("link"), 0);
}
END_TEST

START_TEST(it_stays_put_until_something_comes_into_its_way)
{
    open_objects(BOX("a", 0, 0) BOX("b", 500, 0) BOX("c", 250, 300) LINK(""));
    move("c", (Point){0, -200});
    ck_assert_uint_eq(bends_of("link"), 0);
    move("c", (Point){0, -100});
    ck_assert(!link_enters(box_of("c")));
    const Rect detour = box_of("link");
    move("c", (Point){0, 900});
    ck_assert(rect_equal(box_of("link"), detour));

    Entry entry = scene_clone_entry(scene, index_of(scene, "c"));
    entry.node.id = symbol_intern("d");
    entry.node.box = (Rect){250, detour.y - 10, 100, detour.h + 20};
    scene_begin(scene);
    scene_insert_one(scene, 0, entry);
    commit();
    ck_assert(!link_enters(box_of("d")));
}
END_TEST

START_TEST(slightly_misaligned_boxes_are_joined_straight)
{
    open_objects(BOX("a", 0, 0) BOX("b", 300, 0) LINK(""));
    for (int step = 0; step < 8; step++) {
        move("b", (Point){0, 3});
        ck_assert_uint_eq(bends_of("link"), 0);
    }
}
END_TEST

START_TEST(there_and_back_run_side_by_side)
{
    open_objects(_i ? BOX("a", 0, 0) BOX("b", 300, 0) LINK("")
                    : BOX("a", 0, 0) BOX("b", 300, 0) ARROW("link", "a", "b", "'avoid':true"));
    add_way_back();
    ck_assert_uint_eq(bends_of("link") + bends_of("back"), 0);
    ck_assert_double_ge(fabs(start_of("link").y - start_of("back").y), 14);
    ck_assert_double_eq_tol(start_of("link").y + start_of("back").y, 60, 0.1);
    if (_i == 0) {
        remove_object("back");
        ck_assert_double_eq_tol(start_of("link").y, 30, 0.1);
    }
}
END_TEST

START_TEST(it_passes_through_the_users_corners)
{
    open_objects(BOX("a", 0, 0) BOX("b", 300, 200) LINK(",'via':[[600,30],[600,230]]"));
    for (int step = 0; step < 3; step++) {
        ck_assert(link_enters(rect_around((Point){600, 30 + 70 * step}, (Size){0.1, 0.1})));
        ck_assert(link_enters(rect_around((Point){600, 230}, (Size){0.1, 0.1})));
        move("a", (Point){-30, 70});
    }
}
END_TEST

START_TEST(the_level_one_hops_while_they_cross)
{
    open_objects(BOX("a", 0, 500) BOX("b", 1000, 500) BOX("c", 500, 0) BOX("d", 500, 1000)
                     LINK("") "," ARROW("down", "c", "d", AVOIDS));
    ck_assert_str_eq(hops_of("link"), "445");
    ck_assert_str_eq(hops_of("down"), "");
    g_auto(Path) line = scene_outline(scene, index_of(scene, "link"));
    ck_assert_double_gt(path_distance(&line, (Point){550, 530}), 4);
    remove_object("down");
    ck_assert_str_eq(hops_of("link"), "");
}
END_TEST

START_TEST(a_crows_foot_has_a_straight_leg)
{
    open_objects(BOX("a", 0, 0) BOX("b", 0, 200) ARROW(
        "link", "a", "b",
        "'route':'elbow','from_port':'right','to_port':'right','end_head':'zero-or-many'"));
    g_auto(Path) line = scene_outline(scene, index_of(scene, "link"));
    ck_assert_double_eq_tol(path_point_at(&line, 1 - 21 / path_length(&line)).y, 230, 0.01);
}
END_TEST

START_TEST(a_loop_takes_a_free_corner)
{
    open_objects(BOX("a", 0, 0) BOX("b", 115, -30) ARROW("link", "a", "a", AVOIDS));
    ck_assert_uint_eq(bends_of("link"), 3);
    ck_assert(!link_enters(box_of("a")) && !link_enters(box_of("b")));
}
END_TEST

START_TEST(with_no_way_it_is_a_plain_elbow)
{
    open_objects(BOX("a", 0, 0) BOX("b", 500, 0) BOX("n", 0, -60) BOX("s", 0, 60) BOX("e", 100, 0)
                     BOX("w", -100, 0) LINK(""));
    ck_assert_uint_eq(bends_of("link"), 0);
}
END_TEST

enum { NODES = 24, ARROWS = 36, COLUMNS = 6 };

static char *random_layout(GRand *random) {
    static const char *const types[] = {"rect", "rect", "ellipse", "diamond"};
    GString *text = g_string_new(NULL);
    for (int i = 0; i < NODES; i++) {
        const int x = i % COLUMNS * 220 + g_rand_int_range(random, 0, 60);
        const int y = i / COLUMNS * 170 + g_rand_int_range(random, 0, 60);
        g_string_append_printf(text, "%s{'id':'n%d','type':'%s','x':%d,'y':%d,'w':%d,'h':60}",
                               i ? "," : "", i, types[i % 4], x, y,
                               g_rand_int_range(random, 70, 120));
    }
    for (int i = 0; i < ARROWS; i++) {
        const int from = g_rand_int_range(random, 0, NODES);
        g_string_append_printf(text, "," ARROW("e%d", "n%d", "n%d", AVOIDS), i, from,
                               (from + g_rand_int_range(random, 1, NODES)) % NODES);
    }
    return g_string_free(text, FALSE);
}

static bool run_together(const GArray *a, const GArray *b) {
    for (guint i = 0; i + 1 < a->len; i++)
        for (guint j = 0; j + 1 < b->len; j++) {
            const Rect both =
                rect_intersection(rect_grown(leg_of(a, i), 1), rect_grown(leg_of(b, j), 1));
            if (!rect_is_nowhere(both) && MAX(both.w, both.h) > 12)
                return true;
        }
    return false;
}

static void assert_tidy(void) {
    for (size_t i = NODES; i < NODES + ARROWS; i++) {
        g_autoptr(GArray) points = scene_points(scene, i);
        const char *id = symbol_text(scene_node(scene, i)->id);
        for (guint leg = 0; leg + 1 < points->len; leg++)
            ck_assert_double_lt(MIN(leg_of(points, leg).w, leg_of(points, leg).h), 0.02);
        for (size_t node = 0; node < NODES; node++)
            if (node != connector_target(scene, i, END_FROM) &&
                node != connector_target(scene, i, END_TO) &&
                enters(points, scene_box(scene, node)))
                ck_abort_msg("%s goes through n%zu", id, node);
        for (size_t other = NODES; other < i; other++) {
            g_autoptr(GArray) others = scene_points(scene, other);
            if (run_together(points, others))
                ck_abort_msg("%s lies on e%zu", id, other - NODES);
        }
    }
}

static void assert_settled(void) {
    g_autofree char *before = saved_text(drawing);
    g_autoptr(Drawing) again = parse_drawing(before);
    for (size_t i = 0; i < scene_count(again->scene); i++)
        scene_invalidate(again->scene, i);
    scene_resolve(again->scene);
    g_autofree char *after = saved_text(again);
    ck_assert_msg(strcmp(before, after) == 0, "resolving again changed the drawing");
}

START_TEST(random_layouts_are_tidy_and_stay_so)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autofree char *objects = random_layout(random);
    open_objects(objects);
    assert_tidy();
    assert_settled();
    for (int node = 0; node < NODES; node += 3) { /* of which no two are side by side */
        g_autofree char *id = g_strdup_printf("n%d", node);
        move(id, (Point){g_rand_double_range(random, -20, 20), g_rand_double_range(random, 0, 20)});
        assert_tidy();
    }
    assert_settled();
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("routing", &tests);
    tcase_add_checked_fixture(tests, NULL, close_drawing);
    tcase_add_test(tests, only_an_arrow_that_avoids_goes_round);
    tcase_add_test(tests, it_stays_put_until_something_comes_into_its_way);
    tcase_add_test(tests, slightly_misaligned_boxes_are_joined_straight);
    tcase_add_loop_test(tests, there_and_back_run_side_by_side, 0, 2);
    tcase_add_test(tests, it_passes_through_the_users_corners);
    tcase_add_test(tests, the_level_one_hops_while_they_cross);
    tcase_add_test(tests, a_crows_foot_has_a_straight_leg);
    tcase_add_test(tests, a_loop_takes_a_free_corner);
    tcase_add_test(tests, with_no_way_it_is_a_plain_elbow);
    tcase_add_loop_test(tests, random_layouts_are_tidy_and_stay_so, 0, 30);
    return made;
}
