/* The ends of arrows: ports, what a drop attaches to, growing a diagram, splitting and parents. */
#include "support/driver.h"

#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

#define BOX(id, x, y)                                                                              \
    "{'id':'" id "','type':'rect','x':" #x ",'y':" #y ",'w':100,'h':80,'label':'" id               \
    "','fill':'#eeeeee'}"
#define A BOX("a", 0, 0)
#define B BOX("b", 400, 0)
#define C BOX("c", 200, 250)
#define LINK(keys) "{'id':'link','type':'arrow','from':'a','to':'b'" keys "}"
#define FRAME(id, x) "{'id':'" id "','type':'frame','x':" #x ",'y':-40,'w':280,'h':300}"
#define IN(frame, id, x)                                                                           \
    "{'id':'" id "','type':'rect','parent':'" frame "','x':" #x                                    \
    ",'y':0,'w':100,'h':80,'fill':'#eeeeee'}"

/* The select tool's dot, to the right of A. */
static const Point DOT = {115, 40};

static const char *end_of(const char *arrow, const char *key) {
    return symbol_text(property_of(arrow, key).id);
}

static Point tip_of(const char *arrow, ConnectorEnd end) {
    g_autoptr(GArray) points = scene_points(app.editor->scene, index_of(app.editor->scene, arrow));
    return g_array_index(points, Point, end == END_TO ? points->len - 1 : 0);
}

#define ASSERT_TIP(arrow, end, at_x, at_y)                                                         \
    do {                                                                                           \
        const Point tip = tip_of(arrow, end);                                                      \
        ck_assert_msg(point_distance(tip, (Point){at_x, at_y}) < 0.6, "at %g, %g", tip.x, tip.y);  \
    } while (0)

static const char *draw_arrow(Point from, Point to) {
    press_keys("a");
    drag(from, to);
    return selected_id();
}

static const char *last_id(void) {
    return symbol_text(scene_node(app.editor->scene, object_count() - 1)->id);
}

START_TEST(a_side_is_on_the_outline_and_a_lost_port_floats)
{
    open_objects(
        A ",{'id':'b','type':'diamond','x':400,'y':0,'w':100,'h':80,'angle':90,'radius':0}," LINK(
            ",'from_port':'gone','to_port':'left'"));
    ASSERT_TIP("link", END_TO, 450, -15);
    ck_assert_double_eq_tol(tip_of("link", END_FROM).x, 105, 0.5);
}
END_TEST

START_TEST(an_end_keeps_to_a_port_and_floats_in_the_body)
{
    open_objects(A "," B);
    const char *arrow = draw_arrow((Point){53, 76}, (Point){425, 22});
    ck_assert_str_eq(property_of(arrow, "from_port").text, "bottom");
    ck_assert_str_eq(property_of(arrow, "to_port").text, "");
    ck_assert_double_eq(property_of(arrow, "to_x").number, 0.5);
    ck_assert_double_eq(property_of(arrow, "to_y").number, 0.5);
    ASSERT_TIP(arrow, END_FROM, 50, 85);
    press_keys("Ctrl+a Shift+v");
    ck_assert_str_eq(property_of(arrow, "from_port").text, "top");
}
END_TEST

START_TEST(dots_show_only_near_the_pointer_and_leave_the_handles_alone)
{
    open_objects(A);
    move_to((Point){300, 300});
    const Color paper = window_pixel(DOT);
    move_to((Point){50, 40});
    ck_assert_uint_ne(window_pixel(DOT), paper);
    click_object("a");
    drag((Point){104, 40}, (Point){154, 40});
    ASSERT_BOX("a", 0, 0, 150, 80);
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(a_drag_from_a_port_joins_what_it_is_dropped_on)
{
    open_objects(A "," B);
    drag(DOT, center_of("b"));
    ck_assert_uint_eq(object_count(), 3);
    ck_assert_str_eq(end_of(selected_id(), "to"), "b");
    ck_assert_str_eq(property_of(selected_id(), "from_port").text, "right");
}
END_TEST

START_TEST(a_port_makes_the_next_node_in_one_step)
{
    open_objects(A);
    if (_i == 0)
        click_at(DOT);
    else
        drag(DOT, (Point){240, 52});
    type_text("Next");
    press_keys("Esc");
    const char *next = selected_id();
    ASSERT_BOX(next, 240, 0, 100, 80);
    ck_assert_str_eq(property_of(next, "label").text, "Next");
    ck_assert_uint_eq(property_of(next, "fill").color, property_of("a", "fill").color);
    ck_assert_str_eq(end_of(last_id(), "to"), next);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(ends_stay_where_they_are_put_on_lines_and_tables)
{
    open_objects("{'id':'a','type':'line','points':[[0,0],[0,400]]},"
                 "{'id':'b','type':'line','points':[[200,0],[200,400]]},"
                 "{'id':'t','type':'table','x':400,'y':0,'w':150,'h':400}");
    const char *arrow = draw_arrow((Point){2, 163}, (Point){198, 163});
    ASSERT_TIP(arrow, END_FROM, 5, 163);
    ASSERT_TIP(arrow, END_TO, 195, 163);
    press_keys("Esc");
    arrow = draw_arrow((Point){300, 240}, (Point){430, 240});
    ASSERT_TIP(arrow, END_TO, 395, 240);
}
END_TEST

START_TEST(an_arrow_follows_another_but_never_in_a_ring)
{
    open_objects(A "," B "," C "," LINK(""));
    const char *branch = draw_arrow(center_of("c"), (Point){250, 41});
    ck_assert_str_eq(end_of(branch, "to"), "link");
    click_object("b");
    app.held = MOD_SHIFT;
    drag(center_of("b"), (Point){450, 140});
    app.held = 0;
    g_auto(Path) line = scene_outline(app.editor->scene, index_of(app.editor->scene, "link"));
    ck_assert_double_lt(point_distance(tip_of(branch, END_TO), path_point_at(&line, 0.5)), 5.1);
    selection_set_one(app.editor, symbol_intern("link"));
    drag(tip_of("link", END_TO), point_mix(tip_of(branch, END_FROM), tip_of(branch, END_TO), 0.5));
    ck_assert_uint_eq(property_of("link", "to").id, 0);
}
END_TEST

START_TEST(a_ring_in_a_file_opens)
{
    open_objects(A ",{'id':'x','type':'arrow','from':'a','to':'y'},{'id':'y','type':'arrow','from':"
                   "'a','to':'x'}");
    drag(center_of("a"), (Point){200, 200});
    ck_assert_double_eq_tol(center_of("a").x, 200, 10);
    ck_assert(isfinite(tip_of("x", END_TO).x));
}
END_TEST

START_TEST(icons_are_joined_whole_and_plainly)
{
    open_objects("{'id':'i','type':'image','x':0,'y':0,'w':64,'h':64},{'id':'g','type':'group'},"
                 "{'id':'m','type':'rect','parent':'g','x':300,'y':0,'w':80,'h':80},"
                 "{'id':'n','type':'ellipse','parent':'g','x':320,'y':20,'w':40,'h':40}");
    const char *arrow = draw_arrow((Point){32, 32}, (Point){340, 40});
    ck_assert_str_eq(end_of(arrow, "from"), "i");
    ck_assert_str_eq(end_of(arrow, "to"), "g");
    ck_assert_uint_eq(property_of(arrow, "stroke").color, property_of("m", "stroke").color);
}
END_TEST

START_TEST(a_lone_node_splits_the_arrow_that_it_is_dropped_on)
{
    open_objects(A "," B "," C "," LINK(",'label':'yes','end_head':'triangle','stroke':'#ff0000'"));
    press_at(center_of("c"));
    move_to((Point){250, 200});
    move_to((Point){250, 58});
    ck_assert_str_eq(end_of("link", "to"), "c");
    move_to((Point){250, 200});
    ck_assert_str_eq(end_of("link", "to"), "b");
    move_to((Point){250, 58});
    release_at((Point){250, 58});
    const char *onward = last_id();
    ck_assert_double_eq_tol(center_of("c").y, 40, 0.01);
    ck_assert_str_eq(end_of(onward, "from"), "c");
    ck_assert_str_eq(end_of(onward, "to"), "b");
    ck_assert_str_eq(property_of("link", "label").text, "yes");
    ck_assert_str_eq(property_of(onward, "label").text, "");
    ck_assert_uint_eq(property_of(onward, "stroke").color, 0xff0000ff);
    ck_assert_int_eq(property_of(onward, "end_head").index, property_of("link", "end_head").index);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 4);
    ck_assert_str_eq(end_of("link", "to"), "b");
    press_keys("Esc o");
    click_at((Point){250, 45});
    ck_assert_str_eq(end_of("link", "to"), selected_id());
}
END_TEST

START_TEST(ordinary_moves_split_nothing)
{
    open_objects(A "," B "," C
                   "," BOX("d", 120, 10) "," LINK("") ",{'type':'arrow','from':'c','to':'b'}");
    drag((Point){170, 80}, (Point){180, 75});
    drag(center_of("c"), (Point){300, 40});
    ck_assert_double_eq_tol(center_of("c").y, 40, 10);
    ck_assert_uint_eq(object_count(), 6);
}
END_TEST

START_TEST(an_arrow_belongs_to_what_holds_both_its_ends)
{
    open_objects(FRAME("f", -20) "," IN("f", "a", 0) "," LINK(
        ",'parent':'f','points':[[105,40],[395,40]]") "," FRAME("g", 300) "," IN("g", "b", 400));
    ck_assert_uint_eq(node_of("link")->parent, 0);
    ck_assert_str_eq(last_id(), "link"); /* or the second frame would cover it */
    drag(center_of("b"), (Point){190, 190});
    ck_assert_str_eq(symbol_text(node_of("link")->parent), "f");
    press_keys("Ctrl+z Esc");
    ck_assert_uint_eq(node_of("link")->parent, 0);
    ck_assert_uint_eq(node_of(draw_arrow(center_of("a"), (Point){100, 350}))->parent, 0);
    ck_assert_uint_eq(node_of(draw_arrow((Point){20, 200}, (Point){20, 350}))->parent, 0);
    ck_assert_str_eq(symbol_text(node_of(draw_arrow(center_of("a"), (Point){200, 150}))->parent),
                     "f");
}
END_TEST

START_TEST(an_arrow_in_a_hidden_frame_stays_hidden)
{
    open_objects("{'id':'f','type':'frame','hidden':true,'w':200,'h':200}," IN(
        "f", "a", 0) "," LINK(",'parent':'f'") "," B);
    ck_assert(!scene_is_shown(app.editor->scene, index_of(app.editor->scene, "link")));
}
END_TEST

START_TEST(an_arrow_ends_at_what_is_seen_of_a_clipped_shape)
{
    open_objects(FRAME("f", -20) "," IN("f", "a", 220) "," B);
    ASSERT_TIP(draw_arrow(center_of("b"), (Point){240, 40}), END_TO, 265, 40);
}
END_TEST

static bool offers_link(const char *id) {
    click_object(id);
    const Handles handles = handles_of_selection(app.editor);
    return handles.at[handles.count - 1].kind == HANDLE_LINK;
}

START_TEST(only_a_prototype_has_link_handles)
{
    open_objects(FRAME("f", -20) "," IN("f", "a", 0));
    ck_assert(!offers_link("a"));
    open_objects(FRAME("f", -20) "," IN("f", "a", 0) "," B "," C "," LINK(
        "") ",{'id':'ok','type':'button','x':400,'y':300}");
    ck_assert(!offers_link("a"));
    ck_assert(offers_link("c"));
    ck_assert(offers_link("ok"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_app("ends", &tests);
    tcase_add_test(tests, a_side_is_on_the_outline_and_a_lost_port_floats);
    tcase_add_test(tests, an_end_keeps_to_a_port_and_floats_in_the_body);
    tcase_add_test(tests, dots_show_only_near_the_pointer_and_leave_the_handles_alone);
    tcase_add_test(tests, a_drag_from_a_port_joins_what_it_is_dropped_on);
    tcase_add_loop_test(tests, a_port_makes_the_next_node_in_one_step, 0, 2);
    tcase_add_test(tests, ends_stay_where_they_are_put_on_lines_and_tables);
    tcase_add_test(tests, an_arrow_follows_another_but_never_in_a_ring);
    tcase_add_test(tests, a_ring_in_a_file_opens);
    tcase_add_test(tests, icons_are_joined_whole_and_plainly);
    tcase_add_test(tests, a_lone_node_splits_the_arrow_that_it_is_dropped_on);
    tcase_add_test(tests, ordinary_moves_split_nothing);
    tcase_add_test(tests, an_arrow_belongs_to_what_holds_both_its_ends);
    tcase_add_test(tests, an_arrow_in_a_hidden_frame_stays_hidden);
    tcase_add_test(tests, an_arrow_ends_at_what_is_seen_of_a_clipped_shape);
    tcase_add_test(tests, only_a_prototype_has_link_handles);
    return all;
}
