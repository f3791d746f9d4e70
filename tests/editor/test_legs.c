/* The corners of an elbow that the user has placed: how they are made, and what they go with. */
#include "support/driver.h"
#include "support/merged.h"

#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "formats/export/export.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

#define BOXES                                                                                      \
    "{'id':'a','type':'rect','x':100,'y':100,'w':100,'h':60,'fill':'#ffffff'},"                    \
    "{'id':'b','type':'rect','x':400,'y':300,'w':100,'h':60,'fill':'#ffffff'},"
#define ELBOW(keys) "{'id':'link','type':'arrow','from':'a','to':'b','route':'elbow'" keys "}"
#define PLACED BOXES ELBOW(",'via':[[360,130],[360,330]]")

static void assert_via(const char *id, Point first, Point last) {
    g_autoptr(GArray) via = scene_via(app.editor->scene, index_of(app.editor->scene, id));
    ck_assert_ptr_nonnull(via);
    const Point *at = (const Point *)via->data;
    ck_assert_msg(point_distance(at[0], first) + point_distance(at[via->len - 1], last) < 0.01,
                  "from %g,%g to %g,%g", at[0].x, at[0].y, at[via->len - 1].x, at[via->len - 1].y);
}

START_TEST(corners_are_saved_where_they_are)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'arrow','avoid':true,'via':[[-40,7.5],[90,300]],'points':[[0,0],[100,0]]}");
    g_autofree char *text = saved_text(drawing);
    ASSERT_CONTAINS(text, "\"points\":[[0,0],[100,0]],\"avoid\":true,\"via\":[[-40,7.5],[90,300]]");
}

START_TEST(corners_stay_for_one_end_and_go_with_both)
{
    open_objects(PLACED);
    click_object("a");
    press_keys("Left");
    assert_via("link", (Point){360, 130}, (Point){360, 330});
    ASSERT_BOX("a", 99, 100, 100, 60);
    selection_toggle(app.editor, symbol_intern("b"));
    press_keys("Down Down");
    ASSERT_BOX("b", 400, 302, 100, 60);
    assert_via("link", (Point){360, 132}, (Point){360, 332});
}

START_TEST(corners_are_turned_flipped_and_stretched)
{
    open_objects(PLACED);
    press_keys("Ctrl+a");
    Scene *scene = app.editor->scene;
    g_autoptr(Indexes) all = selection_subtrees(app.editor);
    editor_begin(app.editor);
    transform_flip(scene, all, (Point){300, 0}, true);
    editor_commit(app.editor);
    assert_via("link", (Point){240, 130}, (Point){240, 330});
    editor_begin(app.editor);
    transform_stretch(scene, all, (Rect){0, 0, 1, 1}, (Rect){0, 0, 2, 1});
    editor_commit(app.editor);
    assert_via("link", (Point){480, 130}, (Point){480, 330});
    editor_begin(app.editor);
    transform_rotate(scene, all, (Point){0}, 90);
    editor_commit(app.editor);
    assert_via("link", (Point){-130, 480}, (Point){-330, 480});
}

START_TEST(corners_go_with_a_copy)
{
    open_objects(PLACED);
    press_keys("Ctrl+a Ctrl+d");
    const Scene *scene = app.editor->scene;
    const Point by = point_sub(rect_center(scene_node(scene, 3)->box), center_of("a"));
    assert_via(symbol_text(scene_node(scene, 5)->id), point_add((Point){360, 130}, by),
               point_add((Point){360, 330}, by));
}

static bool passes_through(const char *id, Point at) {
    g_auto(Path) line = scene_outline(app.editor->scene, index_of(app.editor->scene, id));
    return path_distance(&line, at) < 0.01;
}

static size_t point_count(const char *id) {
    return property_of(id, "points").points->count;
}

static void assert_joined(void) {
    ck_assert_str_eq(symbol_text(property_of("link", "from").id), "a");
    ck_assert_str_eq(symbol_text(property_of("link", "to").id), "b");
}

#define ZED(keys) BOXES ELBOW(",'points':[[205,130],[300,130],[300,330],[395,330]]" keys)

START_TEST(a_dragged_leg_stays_until_the_route_is_reset)
{
    open_objects(ZED(""));
    click_at((Point){300, 180});
    drag((Point){300, 230}, (Point){350, 240});
    assert_joined();
    assert_via("link", (Point){350, 130}, (Point){350, 330});
    ck_assert(passes_through("link", (Point){350, 230}));

    drag(center_of("a"), (Point){130, 210});
    assert_via("link", (Point){350, 210}, (Point){350, 330});
    ck_assert_uint_eq(point_count("link"), 4);

    click_at((Point){350, 250});
    click_control("property-reset-route");
    ck_assert_ptr_null(property_of("link", "via").points);
    ck_assert(!passes_through("link", (Point){350, 270}));
    press_keys("Ctrl+z");
    ck_assert(passes_through("link", (Point){350, 270}));
}

START_TEST(a_leg_is_taken_anywhere_and_moves_only_itself)
{
    open_objects(PLACED);
    drag((Point){360, 170}, (Point){320, 170});
    assert_joined();
    assert_via("link", (Point){320, 130}, (Point){320, 330});
    drag((Point){240, 130}, (Point){240, 145});
    assert_via("link", (Point){320, 145}, (Point){320, 330});
    ck_assert_uint_eq(point_count("link"), 4);
    drag((Point){240, 145}, (Point){240, 40});
    assert_joined();
    ck_assert(passes_through("link", (Point){150, 70}) && passes_through("link", (Point){240, 40}));
    ck_assert(passes_through("link", (Point){320, 200}));
}

START_TEST(a_straight_elbow_is_dragged_into_a_detour)
{
    open_objects("{'id':'link','type':'arrow','route':'elbow','points':[[100,100],[400,100]]}");
    click_at((Point){150, 100});
    drag((Point){250, 100}, (Point){250, 200});
    ck_assert(passes_through("link", (Point){250, 200}));
    ck_assert(passes_through("link", (Point){100, 100}) &&
              passes_through("link", (Point){400, 100}));
}

START_TEST(another_route_forgets_the_corners_and_has_no_switch)
{
    open_objects(PLACED);
    click_at((Point){360, 170});
    click_control("property-avoid");
    ck_assert(property_of("link", "avoid").flag);
    editor_begin(app.editor);
    object_set(scene_edit_object(app.editor->scene, 2), "route", (Value){.index = ROUTE_STRAIGHT});
    editor_commit(app.editor);
    move_to((Point){0, 0});
    ck_assert_ptr_null(property_of("link", "via").points);
    ck_assert(!has_control("property-avoid"));
}

START_TEST(bends_outlive_a_nudge_but_not_a_reset)
{
    open_objects(_i ? BOXES "{'id':'link','type':'arrow','from':'a','to':'b','route':'curved','"
                            "points':[[205,130],[450,130],[450,295]]}"
                    : BOXES "{'id':'link','type':'arrow','from':'a','to':'b','points':[[205,130],["
                            "450,130],[450,295]]}");
    click_object("a");
    press_keys("Down");
    ck_assert(passes_through("link", (Point){450, 130}));
    click_at((Point){450, 130});
    run_from_palette("reset-route");
    ck_assert_uint_eq(point_count("link"), 2);
}

START_TEST(only_new_arrows_avoid)
{
    open_objects(ZED(""));
    click_object("b");
    press_keys("Ctrl+Down Esc a");
    drag(center_of("b"), center_of("a"));
    const Scene *scene = app.editor->scene;
    size_t avoiding = 0;
    for (size_t i = 0; i < scene_count(scene); i++)
        avoiding += object_is_connector(scene_object(scene, i)) &&
                    connector_avoids(connector_of(scene_object(scene, i)));
    ck_assert_uint_eq(avoiding, 2);
    ck_assert(!property_of("link", "avoid").flag);
}

START_TEST(a_neighbour_leaves_room_for_a_label)
{
    open_objects(BOXES ELBOW(""));
    click_object("a");
    press_keys("Ctrl+Right");
    const Rect next = node_of(selected_id())->box;
    const double words =
        text_size("sends a request", &(TextStyle){.font = FONT_DEFAULT, .size = 14}).w;
    ck_assert_double_gt(next.x - 200, words + 30);
}

START_TEST(fixed_segments_come_from_excalidraw_and_go_back)
{
    g_autofree char *path = source_path("tests/cases/files/hand-placed-elbow.excalidraw");
    editor_set_drawing(app.editor, drawing_open(path, NULL), NULL);
    assert_via("r", (Point){380, 110}, (Point){380, 330});
    selection_set_one(app.editor, symbol_intern("a"));
    press_keys("Up");
    ck_assert(passes_through("r", (Point){380, 220}));
    g_autoptr(GBytes) file =
        export_drawing(app.editor->document.drawing, "a.excalidraw", &(ExportOptions){0}, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    ASSERT_CONTAINS(text, "\"fixedSegments\":[{\"index\":2,\"start\":[195,0],\"end\":[195,221]}]");
}

static Drawing *snapshot(void) {
    return reopened(app.editor->document.drawing);
}

/* One side moves a box and the other a leg, or the other box. */
START_TEST(corners_that_only_followed_give_way_in_a_merge)
{
    open_objects(PLACED);
    g_autoptr(Drawing) base = snapshot();
    click_object("a");
    press_keys("Down");
    g_autoptr(Drawing) ours = snapshot();
    open_objects(PLACED);
    if (_i == 0)
        drag((Point){360, 170}, (Point){320, 170});
    else
        drag(center_of("b"), (Point){450, 430});
    g_autoptr(Drawing) theirs = snapshot();
    g_auto(Result) result = merge_drawings(base, ours, theirs);
    ck_assert_str_eq(result.conflicts, "");
    editor_set_drawing(app.editor, reopened(result.drawing), NULL);
    ck_assert(passes_through("link", (Point){_i == 0 ? 320 : 360, 230}));
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *legs = suite_with_app("legs", &tests);
    tcase_add_test(tests, corners_are_saved_where_they_are);
    tcase_add_test(tests, corners_stay_for_one_end_and_go_with_both);
    tcase_add_test(tests, corners_are_turned_flipped_and_stretched);
    tcase_add_test(tests, corners_go_with_a_copy);
    tcase_add_test(tests, a_dragged_leg_stays_until_the_route_is_reset);
    tcase_add_test(tests, a_leg_is_taken_anywhere_and_moves_only_itself);
    tcase_add_test(tests, a_straight_elbow_is_dragged_into_a_detour);
    tcase_add_test(tests, another_route_forgets_the_corners_and_has_no_switch);
    tcase_add_loop_test(tests, bends_outlive_a_nudge_but_not_a_reset, 0, 2);
    tcase_add_test(tests, only_new_arrows_avoid);
    tcase_add_test(tests, a_neighbour_leaves_room_for_a_label);
    tcase_add_test(tests, fixed_segments_come_from_excalidraw_and_go_back);
    tcase_add_loop_test(tests, corners_that_only_followed_give_way_in_a_merge, 0, 2);
    return legs;
}
