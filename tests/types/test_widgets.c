/* The widget kit, operated in Play and edited in place, and its palette. */
#include "support/walk/walk.h"

#include "object/widget.h"

#include <string.h>

#define SHOWS_NOTE_IF(text)                                                                        \
    "'on_click':[{'do':'show','target':'note','if':{'name':'w','equals':'" text "'}}]},"           \
    "{'id':'note','type':'rect','x':400,'y':0,'w':20,'h':20,'hidden':true}"

static const char *const choosers[] = {"radio", "tabs", "list", "table"};

static void play_chooser(const char *type, const char *lines) {
    g_autofree char *json = g_strdup_printf(
        "{'id':'w','name':'w','type':'%s','x':0,'y':0,'w':240,'h':128,'%s':[%s%s]," SHOWS_NOTE_IF(
            "Cat"),
        type, strcmp(type, "table") == 0 ? "rows" : "options",
        strcmp(type, "table") == 0 ? "'Name | Legs'," : "", lines);
    play_objects(json);
}

static DynWidget widget_named(const char *id) {
    return widget_of(scene_object(app.editor->scene, index_of(app.editor->scene, id)));
}

static const char *chosen(void) {
    return widget_value(widget_named("w")).text;
}

/* Counts back from the last, so that a table's heading makes no difference. */
static Point option_center(int from_end) {
    const DrawContext context = scene_context(app.editor->scene, index_of(app.editor->scene, "w"));
    const int count = (int)widget_options(widget_named("w"))->count;
    return rect_center(widget_option_box(widget_named("w"), &context, count - 1 - from_end));
}

START_TEST(a_click_chooses_an_option_and_runs_the_steps)
{
    play_chooser(choosers[_i], "'Ant','Bee','Cat'");
    click_at(option_center(1));
    ck_assert_str_eq(chosen(), "Bee");
    ck_assert(node_of("note")->hidden);
    drag(option_center(2), option_center(0));
    ck_assert_str_eq(chosen(), "Bee");
    click_at(option_center(0));
    ck_assert(!node_of("note")->hidden);
}
END_TEST

START_TEST(keys_choose_options)
{
    play_chooser(choosers[_i], "'Ant','Bee','Cat'");
    press_keys("Tab Home Up Down");
    ck_assert_str_eq(chosen(), "Bee");
    press_keys("End Right");
    ck_assert_str_eq(chosen(), "Cat");
    ck_assert(!node_of("note")->hidden);
    type_text("a");
    ck_assert_str_eq(chosen(), "Ant");
}
END_TEST

START_TEST(each_option_has_its_own_hover)
{
    play_chooser(choosers[_i], "'Ant','Bee','Cat'");
    move_to(option_center(0));
    g_auto(Pixels) before = screenshot();
    move_to(option_center(1));
    ck_assert_uint_gt(changes_in("w", before), 20);
}
END_TEST

START_TEST(rows_scroll_in_play_only)
{
    play_chooser(choosers[2 + _i], "'a','b','c','d','e','f','g','h'");
    const Point last_shown = {100, 112};
    move_to(last_shown);
    turn_wheel(0, 20);
    click_at(last_shown);
    ck_assert_str_eq(chosen(), "h");
    press_keys("Home");
    click_at(last_shown);
    ck_assert_str_eq(chosen(), _i ? "c" : "d");
    drag((Point){236, 50}, (Point){236, 127});
    click_at(last_shown);
    ck_assert_str_eq(chosen(), "h");
    press_keys("F5");
    ck_assert_ptr_null(scene_context(app.editor->scene, index_of(app.editor->scene, "w")).scroll);
    ck_assert_str_eq(chosen(), "");
}
END_TEST

START_TEST(a_table_holds_the_first_cell_and_never_its_heading)
{
    play_chooser("table", "'Ant | 6','Cat | 4'");
    click_at(option_center(2));
    ck_assert_str_eq(chosen(), "");
    click_at(option_center(0));
    ck_assert_str_eq(chosen(), "Cat");
    ck_assert(!node_of("note")->hidden);
}
END_TEST

START_TEST(tab_passes_over_a_progress_bar_and_space_toggles)
{
    play_objects("{'id':'s','type':'switch','x':0,'y':80},{'id':'p','type':'progress','x':0,'y':0},"
                 "{'id':'d','type':'switch','x':0,'y':40,'disabled':true}");
    press_keys("Tab");
    type_text(" ");
    click_object("d");
    ck_assert(property_of("s", "checked").flag);
    ck_assert(!property_of("d", "checked").flag);
}
END_TEST

START_TEST(w_adds_a_widget_by_name_and_types_its_label)
{
    open_objects("{'id':'f','type':'frame','x':0,'y':0,'w':360,'h':400}");
    move_to((Point){150, 100});
    type_text("wsecon");
    press_keys("Enter");
    type_text("Not now");
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "label").text, "Not now");
    ck_assert_int_eq(property_of(selected_id(), "variant").index, 1);
    ck_assert_str_eq(symbol_text(node_of(selected_id())->parent), "f");
    ASSERT_BOX(selected_id(), 90, 80, 120, 40);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(options_are_typed_as_lines_and_a_radio_group_grows)
{
    click_control("widgets");
    type_text("radio");
    press_keys("Enter");
    for (int i = 0; i < 6; i++) {
        type_text("Option");
        press_keys("Enter");
    }
    press_keys("Esc");
    ck_assert_uint_eq(property_of(selected_id(), "options").texts->count, 6);
    ck_assert_double_eq(node_of(selected_id())->box.h, 6 * 24);
}
END_TEST

START_TEST(the_sheet_of_options_stays_in_view)
{
    open_objects("{'id':'s','type':'select','x':20,'y':20,'options':['a','b','c','d','e','f']}");
    view_pan(&app.editor->viewport.view,
             (Point){0, DRIVER_HEIGHT - 120 - on_screen(center_of("s")).y});
    double_click_at(center_of("s"));
    press_keys("Ctrl+End Enter Enter Enter Enter");
    ck_assert(rect_encloses(app.editor->viewport.uncovered, shell_caret_rect(app.shell)));
    g_autofree char *long_line = g_strnfill(100, 'W');
    type_text(long_line);
    ck_assert(rect_encloses(app.editor->viewport.uncovered, shell_caret_rect(app.shell)));
    press_keys("Ctrl+Home");
    const Rect first_line = shell_caret_rect(app.shell);
    ck_assert(rect_encloses(app.editor->viewport.uncovered, first_line));
    press_keys("Ctrl+End");
    press_keys("Home");
    click_at(view_to_document(&app.editor->viewport.view,
                              point_add(rect_center(first_line), (Point){60, 0})));
    type_text("!");
    ck_assert_str_eq(texts_at(property_of("s", "options").texts, 0), "a!");
}
END_TEST

START_TEST(the_panel_chooses_an_option_by_its_text)
{
    open_objects(_i ? "{'id':'w','type':'table','rows':['Bird','Ant','Bee']}"
                    : "{'id':'w','type':'list','options':['Cat','Ant','Bee']}");
    click_object("w");
    click_control("property-selected");
    press_keys("Home b Enter");
    ck_assert_int_eq(property_of("w", "selected").index, 2);
    click_control("property-selected");
    press_keys("Home Enter");
    ck_assert_int_eq(property_of("w", "selected").index, -1);
}
END_TEST

START_TEST(arrows_only_choose_where_the_steps_change_the_screen)
{
    play_objects(menus);
    for (const Move *move = menus_walk; move->kind != WALK_END; move++)
        make_move_in_app(move);
}
END_TEST

START_TEST(typing_on_a_new_text_box_sets_its_placeholder)
{
    type_text("wpass");
    press_keys("Enter");
    type_text("PIN");
    press_keys("Esc");
    ck_assert(property_of(selected_id(), "password").flag);
    ck_assert_str_eq(property_of(selected_id(), "placeholder").text, "PIN");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "");
}
END_TEST

START_TEST(the_palette_scrolls_in_a_small_window)
{
    shell_resize(app.shell, 800, 360, 1);
    press_keys("w");
    ck_assert(has_control("palette-button") && !has_control("palette-image"));
    turn_wheel(0, 9);
    ck_assert(!has_control("palette-button") && has_control("palette-image"));
    type_text("zzz");
    press_keys("Enter");
    ck_assert_uint_eq(object_count(), 0);
}
END_TEST

START_TEST(switching_the_password_flag_off_forgets_the_text)
{
    open_objects("{'id':'p','type':'textbox','x':0,'y':0,'text':'hunter2','password':true}");
    click_object("p");
    press_keys("Ctrl+c");
    ck_assert_ptr_null(strstr(app.clipboard, "hunter2"));
    click_control("property-password");
    ck_assert(!property_of("p", "password").flag);
    ck_assert_str_eq(property_of("p", "text").text, "");
}
END_TEST

START_TEST(a_press_along_a_sliders_track_gives_that_much_of_its_range)
{
    open_objects("{'id':'s','type':'slider','label':'Volume','min':20,'max':120,'w':300}");
    const size_t index = index_of(app.editor->scene, "s");
    const DynWidget slider = widget_of(scene_object(app.editor->scene, index));
    const DrawContext context = scene_context(app.editor->scene, index);
    for (int part = 0; part <= 4; part++) {
        const Point at = rect_at(widget_track(slider, &context), (Point){part / 4.0, 0.5});
        const Reaction reaction =
            widget_event(slider, &context, &(InputEvent){INPUT_PRESS, .at = at});
        ck_assert_double_eq(reaction.value.number, 20 + 25 * part);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *suite = suite_with_app("widgets", &tests);
    tcase_add_loop_test(tests, a_click_chooses_an_option_and_runs_the_steps, 0, 4);
    tcase_add_loop_test(tests, keys_choose_options, 0, 4);
    tcase_add_loop_test(tests, each_option_has_its_own_hover, 0, 4);
    tcase_add_loop_test(tests, rows_scroll_in_play_only, 0, 2);
    tcase_add_test(tests, a_table_holds_the_first_cell_and_never_its_heading);
    tcase_add_test(tests, tab_passes_over_a_progress_bar_and_space_toggles);
    tcase_add_test(tests, w_adds_a_widget_by_name_and_types_its_label);
    tcase_add_test(tests, options_are_typed_as_lines_and_a_radio_group_grows);
    tcase_add_test(tests, the_sheet_of_options_stays_in_view);
    tcase_add_loop_test(tests, the_panel_chooses_an_option_by_its_text, 0, 2);
    tcase_add_test(tests, arrows_only_choose_where_the_steps_change_the_screen);
    tcase_add_test(tests, typing_on_a_new_text_box_sets_its_placeholder);
    tcase_add_test(tests, the_palette_scrolls_in_a_small_window);
    tcase_add_test(tests, switching_the_password_flag_off_forgets_the_text);
    tcase_add_test(tests, a_press_along_a_sliders_track_gives_that_much_of_its_range);
    return suite;
}
