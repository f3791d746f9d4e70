/* Stacks and pins, as files state them and as a user changes them. */
#include "support/driver.h"

#define BOX(id, more)                                                                              \
    "{'id':'" id "','type':'rect','parent':'s','fill':'#fff','w':60,'h':40" more "}"
#define STACK(keys)                                                                                \
    "{'id':'s','type':'stack','x':0,'y':0," keys "}," BOX("a", "") "," BOX("b", "") "," BOX("c", "")
#define FORM                                                                                       \
    "{'id':'s','type':'frame','w':600,'h':500,'direction':'down','gap':10,'padding':20}," BOX(     \
        "a", ",'size_x':'fill'") "," BOX("b", "") "," BOX("c", "")

static const struct {
    const char *objects;
    Rect stack, last;
} layouts[] = {
    {STACK("'gap':8,'padding':16"), {0, 0, 92, 168}, {16, 112, 60, 40}},
    {STACK("'direction':'right','gap':5"), {0, 0, 190, 40}, {130, 0, 60, 40}},
    {STACK("'w':200,'h':300,'align':'center'"), {0, 0, 200, 300}, {70, 80, 60, 40}},
    {STACK("'w':200,'h':300,'align':'end','justify':'end'"), {0, 0, 200, 300}, {140, 260, 60, 40}},
    {STACK("'w':200,'h':300,'align':'stretch','justify':'apart','padding':10"),
     {0, 0, 200, 300},
     {10, 250, 180, 40}},
    {STACK("'w':150,'size_y':'hug','direction':'right','wrap':true,'gap':10"),
     {0, 0, 150, 90},
     {0, 50, 60, 40}},
    {STACK("'padding':4,'side_padding':20"), {0, 0, 100, 128}, {20, 84, 60, 40}},
    {"{'id':'s','type':'stack','w':300,'h':40,'direction':'right'}," BOX(
         "a", ",'size_x':'fill'") "," BOX("b", "") "," BOX("c", ",'size_x':'fill'"),
     {0, 0, 300, 40},
     {180, 0, 120, 40}},
    {"{'id':'s','type':'stack','gap':8}," BOX("a", "") "," BOX("b", ",'hidden':true") "," BOX("c",
                                                                                              ""),
     {0, 0, 60, 88},
     {0, 48, 60, 40}},
};

START_TEST(places_that_a_file_leaves_out_are_worked_out)
{
    open_objects(layouts[_i].objects);
    assert_box("s", layouts[_i].stack);
    assert_box("c", layouts[_i].last);
}
END_TEST

START_TEST(one_key_guesses_a_stack_and_moves_nothing)
{
    open_objects("{'id':'b','type':'rect','x':112,'y':20,'w':60,'h':40},{'id':'a','type':'rect','x'"
                 ":40,'y':20,'w':60,'h':40},"
                 "{'id':'c','type':'rect','x':184,'y':20,'w':60,'h':40}");
    press_keys("Ctrl+a Shift+a");
    const char *stack = selected_id();
    ck_assert_int_eq(property_of(stack, "direction").index, FLOW_RIGHT);
    ck_assert_double_eq(property_of(stack, "gap").number, 12);
    ASSERT_BOX("a", 40, 20, 60, 40);
    ASSERT_BOX("c", 184, 20, 60, 40);
    fill_control("property-gap", "20");
    ASSERT_BOX("c", 200, 20, 60, 40);
    press_keys("Ctrl+z Ctrl+z");
    ck_assert_uint_eq(object_count(), 3);
}
END_TEST

START_TEST(dragging_reorders_and_one_undo_takes_it_back)
{
    open_objects(FORM);
    drag(center_of("c"), (Point){50, 25});
    ASSERT_BOX("c", 20, 20, 60, 40);
    ASSERT_BOX("a", 20, 70, 560, 40);
    press_keys("Ctrl+z");
    ASSERT_BOX("c", 20, 120, 60, 40);
}
END_TEST

START_TEST(what_leaves_a_stack_closes_its_gap)
{
    open_objects(FORM);
    drag(center_of("b"), (Point){50, 540});
    ck_assert_str_eq(parent_of("b"), "");
    ASSERT_BOX("c", 20, 70, 60, 40);
    click_object("a");
    press_keys("Delete");
    ASSERT_BOX("c", 20, 20, 60, 40);
}
END_TEST

START_TEST(arrow_keys_and_duplicates_keep_to_the_order)
{
    open_objects(FORM);
    click_object("b");
    press_keys("Down");
    ASSERT_BOX("c", 20, 70, 60, 40);
    press_keys("Up Ctrl+d");
    ASSERT_BOX(selected_id(), 20, 120, 60, 40);
    ASSERT_BOX("c", 20, 170, 60, 40);
}
END_TEST

START_TEST(choosing_phone_reflows_the_screen)
{
    open_objects(FORM);
    select_only("s");
    click_control("property-standard-size-0");
    ck_assert_double_lt(node_of("s")->w, 450);
    ASSERT_BOX("a", 20, 20, node_of("s")->w - 40, 40);
    press_keys("Ctrl+z");
    ASSERT_BOX("a", 20, 20, 560, 40);
}
END_TEST

START_TEST(the_panel_sets_sizing_and_offers_no_position_in_a_stack)
{
    open_objects(FORM);
    click_object("b");
    ck_assert(!has_control("property-x") && !has_control("property-pin_x"));
    choose_in_control("property-size_x", "Fill");
    ASSERT_BOX("b", 20, 70, 560, 40);
    click_control("property-floats");
    ASSERT_BOX("c", 20, 70, 60, 40);
    ck_assert(has_control("property-x") && has_control("property-pin_x"));
}
END_TEST

START_TEST(outside_a_stack_a_child_keeps_to_an_edge_or_stretches)
{
    open_objects("{'id':'s','type':'frame','x':100,'y':50,'w':400,'h':300}," BOX(
        "a", ",'x':420,'y':70") "," BOX("b", ",'x':120,'y':170"));
    click_object("a");
    choose_in_control("property-pin_x", "Right");
    click_object("b");
    choose_in_control("property-pin_x", "Both");
    select_only("s");
    fill_control("property-w", "500");
    ASSERT_BOX("a", 520, 70, 60, 40);
    ASSERT_BOX("b", 120, 170, 160, 40);
}
END_TEST

START_TEST(positions_are_relative_to_the_frame_in_the_panel_and_in_a_paste)
{
    open_objects("{'id':'s','type':'frame','x':100,'y':50,'w':200,'h':200}," BOX(
        "a", ",'x':120,'y':70") ",{'id':'other','type':'frame','x':350,'y':200,'w':200,'h':200}");
    click_object("a");
    fill_control("property-x", "30");
    ASSERT_BOX("a", 130, 70, 60, 40);
    press_keys("Ctrl+c");
    select_only("other");
    press_keys("Ctrl+v");
    ASSERT_BOX(selected_id(), 380, 220, 60, 40);
    ck_assert_str_eq(parent_of(selected_id()), "other");
}
END_TEST

START_TEST(showing_and_hiding_reflow_a_prototype)
{
    play_objects(STACK("'gap':10") ",{'id':'go','type':'button','x':200,'on_click':[{'do':'toggle',"
                                   "'target':'a'}]}");
    click_object("go");
    ASSERT_BOX("c", 0, 50, 60, 40);
    press_keys("F5");
    ASSERT_BOX("c", 0, 100, 60, 40);
}
END_TEST

START_TEST(a_widget_that_is_drawn_too_small_takes_the_room_that_it_needs)
{
    open_objects("{'id':'f','type':'frame','x':0,'y':0,'w':400,'h':400,'direction':'down'}");
    press_keys("Ctrl+k");
    type_text("Radio group");
    press_keys("Enter");
    drag((Point){20, 100}, (Point){200, 120});
    ck_assert_str_eq(parent_of(selected_id()), "f");
    ck_assert_double_eq(node_of(selected_id())->h, 72);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("stacks", &tests);
    tcase_add_loop_test(tests, places_that_a_file_leaves_out_are_worked_out, 0,
                        G_N_ELEMENTS(layouts));
    tcase_add_test(tests, one_key_guesses_a_stack_and_moves_nothing);
    tcase_add_test(tests, dragging_reorders_and_one_undo_takes_it_back);
    tcase_add_test(tests, what_leaves_a_stack_closes_its_gap);
    tcase_add_test(tests, arrow_keys_and_duplicates_keep_to_the_order);
    tcase_add_test(tests, choosing_phone_reflows_the_screen);
    tcase_add_test(tests, the_panel_sets_sizing_and_offers_no_position_in_a_stack);
    tcase_add_test(tests, outside_a_stack_a_child_keeps_to_an_edge_or_stretches);
    tcase_add_test(tests, positions_are_relative_to_the_frame_in_the_panel_and_in_a_paste);
    tcase_add_test(tests, showing_and_hiding_reflow_a_prototype);
    tcase_add_test(tests, a_widget_that_is_drawn_too_small_takes_the_room_that_it_needs);
    return result;
}
