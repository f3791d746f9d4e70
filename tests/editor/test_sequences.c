/* Sequence diagrams, as a user draws and restructures them. */
#include "object/sequenced.h"
#include "scene/connectors/connectors.h"
#include "scene/resolve.h"
#include "scene/sequence/sequence.h"
#include "scene/transaction.h"
#include "support/driver.h"
#include "ui/properties/summary.h"

/* The lines are at 60, 260 and 460, and the messages at 84, 124 and 164. */
#define LIFELINES                                                                                  \
    "{'id':'a','type':'lifeline','label':'A'},{'id':'b','type':'lifeline','x':200},"               \
    "{'id':'c','type':'lifeline','x':400}"
#define THREE                                                                                      \
    LIFELINES ",{'id':'m1','type':'arrow','from':'a','to':'b','label':'one'},"                     \
              "{'id':'m2','type':'arrow','from':'b','to':'c','label':'two'},"                      \
              "{'id':'m3','type':'arrow','from':'c','to':'a','label':'three'}"
#define FURNISHED                                                                                  \
    THREE ",{'id':'bar','type':'activation','x':250,'y':80,'h':90},"                               \
          "{'id':'box','type':'fragment','x':220,'y':100,'w':280,'h':40},"                         \
          "{'id':'note','type':'note','x':480,'y':170,'w':100,'h':40}"

static void assert_message(const char *id, double from, double to, double y) {
    ck_assert(is_message(app.editor->scene, index_of(app.editor->scene, id)));
    ASSERT_BOX(id, MIN(from, to), y, fabs(to - from), 0);
}

static void assert_heights(double first, double second, double third) {
    ck_assert_double_eq(node_of("m1")->y, first);
    ck_assert_double_eq(node_of("m2")->y, second);
    ck_assert_double_eq(node_of("m3")->y, third);
}

static void assert_settled(Drawing *drawing) {
    g_autofree char *before = saved_text(drawing);
    for (size_t i = 0; i < scene_count(drawing->scene); i++)
        if (sequenced_owner(scene_object(drawing->scene, i)) ||
            sequenced_part(scene_object(drawing->scene, i)) == PART_LIFELINE)
            scene_invalidate(drawing->scene, i);
    scene_resolve(drawing->scene);
    g_autofree char *after = saved_text(drawing);
    ck_assert_str_eq(before, after);
}

static void draw_message(Point from, Point to) {
    press_keys("Esc a");
    drag(from, to);
}

static void pick_tool(const char *title) {
    press_keys("Ctrl+k");
    type_text(title);
    press_keys("Enter");
}

/* With no snapping, so that it goes just where it is put. */
static void open_diagram(const char *objects) {
    open_objects(objects);
    app.editor->settings.snap = false;
}

START_TEST(a_bare_file_opens_in_order)
{
    g_autoptr(GString) objects =
        g_string_new("{'id':'a','type':'lifeline'},{'id':'b','type':'lifeline'}");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(objects, ",{'type':'arrow','from':'%c','to':'%c','label':'call'}",
                               'a' + i % 2, 'b' - i % 2);
    g_autoptr(Drawing) drawing = parse_objects(objects->str);
    for (size_t i = 0; i < 1000; i++)
        ck_assert(rect_equal(scene_node(drawing->scene, i + 2)->box,
                             (Rect){61, 84 + 40 * (double)i, 158, 0}));
    ck_assert_double_eq(scene_node(drawing->scene, 1)->h, 84 + 40 * 999 + 32);
    assert_settled(drawing);
}
END_TEST

START_TEST(a_careless_message_is_level_and_pushes_the_rest)
{
    open_diagram(THREE ",{'id':'x','type':'lifeline','x':560},{'id':'other','type':'arrow',"
                       "'from':'x','to':'x','points':[[621,130],[621,154]]}");
    draw_message((Point){85, 100}, (Point){430, 150});
    assert_message(selected_id(), 61, 459, 124);
    assert_heights(84, 164, 204);
    ASSERT_BOX("other", 621, 130, 36, 24);
    draw_message((Point){250, 260}, (Point){70, 240});
    assert_message(selected_id(), 259, 61, 260);
    ASSERT_BOX("c", 400, 0, 120, 292);
    ASSERT_BOX("x", 560, 0, 120, 240);
    press_keys("Ctrl+z Ctrl+z");
    assert_heights(84, 124, 164);
}
END_TEST

START_TEST(dragging_a_message_reorders_it_and_leaves_no_hole)
{
    open_diagram(THREE);
    drag((Point){100, 84}, (Point){130, 140});
    assert_heights(124, 84, 164);
    assert_message("m1", 61, 259, 124);
    drag((Point){120, 164}, (Point){120, 60});
    assert_heights(164, 124, 84);
}
END_TEST

START_TEST(a_label_of_several_lines_makes_room)
{
    open_diagram(THREE);
    click_at((Point){300, 124});
    press_keys("Enter");
    type_text("a label that is much wider than the gap");
    press_keys("Shift+Enter");
    type_text("more");
    press_keys("Esc");
    ck_assert_double_gt(node_of("m2")->y, 134);
    ck_assert_double_eq(node_of("m3")->y, node_of("m2")->y + 40);
    ck_assert_double_gt(node_of("c")->x, 450);
}
END_TEST

START_TEST(parts_follow_an_actor_and_stretch_for_a_message)
{
    open_diagram(FURNISHED);
    const Rect bar = node_of("bar")->box, box = node_of("box")->box, note = node_of("note")->box;
    const double second = node_of("m2")->y;
    assert_message("m1", 61, 253, 84);
    drag((Point){460, 20}, (Point){510, 45});
    ck_assert_double_eq(node_of("c")->y, 0);
    assert_message("m2", 267, 509, second);
    draw_message((Point){510, second + 5}, (Point){260, second});
    ASSERT_BOX("bar", bar.x, bar.y, bar.w, bar.h + 40);
    ASSERT_BOX("box", box.x, box.y, box.w + 50, box.h + 40);
    ASSERT_BOX("note", note.x + 50, note.y + 40, note.w, note.h);
}
END_TEST

START_TEST(activations_nest_and_let_go)
{
    open_diagram(THREE ",{'id':'outer','type':'activation','x':240,'y':84,'h':120},"
                       "{'id':'inner','type':'activation','x':240,'y':120,'h':60}");
    ASSERT_BOX("inner", 260, 124, 12, 56);
    assert_message("m2", 273, 459, 124);
    click_at((Point){268, 145});
    press_keys("Delete");
    assert_message("m2", 267, 459, 124);
    click_at((Point){260, 20});
    press_keys("Delete");
    ck_assert_uint_eq(property_of("outer", "owner").id, 0);
}
END_TEST

START_TEST(new_parts_find_their_places)
{
    open_diagram(THREE);
    pick_tool("Activation");
    drag((Point){240, 90}, (Point){290, 130});
    ASSERT_BOX(selected_id(), 254, 84, 12, 40);
    pick_tool("Lifeline");
    click_at((Point){640, 20});
    ASSERT_BOX(selected_id(), 580, 0, 120, 240);
    ASSERT_BOX("a", 0, 0, 120, 240);
}
END_TEST

START_TEST(a_moved_copy_leaves_the_original_alone)
{
    open_diagram(FURNISHED);
    const Rect bar = node_of("bar")->box, note = node_of("note")->box, last = node_of("m3")->box;
    press_keys("Ctrl+a Ctrl+d Shift+Down Shift+Right");
    ck_assert(rect_equal(node_of("bar")->box, bar) && rect_equal(node_of("note")->box, note) &&
              rect_equal(node_of("m3")->box, last));
}
END_TEST

START_TEST(a_duplicate_is_the_next_message)
{
    open_diagram(THREE);
    click_at((Point){100, 84});
    press_keys("Ctrl+d");
    assert_message(selected_id(), 61, 259, 124);
    assert_heights(84, 164, 204);
}
END_TEST

START_TEST(only_an_arrow_that_is_no_message_offers_routes)
{
    open_diagram(THREE ",{'id':'free','type':'arrow','points':[[0,400],[200,400]]}");
    Summary summary = {0};
    click_at((Point){100, 84});
    summary_update(&summary, app.editor);
    ck_assert(summary_find(&summary, "dash") && !summary_find(&summary, "route"));
    click_at((Point){50, 400});
    summary_update(&summary, app.editor);
    ck_assert_ptr_nonnull(summary_find(&summary, "route"));
    summary_finish(&summary);
}
END_TEST

START_TEST(a_divider_spans_its_fragment_and_goes_with_it)
{
    open_diagram("{'id':'box','type':'fragment','x':100,'y':100},"
                 "{'id':'else','type':'divider','x':100,'y':300,'label':'[else]'}");
    drag((Point){200, 300}, (Point){220, 160});
    drag((Point){300, 100}, (Point){330, 120});
    ASSERT_BOX("else", 130, 180, 280, node_of("else")->h);
}
END_TEST

START_TEST(resolving_again_changes_nothing)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) drawing =
        parse_objects(FURNISHED ",{'type':'arrow','from':'b','to':'b','label':'self'},"
                                "{'type':'divider','x':240,'y':130}");
    for (int step = 0; step < 40; step++) {
        Scene *scene = drawing->scene;
        scene_begin(scene);
        Node *node =
            scene_edit_node(scene, (size_t)g_rand_int_range(random, 0, (int)scene_count(scene)));
        node->x += g_rand_int_range(random, -80, 80);
        node->y += g_rand_int_range(random, -55, 55);
        scene_resolve(scene);
        Transaction *changes = scene_commit(scene);
        g_clear_pointer(&changes, transaction_free);
        assert_settled(drawing);
    }
}
END_TEST

START_TEST(deleting_a_message_closes_its_room)
{
    open_diagram(THREE ",{'id':'bar','type':'activation','x':454,'y':124,'h':40}");
    click_at((Point){100, 84});
    press_keys("Delete");
    assert_message("m2", 261, 453, 84);
    assert_message("m3", 453, 61, 124);
    ASSERT_BOX("bar", 454, 84, 12, 40);
    ASSERT_BOX("a", 0, 0, 120, 200);
    press_keys("Ctrl+z");
    assert_heights(84, 124, 164);
}
END_TEST

START_TEST(an_answer_is_dashed_and_a_call_is_not)
{
    open_diagram(THREE);
    draw_message((Point){260, 204}, (Point){60, 204});
    ck_assert_int_eq(property_of(selected_id(), "dash").index, DASH_DASHED);
    draw_message((Point){60, 244}, (Point){260, 244});
    ck_assert_int_eq(property_of(selected_id(), "dash").index, DASH_SOLID);
    draw_message((Point){260, 284}, (Point){60, 284});
    ck_assert_int_eq(property_of(selected_id(), "dash").index, DASH_DASHED);
    draw_message((Point){460, 70}, (Point){260, 70}); /* before any call */
    ck_assert_int_eq(property_of(selected_id(), "dash").index, DASH_SOLID);
}
END_TEST

START_TEST(an_activation_is_trimmed_to_its_messages)
{
    open_diagram(THREE);
    pick_tool("Activation");
    click_at((Point){460, 144});
    ASSERT_BOX(selected_id(), 454, 124, 12, 40);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("sequences", &tests);
    tcase_add_test(tests, a_bare_file_opens_in_order);
    tcase_add_test(tests, a_careless_message_is_level_and_pushes_the_rest);
    tcase_add_test(tests, dragging_a_message_reorders_it_and_leaves_no_hole);
    tcase_add_test(tests, a_label_of_several_lines_makes_room);
    tcase_add_test(tests, parts_follow_an_actor_and_stretch_for_a_message);
    tcase_add_test(tests, activations_nest_and_let_go);
    tcase_add_test(tests, new_parts_find_their_places);
    tcase_add_test(tests, a_moved_copy_leaves_the_original_alone);
    tcase_add_test(tests, a_duplicate_is_the_next_message);
    tcase_add_test(tests, only_an_arrow_that_is_no_message_offers_routes);
    tcase_add_test(tests, a_divider_spans_its_fragment_and_goes_with_it);
    tcase_add_test(tests, deleting_a_message_closes_its_room);
    tcase_add_test(tests, an_answer_is_dashed_and_a_call_is_not);
    tcase_add_test(tests, an_activation_is_trimmed_to_its_messages);
    tcase_add_loop_test(tests, resolving_again_changes_nothing, 0, 10);
    return result;
}
