/* Variables, expressions and steps in Play. */
#include "interact/forms.h"
#include "interact/targets.h"
#include "support/driver.h"
#include "support/walk/walk.h"

static const char *text_of(const char *id) {
    return property_of(id, "text").text;
}

static const char *screen_now(void) {
    return symbol_text(play_screen(app.editor->play));
}

static const char *focused(void) {
    return symbol_text(host_interaction(app.editor->host)->focused);
}

static void play_case(const char *name) {
    g_autofree char *relative = g_strconcat("tests/cases/", name, NULL),
                    *path = source_path(relative);
    editor_set_drawing(app.editor, drawing_open(path, NULL), NULL);
    press_keys("F5");
}

START_TEST(each_walk_leads_where_it_says)
{
    play_objects(logic_walks[_i].objects);
    for (const Move *move = logic_walks[_i].moves; move->kind; move++)
        make_move_in_app(move);
}
END_TEST

START_TEST(play_leaves_the_drawing_as_it_was)
{
    open_objects(logic_walks[_i].objects);
    g_autofree char *before = saved_text(app.editor->document.drawing);
    press_keys("F5");
    for (const Move *move = logic_walks[_i].moves; move->kind; move++)
        make_move_in_app(move);
    press_keys("F5");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(before, after);
    ASSERT_CONTAINS(after, "\"version\":2");
}
END_TEST

START_TEST(a_cycle_is_refused_in_a_file_and_in_an_edit)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_parse("{'format':'dyndraw','version':2,'objects':["
                                 "{'type':'variable','name':'a','value':1,'bind':{'value':'b + "
                                 "1'}},{'type':'variable','name':'b','bind':{'value':'a'}}]}",
                                 &error));
    ASSERT_CONTAINS(error->message, "\"a\" goes round in a cycle");
    open_objects("{'id':'a','type':'variable','name':'a','value':1},{'id':'b','type':'variable','"
                 "name':'b','bind':{'value':'a * 2'}}");
    press_keys("Alt+v");
    fill_control("variable-0/value", "= b");
    ASSERT_CONTAINS(app.editor->interface.notice, "cycle");
    ck_assert_ptr_null(node_of("a")->bind);
    ck_assert_double_eq(literal_scalar(property_of("b", "value").literal).number, 2);
}
END_TEST

START_TEST(a_text_that_doubles_stops_growing)
{
    play_objects("{'id':'s','type':'variable','name':'s','value':'ab'},{'id':'t','type':'text','y':"
                 "90,'text':'{= length(s)}'},"
                 "{'id':'b','type':'button','on_click':[{'do':'set','target':'s','to':'s + s'}]}");
    for (int i = 0; i < 20; i++)
        click_object("b");
    ck_assert_str_eq(text_of("t"), "8192");
}
END_TEST

START_TEST(screens_that_lead_to_each_other_on_entering_come_to_rest)
{
    play_objects(
        "{'id':'a','type':'frame','on_click':[{'do':'goto','target':'b','on':'enter'}]},"
        "{'id':'b','type':'frame','x':500,'on_click':[{'do':'goto','target':'a','on':'enter'}]}");
    ck_assert_str_eq(screen_now(), "a");
}
END_TEST

START_TEST(renaming_rewrites_every_use)
{
    open_objects("{'id':'n','type':'variable','name':'n','value':1},"
                 "{'id':'t','type':'text','text':'{n} {= n * 2} {nn}','bind':{'hidden':'n > 5'}},"
                 "{'id':'b','type':'button','y':50,'on_click':[{'do':'set','target':'n','to':'n + "
                 "1','if':'n < 9'}]}");
    press_keys("Alt+v");
    fill_control("variable-0/name", "in cart");
    ck_assert_str_eq(text_of("t"), "{in cart} {= {in cart} * 2} {nn}");
    ck_assert_str_eq(pairs_get(node_of("t")->bind, "hidden"), "{in cart} > 5");
    ck_assert_str_eq(symbol_text(node_of("b")->on_click->at[0].to), "{in cart} + 1");
    ck_assert_str_eq(symbol_text(node_of("b")->on_click->at[0].condition), "{in cart} < 9");
    press_keys("F5");
    click_object("b");
    ck_assert_str_eq(text_of("t"), "2 4 {nn}");
    ck_assert(has_control("variable-0/live"));
}
END_TEST

START_TEST(the_designer_sees_which_condition_stopped_a_step)
{
    play_objects("{'id':'e','type':'textbox','name':'email'},"
                 "{'id':'b','type':'button','y':50,'on_click':[{'do':'hide','target':'e','if':'is_"
                 "email(email)'}]}");
    click_object("b");
    ASSERT_CONTAINS(app.editor->interface.notice, "email is an email");
    press_keys("Alt+v");
    ck_assert(has_control("variable-stopped-0"));
}
END_TEST

START_TEST(enter_presses_no_button_that_is_covered)
{
    play_case("covered-button.dyndraw");
    const char *first = screen_now();
    press_keys("Tab Enter");
    ck_assert_str_eq(screen_now(), first);
}
END_TEST

START_TEST(enter_passes_over_the_headers_link_to_the_forms_own_button)
{
    play_case("hand-placed-shop.dyndraw");
    const Scene *scene = app.editor->scene;
    size_t fields = 0;
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynWidget widget = widget_of(scene_object(scene, i));
        if (!widget.vtable || widget_role(widget) != ROLE_TEXT_BOX || scene_node(scene, i)->hidden)
            continue;
        const size_t screen = screen_of(scene, i);
        g_autoptr(Indexes) order = reading_order(scene, screen, scene_subtree_end(scene, screen)),
                           buttons = field_buttons(scene, i, order);
        fields += buttons->len > 0;
        ck_assert(buttons->len == 0 ||
                  scene_node(scene, INDEX_AT(buttons, 0))->y >= scene_node(scene, i)->y);
    }
    ck_assert_uint_gt(fields, 1);
}
END_TEST

START_TEST(a_double_click_does_not_fall_through_to_the_next_screen)
{
    play_objects("{'id':'a','type':'frame'},{'id':'in','type':'button','parent':'a','x':20,'y':20,'"
                 "on_click':[{'do':'goto','target':'b'}]},"
                 "{'id':'b','type':'frame','x':500},{'type':'button','parent':'b','x':520,'y':20,'"
                 "on_click':[{'do':'back'}]}");
    const Point at = on_screen(center_of("in"));
    for (int clicks = 1; clicks <= 2; clicks++) {
        app.pointer = at;
        send_event((InputEvent){INPUT_PRESS, .button = BUTTON_LEFT, .clicks = clicks});
        send_event((InputEvent){INPUT_RELEASE, .button = BUTTON_LEFT, .clicks = clicks});
    }
    ck_assert_str_eq(screen_now(), "b");
}
END_TEST

#define LONG_SCREEN(keys)                                                                          \
    "{'id':'s','type':'frame','w':400," keys "},"                                                  \
    "{'id':'bar','type':'rect','parent':'s','w':400,'h':50,'fill':'#00f','sticky':true},"          \
    "{'id':'top','type':'button','parent':'s','y':50,'w':400,'h':1500,'fill':'#f00'},"             \
    "{'id':'end','type':'checkbox','parent':'s','y':1550,'h':50}"

static const char *const long_screens[] = {LONG_SCREEN("'h':1600"),
                                           LONG_SCREEN("'h':500,'direction':'down'"),
                                           LONG_SCREEN("'h':500,'scrolls':true")};

START_TEST(a_long_screen_fits_its_width_and_scrolls_to_its_ends)
{
    play_objects(long_screens[_i]);
    const Rect room = app.editor->viewport.room;
    ck_assert_double_eq(app.editor->viewport.view.zoom, 1);
    move_to((Point){200, 300});
    turn_wheel(5, -5);
    ck_assert_double_eq_tol(on_screen((Point){200, 0}).y, room.y, 1);
    ck_assert_double_eq_tol(on_screen((Point){200, 0}).x, rect_center(room).x, 1);
    turn_wheel(0, 500);
    ck_assert_double_eq_tol(on_screen((Point){0, 1600}).y, room.y + room.h, 1);
    ck_assert_double_eq_tol(on_screen(center_of("bar")).y, room.y + 25, 1);
    ck_assert_uint_eq(window_pixel(center_of("bar")), 0x0000ffff);
    press_keys("Home");
    ASSERT_BOX("bar", 0, 0, 400, 50);
    press_keys("Tab Tab");
    ck_assert_str_eq(focused(), "end");
    ck_assert(rect_contains(room, on_screen(center_of("end"))));
}
END_TEST

START_TEST(a_long_screen_that_is_played_before_the_window_opens_starts_at_its_top)
{
    open_objects(LONG_SCREEN("'h':9000"));
    const Viewport shown = app.editor->viewport;
    editor_set_window(app.editor, (Size){0}, 1, (Rect){0}, (Rect){0});
    editor_set_playing(app.editor, true);
    editor_set_window(app.editor, shown.view.size, 1, shown.room, shown.uncovered);
    ck_assert_double_eq_tol(on_screen((Point){0}).y, shown.room.y, 1);
}
END_TEST

START_TEST(a_frame_within_a_screen_scrolls_by_wheel_and_for_the_focus)
{
    play_objects("{'id':'s','type':'frame'},{'id':'r','type':'frame','parent':'s','w':300,'h':100,'"
                 "direction':'down'},"
                 "{'id':'a','type':'checkbox','parent':'r','h':80},{'id':'b','type':'checkbox','"
                 "parent':'r','h':80},"
                 "{'id':'c','type':'checkbox','parent':'r','h':80}");
    move_to((Point){250, 50});
    turn_wheel(0, 50);
    ck_assert_double_eq(node_of("c")->y, 20);
    click_object("c");
    ck_assert(property_of("c", "checked").flag);
    ck_assert_double_eq(node_of("c")->y, 20);
    press_keys("Tab");
    ck_assert_str_eq(focused(), "a");
    ck_assert_double_eq(node_of("a")->y, 0);
}
END_TEST

START_TEST(a_dialog_is_in_the_middle_of_the_view_and_holds_the_screen_still)
{
    play_objects(
        LONG_SCREEN("'h':1600") ",{'id':'b','type':'button','parent':'s','x':200,'y':1550,'on_"
                                "click':[{'do':'open','target':'d'}]},"
                                "{'id':'d','type':'frame','x':900,'w':200,'h':100,'fill':'#0f0'}");
    press_keys("End");
    click_object("b");
    ck_assert_double_eq_tol(on_screen(center_of("d")).y, rect_center(app.editor->viewport.room).y,
                            1);
    ck_assert_uint_eq(window_pixel(center_of("d")), 0x00ff00ff);
    const double top = app.editor->viewport.view.origin.y;
    turn_wheel(0, -5);
    ck_assert_double_eq(app.editor->viewport.view.origin.y, top);
    press_keys("Esc");
    ck_assert(app.editor->play && !play_dialog(app.editor->play));
    ASSERT_BOX("d", 900, 0, 200, 100);
}
END_TEST

START_TEST(a_new_screen_fades_in_unless_less_motion_is_wanted)
{
    play_objects("{'id':'a','type':'frame','on_click':[{'do':'goto','target':'b'}]},{'id':'b','"
                 "type':'frame','x':500,'fill':'#00f'}");
    app.editor->settings.animates = _i;
    click_object("a");
    ck_assert_int_eq(window_pixel(center_of("b")) != 0x0000ffff, _i);
    pass_time(300);
    ck_assert_uint_eq(window_pixel(center_of("b")), 0x0000ffff);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *result = suite_with_app("logic", &tests);
    tcase_add_loop_test(tests, each_walk_leads_where_it_says, 0, WALK_COUNT);
    tcase_add_loop_test(tests, play_leaves_the_drawing_as_it_was, 0, WALK_COUNT);
    tcase_add_test(tests, a_cycle_is_refused_in_a_file_and_in_an_edit);
    tcase_add_test(tests, a_text_that_doubles_stops_growing);
    tcase_add_test(tests, screens_that_lead_to_each_other_on_entering_come_to_rest);
    tcase_add_test(tests, renaming_rewrites_every_use);
    tcase_add_test(tests, the_designer_sees_which_condition_stopped_a_step);
    tcase_add_test(tests, enter_presses_no_button_that_is_covered);
    tcase_add_test(tests, enter_passes_over_the_headers_link_to_the_forms_own_button);
    tcase_add_test(tests, a_double_click_does_not_fall_through_to_the_next_screen);
    tcase_add_loop_test(tests, a_long_screen_fits_its_width_and_scrolls_to_its_ends, 0,
                        G_N_ELEMENTS(long_screens));
    tcase_add_test(tests, a_long_screen_that_is_played_before_the_window_opens_starts_at_its_top);
    tcase_add_test(tests, a_frame_within_a_screen_scrolls_by_wheel_and_for_the_focus);
    tcase_add_test(tests, a_dialog_is_in_the_middle_of_the_view_and_holds_the_screen_still);
    tcase_add_loop_test(tests, a_new_screen_fades_in_unless_less_motion_is_wanted, 0, 2);
    return result;
}
