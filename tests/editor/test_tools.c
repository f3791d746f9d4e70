/* The tools beyond selecting, snapping, and the context menu. */
#include "support/driver.h"

#include "editor/edits/style.h"
#include "editor/files/document.h"

#define PAIR                                                                                       \
    "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':80,'fill':'#f00','label':'A'},"               \
    "{'id':'b','type':'rect','x':150,'y':0,'w':100,'h':80,'fill':'#00f'}"
#define LOOSE "{'id':'c','type':'rect','x':400,'y':300,'w':60,'h':30,'fill':'#0f0'}"

static void right_click(Point at) {
    move_to(at);
    send_event((InputEvent){INPUT_PRESS, .button = BUTTON_RIGHT, .clicks = 1});
    send_event((InputEvent){INPUT_RELEASE, .button = BUTTON_RIGHT, .clicks = 1});
}

/* Drags "c" so that its corner would be at the point, and keeps hold of it. */
static void carry_to(Point corner) {
    press_at(center_of("c"));
    move_to(point_add(corner, (Point){30, 15}));
}

START_TEST(the_eraser_takes_what_it_crosses_in_one_step)
{
    open_objects("{'id':'i','type':'image','x':-20,'y':-20,'w':600,'h':200}," PAIR "," LOOSE);
    press_keys("e");
    press_at((Point){-10, 40});
    move_to((Point){300, 40});
    ck_assert_double_lt(node_of("b")->opacity, 1);
    release_at((Point){300, 40});
    ck_assert_uint_eq(object_count(), 2);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 4);
    ck_assert_double_eq(node_of("b")->opacity, 1);
}
END_TEST

START_TEST(the_laser_fades_and_leaves_nothing)
{
    open_objects(LOOSE);
    press_keys("k");
    drag((Point){100, 100}, (Point){200, 100});
    ck_assert_uint_ne(window_pixel((Point){150, 100}), COLOR_WHITE);
    pass_time(2000);
    ck_assert_uint_eq(window_pixel((Point){150, 100}), COLOR_WHITE);
    ck_assert_int_eq(shell_next_tick(app.shell), TIME_NEVER);
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(a_kept_tool_adds_again)
{
    open_objects("");
    press_keys("q r");
    click_at((Point){100, 100});
    click_at((Point){300, 100});
    ck_assert_uint_eq(object_count(), 2);
    press_keys("q");
    click_at((Point){300, 300});
    ASSERT_BOX(selected_id(), 220, 260, 160, 80);
}
END_TEST

START_TEST(a_note_and_a_double_click_start_typing)
{
    open_objects("");
    press_keys("n");
    click_at((Point){100, 100});
    type_text("To do");
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "label").text, "To do");
    double_click_at((Point){400, 400});
    type_text("Free");
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "Free");
}
END_TEST

START_TEST(objects_snap_only_when_asked)
{
    open_objects(PAIR "," LOOSE);
    carry_to((Point){153, 200});
    ASSERT_BOX("c", 153, 200, 60, 30);
    app.held = MOD_CTRL;
    send_event((InputEvent){INPUT_KEY, .key = KEY_MODIFIER});
    ASSERT_BOX("c", 150, 200, 60, 30);
    ck_assert_uint_eq(window_pixel((Point){150, 140}), 0xf03e3eff);
}
END_TEST

static const Point snaps[][2] = {
    {{173, 200}, {170, 200}}, /* centre to centre */
    {{247, 200}, {250, 200}}, /* edge to edge */
    {{304, 18}, {300, 18}},   /* the gap that a and b have */
    {{330, 48}, {330, 50}},   /* bottom to bottom */
};

START_TEST(edges_centres_and_gaps_attract)
{
    open_objects(PAIR "," LOOSE);
    press_keys("Alt+s");
    carry_to(snaps[_i][0]);
    ASSERT_BOX("c", snaps[_i][1].x, snaps[_i][1].y, 60, 30);
}
END_TEST

START_TEST(the_grid_shows_and_takes_moves_and_new_shapes)
{
    open_objects(LOOSE);
    press_keys("Ctrl+'");
    ck_assert_uint_ne(window_pixel((Point){100, 110}), COLOR_WHITE);
    ck_assert_uint_eq(window_pixel((Point){420, 310}), 0x00ff00ff);
    drag(center_of("c"), (Point){237, 228});
    ASSERT_BOX("c", 200, 220, 60, 30);
    press_keys("r");
    drag((Point){13, 27}, (Point){108, 91});
    ASSERT_BOX(selected_id(), 20, 20, 80, 80);
}
END_TEST

START_TEST(a_repeated_duplicate_repeats_the_offset)
{
    open_objects(LOOSE);
    click_object("c");
    press_keys("Ctrl+d");
    drag(center_of(selected_id()), point_add(center_of("c"), (Point){-90, 0}));
    press_keys("Ctrl+d Ctrl+d");
    ASSERT_BOX(selected_id(), 130, 300, 60, 30);
}
END_TEST

START_TEST(a_neighbour_is_linked_and_goes_round_what_is_there)
{
    open_objects(PAIR);
    click_object("a");
    press_keys("Ctrl+Right");
    ASSERT_BOX(selected_id(), 240, 120, 100, 80);
    ck_assert_str_eq(property_of(selected_id(), "label").text, "");
    const char *link = symbol_text(scene_node(app.editor->scene, 3)->id);
    ck_assert_str_eq(symbol_text(property_of(link, "from").id), "a");
    ck_assert_str_eq(symbol_text(property_of(link, "to").id), selected_id());
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 2);
    ck_assert(is_selected("a"));
}
END_TEST

static Rect draw_arrow(Point from, Point to) {
    press_keys("a");
    drag(from, to);
    return node_of(selected_id())->box;
}

START_TEST(arrows_between_two_boxes_stay_where_they_were_drawn)
{
    open_objects(PAIR);
    ck_assert_double_eq_tol(draw_arrow((Point){70, 12}, (Point){180, 12}).y, 12, 0.5);
    const char *upper = selected_id();
    ck_assert_double_eq_tol(draw_arrow((Point){180, 68}, (Point){70, 68}).y, 68, 0.5);
    ck_assert_double_eq_tol(draw_arrow((Point){45, 45}, (Point){205, 35}).y, 40, 0.01);
    press_keys("Ctrl+a Shift+v");
    ck_assert_double_eq_tol(node_of(upper)->y, 68, 0.5);
}
END_TEST

START_TEST(marks_go_into_a_screenshot)
{
    open_objects("{'id':'i','type':'image','x':100,'y':100,'w':400,'h':300}");
    draw_arrow((Point){0, 0}, (Point){200, 250});
    ASSERT_BOX(selected_id(), 0, 0, 200, 250);
    double_click_at((Point){400, 300});
    type_text("here");
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "here");
}
END_TEST

START_TEST(text_is_a_label_only_near_the_middle_of_a_shape)
{
    open_objects("{'id':'r','type':'rect','x':0,'y':0,'w':500,'h':400}");
    press_keys("t");
    click_at((Point){255, 205});
    type_text("Middle");
    press_keys("Esc Esc");
    ck_assert_str_eq(property_of("r", "label").text, "Middle");
    double_click_at((Point){60, 40});
    type_text("Title");
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "Title");
}
END_TEST

START_TEST(a_new_frame_hides_nothing)
{
    open_objects(LOOSE);
    press_keys("f");
    drag((Point){100, 100}, (Point){430, 450});
    ck_assert_uint_eq(window_pixel((Point){410, 315}), 0x00ff00ff);
}
END_TEST

START_TEST(a_note_does_not_take_on_the_style_of_boxes)
{
    open_objects(LOOSE);
    click_object("c");
    const Property *pattern = scene_property(app.editor->scene, 0, "fill_style");
    style_set(app.editor, pattern, (Value){.index = 1});
    press_keys("o");
    click_at((Point){100, 100});
    ck_assert_int_eq(property_of(selected_id(), "fill_style").index, 1);
    press_keys("n");
    click_at((Point){100, 300});
    ck_assert_int_eq(property_of(selected_id(), "fill_style").index, 0);
}
END_TEST

START_TEST(tab_in_mid_drag_wakes_no_widget)
{
    open_objects(LOOSE ",{'id':'t','type':'textbox','x':0,'y':0}");
    carry_to((Point){200, 200});
    press_keys("Tab");
    release_at((Point){200, 200});
    send_event((InputEvent){INPUT_TEXT, .text = "stray"});
    ck_assert_str_eq(property_of("t", "text").text, "");
}
END_TEST

START_TEST(a_selected_hollow_shape_is_dragged_over_a_screenshot)
{
    open_objects("{'id':'i','type':'image','x':0,'y':0,'w':400,'h':300},{'id':'r','type':'rect','x'"
                 ":100,'y':100,'w':100,'h':100}");
    click_at((Point){100, 130});
    drag((Point){150, 150}, (Point){200, 150});
    ASSERT_BOX("r", 150, 100, 100, 100);
    click_at((Point){200, 150});
    ck_assert_str_eq(selected_id(), "i");
}
END_TEST

START_TEST(what_is_locked_stays_until_the_menu_unlocks_it)
{
    open_objects(LOOSE);
    right_click(center_of("c"));
    click_control("menu-lock");
    press_keys("Delete Left");
    drag(center_of("c"), (Point){100, 100});
    ASSERT_BOX("c", 400, 300, 60, 30);
    right_click(center_of("c"));
    click_control("menu-lock");
    press_keys("Left");
    ASSERT_BOX("c", 399, 300, 60, 30);
}
END_TEST

START_TEST(what_is_hidden_comes_back_from_the_canvas_menu)
{
    open_objects(LOOSE);
    click_object("c");
    press_keys("Ctrl+Shift+h");
    ck_assert_uint_eq(window_pixel(center_of("c")), COLOR_WHITE);
    right_click((Point){50, 50});
    click_control("menu-show-all");
    ck_assert_uint_eq(window_pixel(center_of("c")), 0x00ff00ff);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("tools", &tests);
    tcase_add_test(tests, the_eraser_takes_what_it_crosses_in_one_step);
    tcase_add_test(tests, the_laser_fades_and_leaves_nothing);
    tcase_add_test(tests, a_kept_tool_adds_again);
    tcase_add_test(tests, a_note_and_a_double_click_start_typing);
    tcase_add_test(tests, objects_snap_only_when_asked);
    tcase_add_loop_test(tests, edges_centres_and_gaps_attract, 0, G_N_ELEMENTS(snaps));
    tcase_add_test(tests, the_grid_shows_and_takes_moves_and_new_shapes);
    tcase_add_test(tests, a_repeated_duplicate_repeats_the_offset);
    tcase_add_test(tests, a_neighbour_is_linked_and_goes_round_what_is_there);
    tcase_add_test(tests, arrows_between_two_boxes_stay_where_they_were_drawn);
    tcase_add_test(tests, marks_go_into_a_screenshot);
    tcase_add_test(tests, text_is_a_label_only_near_the_middle_of_a_shape);
    tcase_add_test(tests, a_new_frame_hides_nothing);
    tcase_add_test(tests, a_note_does_not_take_on_the_style_of_boxes);
    tcase_add_test(tests, tab_in_mid_drag_wakes_no_widget);
    tcase_add_test(tests, a_selected_hollow_shape_is_dragged_over_a_screenshot);
    tcase_add_test(tests, what_is_locked_stays_until_the_menu_unlocks_it);
    tcase_add_test(tests, what_is_hidden_comes_back_from_the_canvas_menu);
    return made;
}
