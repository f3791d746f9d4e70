/* Making a prototype in Edit: steps, links, names and screen sizes; and Play's own controls. */
#include "support/driver.h"

#include "base/file.h"
#include "editor/commands/keymap.h"
#include "editor/decorations/link_arrows.h"
#include "editor/files/document.h"
#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "formats/export/export.h"
#include "object/json_writer.h"

#define SCREENS_WITH(steps)                                                                        \
    "{'id':'in','type':'frame','name':'Sign in','x':0,'y':0,'w':180,'h':300},"                     \
    "{'id':'email','type':'textbox','parent':'in','name':'email','x':10,'y':20,'w':150,'h':36},"   \
    "{'id':'pass','type':'textbox','parent':'in','password':true,'x':10,'y':70,'w':150,'h':36},"   \
    "{'id':'go','type':'button','parent':'in','x':10,'y':130,'w':100,'h':36,'label':'Go',"         \
    "'on_click':[" steps "]},"                                                                     \
    "{'id':'home','type':'frame','name':'Home','x':220,'y':0,'w':150,'h':300},"                    \
    "{'id':'hello','type':'text','parent':'home','x':230,'y':20,'text':'Hello, {email}'},"         \
    "{'id':'error','type':'frame','name':'Error','x':400,'y':0,'w':150,'h':300}"
#define SCREENS SCREENS_WITH("")
#define LINKED SCREENS_WITH("{'do':'goto','target':'home','if':{'name':'email','is':'filled'}}")

static const Step *step_of(const char *id, size_t position) {
    ck_assert_uint_gt(LIST_COUNT(node_of(id)->on_click), position);
    return &node_of(id)->on_click->at[position];
}

static const char *target_of(const char *id, size_t position) {
    return symbol_text(step_of(id, position)->target);
}

static const char *screen(void) {
    return symbol_text(play_screen(app.editor->play));
}

static Point link_handle(void) {
    const Handles handles = handles_of_selection(app.editor);
    ck_assert_int_eq(handles.at[handles.count - 1].kind, HANDLE_LINK);
    return view_to_document(&app.editor->viewport.view, handles.at[handles.count - 1].from);
}

static void choose(const char *control, const char *keys) {
    click_control(control);
    press_keys(keys);
    press_keys("Enter");
}

static void pick(const char *query) {
    type_text(query);
    press_keys("Enter");
}

static void fill(const char *id, const char *text) {
    click_object(id);
    press_keys("Ctrl+a");
    type_text(text);
}

static size_t count_pixels(Color color) {
    g_auto(Pixels) window = screenshot();
    size_t count = 0;
    for (int y = 0; y < DRIVER_HEIGHT; y++)
        for (int x = 0; x < DRIVER_WIDTH / 2; x++)
            count += pixel_at(window, x, y) == color;
    return count;
}

START_TEST(a_sign_in_flow_is_made_without_touching_the_file)
{
    open_objects(SCREENS);
    select_only("go");
    drag(link_handle(), center_of("home"));
    drag(link_handle(), center_of("error"));
    ck_assert(has_control("property-step-1/fault"));
    click_control("property-step-0/subject");
    click_object("pass");
    ck_assert_str_eq(node_of("pass")->name, "password");
    ck_assert(is_selected("go") && !has_control("property-step-1/fault"));
    choose("property-step-0/test", "Down Down");
    type_text("secret");
    press_keys("Enter F5");

    fill("email", "ada");
    fill("pass", "wrong");
    press_keys("Enter");
    ck_assert_str_eq(screen(), "error");
    click_control("play-back");
    fill("pass", "secret");
    press_keys("Enter");
    ck_assert_str_eq(screen(), "home");
    ck_assert_str_eq(property_of("hello", "text").text, "Hello, ada");
}
END_TEST

START_TEST(steps_are_added_reordered_and_removed_and_each_is_undone)
{
    open_objects(SCREENS);
    select_only("hello");
    click_control("property-step-add");
    pick("err");
    click_control("property-step-add");
    choose("property-step-1/verb", "s e");
    pick("EMAIL");
    fill_control("property-step-1/value", "x@y");
    g_autofree char *made = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(made, "[{\"do\":\"goto\",\"target\":\"error\"},"
                          "{\"do\":\"set\",\"target\":\"email\",\"value\":\"x@y\"}]");
    click_control("property-step-1/up");
    ck_assert_str_eq(target_of("hello", 0), "email");
    click_control("property-step-0/remove");
    ck_assert_str_eq(target_of("hello", 0), "error");
    click_control("property-step-0/remove");
    ck_assert_ptr_null(node_of("hello")->on_click);
    press_keys("Ctrl+z Ctrl+z Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, made);
}
END_TEST

START_TEST(a_condition_that_has_no_value_yet_saves_and_can_be_dropped)
{
    open_objects(LINKED);
    select_only("go");
    choose("property-step-0/test", "e");
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(saved, "\"equals\":\"\"");
    choose("property-step-0/subject", "Up");
    ck_assert_int_eq(step_of("go", 0)->test, IF_ALWAYS);
}
END_TEST

START_TEST(escape_closes_the_picker_and_keeps_the_selection)
{
    open_objects(LINKED);
    select_only("go");
    click_control("property-step-0/target");
    pick("no such frame");
    ck_assert(has_control("pick-nothing"));
    press_keys("Esc");
    ck_assert(!has_control("pick-panel") && is_selected("go"));
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(a_link_dropped_on_no_other_frame_changes_nothing)
{
    open_objects(SCREENS);
    select_only("go");
    drag(link_handle(), (Point){300, 400});
    drag(link_handle(), (Point){90, 280});
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(all_links_show_if_asked_for_and_in_no_export)
{
    open_objects(SCREENS);
    g_auto(Pixels) unlinked = screenshot();
    g_autoptr(GBytes) plain =
        export_drawing(app.editor->document.drawing, "a.png", &(ExportOptions){0}, NULL);
    open_objects(LINKED);
    ck_assert_uint_eq(changes_in("in", unlinked), 0);
    press_keys("Alt+l");
    ck_assert_uint_gt(changes_in("in", unlinked), 30);
    g_autoptr(GBytes) linked =
        export_drawing(app.editor->document.drawing, "a.png", &(ExportOptions){0}, NULL);
    ck_assert(g_bytes_equal(plain, linked));
}
END_TEST

START_TEST(a_broken_step_is_flagged_until_it_is_mended)
{
    open_objects(LINKED);
    ck_assert_uint_eq(count_pixels(COLOR_FAULT), 0);
    select_only(_i == 0 ? "home" : "email");
    press_keys("Delete");
    ck_assert_uint_gt(count_pixels(COLOR_FAULT), 50);
    select_only("go");
    ck_assert(has_control("property-step-0/fault"));
    if (_i == 0)
        drag(link_handle(), center_of("error"));
    else
        press_keys("Ctrl+z");
    ck_assert_uint_eq(node_of("go")->on_click->count, 1);
    ck_assert_uint_eq(count_pixels(COLOR_FAULT), 0);
}
END_TEST

START_TEST(renaming_a_widget_takes_its_uses_along)
{
    open_objects(
        SCREENS_WITH("{'do':'set','target':'hello','value':'Bye {email}',"
                     "'if':{'name':'email','is':'filled'}}") ","
                                                             "{'id':'bar','type':'progress','"
                                                             "follows':'email','y':400}");
    select_only("email");
    fill_control("property-name", "user");
    ck_assert_str_eq(property_of("hello", "text").text, "Hello, {user}");
    ck_assert_str_eq(symbol_text(step_of("go", 0)->subject), "user");
    ck_assert_str_eq(step_of("go", 0)->value.text, "Bye {user}");
    ck_assert_str_eq(property_of("bar", "follows").text, "user");
    press_keys("Ctrl+z");
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(a_name_that_would_not_work_is_refused)
{
    open_objects(LINKED);
    select_only("pass");
    fill_control("property-name", _i == 0 ? "email" : "a}b");
    ck_assert(!document_is_unsaved(app.editor));
    ASSERT_CONTAINS(editor_hint(app.editor), _i == 0 ? "Another widget" : "braces");
}
END_TEST

START_TEST(copied_screens_work_on_their_own)
{
    open_objects(SCREENS_WITH("{'do':'goto','target':'home','if':{'name':'email','is':'filled'}},"
                              "{'do':'goto','target':'error'}"));
    const size_t first = object_count();
    select_only("in");
    selection_toggle(app.editor, symbol_intern("home"));
    press_keys("Ctrl+d");
    const Scene *scene = app.editor->scene;
    const char *email = symbol_text(scene_node(scene, first + 1)->id),
               *go = symbol_text(scene_node(scene, first + 3)->id),
               *hello = symbol_text(scene_node(scene, first + 5)->id);
    ck_assert_uint_eq(step_of(go, 0)->target, node_of(hello)->parent);
    ck_assert_str_eq(target_of(go, 1), "error");
    select_only(go);
    press_keys("F5");
    fill(email, "bo");
    click_object(go);
    ck_assert_str_eq(property_of(hello, "text").text, "Hello, bo");
    ck_assert_str_eq(symbol_text(step_of("go", 0)->subject), "email");
}
END_TEST

START_TEST(a_frame_takes_a_standard_size_and_leaves_its_children)
{
    open_objects(SCREENS);
    select_only("go");
    ck_assert(!has_control("property-standard-size"));
    select_only("in");
    click_control("property-standard-size-0");
    ASSERT_BOX("in", 0, 0, 390, 844);
    ASSERT_BOX("go", 10, 130, 100, 36);
}
END_TEST

START_TEST(frames_are_numbered_renamed_and_duplicated_side_by_side)
{
    press_keys("f");
    drag((Point){100, 150}, (Point){200, 300});
    const char *first = selected_id();
    ck_assert_str_eq(node_of(first)->name, "Frame 1");
    press_keys("Ctrl+d");
    ASSERT_BOX(selected_id(), 280, 150, 100, 150);
    ck_assert_str_eq(node_of(selected_id())->name, "Frame 2");
    press_keys("Enter");
    pick("Home");
    ck_assert_str_eq(node_of(selected_id())->name, "Home");
    double_click_at((Point){115, 138});
    pick("Sign in");
    ck_assert_str_eq(node_of(first)->name, "Sign in");
}
END_TEST

START_TEST(back_keeps_what_was_typed_and_reset_clears_it)
{
    play_objects(LINKED);
    fill("email", "ada");
    press_keys("Enter Alt+Left");
    ck_assert_str_eq(screen(), "in");
    ck_assert_str_eq(property_of("email", "text").text, "ada");
    click_object("go");
    click_control("play-reset");
    ck_assert_str_eq(screen(), "in");
    ck_assert_str_eq(property_of("email", "text").text, "");
    ck_assert(!command_is_enabled(command_named("play-back"), app.editor));
    press_keys("r Esc");
    ck_assert(!app.editor->play && app.editor->tool.kind == TOOL_SELECT);
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(a_click_on_nothing_flashes_the_hotspots)
{
    play_objects(LINKED);
    g_auto(Pixels) before = screenshot();
    click_at((Point){90, 280});
    ck_assert_uint_gt(changes_in("email", before), 1000);
    pass_time(1000);
    ck_assert_uint_eq(changes_in("email", before), 0);
    ck_assert_int_eq(shell_next_tick(app.shell), TIME_NEVER);
}
END_TEST

START_TEST(a_progress_bar_picks_a_slider_that_has_no_name_yet)
{
    open_objects(
        "{'id':'s','type':'slider','label':'Volume'},{'id':'bar','type':'progress','y':90}");
    select_only("bar");
    click_control("property-follows");
    click_object("s");
    ck_assert_str_eq(property_of("bar", "follows").text, "volume");
    press_keys("Ctrl+z");
    ck_assert(!document_is_unsaved(app.editor));
    click_control("property-follows");
    pick("vol");
    ck_assert_str_eq(property_of("bar", "follows").text, "volume");
    click_control("property-follows");
    pick("");
    ck_assert_str_eq(property_of("bar", "follows").text, "");
}
END_TEST

START_TEST(the_picker_outlines_its_choice_above_itself_too)
{
    open_objects(LINKED);
    select_only("go");
    view_pan(&app.editor->viewport.view, (Point){600 - on_screen(center_of("home")).x, 0});
    click_control("property-step-0/target");
    type_text("home");
    ck_assert_uint_eq(window_pixel((Point){295, -2}), theme_document.accent);
}
END_TEST

static void assert_steps(const char *id, const char *steps) {
    g_autoptr(GString) saved = g_string_new(NULL);
    json_put_value(saved, NULL, &node_properties[NODE_ON_CLICK],
                   (Value){.steps = node_of(id)->on_click}, RECT_NOWHERE);
    g_autofree char *wanted = double_quoted(steps);
    ck_assert_str_eq(saved->str, wanted);
}

START_TEST(counting_and_common_conditions_need_no_code)
{
    restart_app(DRIVER_WIDTH, 1000);
    open_objects(SCREENS);
    select_only("go");
    click_control("property-step-add");
    press_keys("Esc");
    choose("property-step-0/verb", "a");
    press_keys("Enter");
    fill_control("property-step-0/amount", "2");
    ck_assert_str_eq(symbol_text(step_of("go", 0)->to), "count + 2");
    click_control("property-step-0/subject");
    pick("email");
    choose("property-step-0/test", "End Up");
    click_control("property-step-0/more");
    pick("count");
    choose("property-step-0/test-1", "End");
    fill_control("property-step-0/expected-1", "-9");
    ck_assert_str_eq(symbol_text(step_of("go", 0)->condition), "is_email(email) and count < -9");
    click_control("property-step-0/joint-1");
    ck_assert_str_eq(symbol_text(step_of("go", 0)->condition), "is_email(email) or count < -9");
    click_control("property-step-add");
    pick("err");
    click_control("property-step-1/else");
    click_control("property-step-0/remove");
    assert_steps("go", "[{'do':'goto','target':'error','else':true}]");
}
END_TEST

START_TEST(a_formula_field_completes_names_and_a_fault_is_flagged)
{
    restart_app(DRIVER_WIDTH, 1000);
    open_objects(LINKED);
    select_only("go");
    click_control("property-formula-add");
    type_text("not is_e");
    press_keys("Tab");
    type_text("em");
    press_keys("Tab");
    type_text(")");
    press_keys("Enter");
    ck_assert_str_eq(pairs_get(node_of("go")->bind, "hidden"), "not is_email(email)");
    ck_assert(node_of("go")->hidden);
    press_keys("Ctrl+z Ctrl+z");
    click_control("property-step-0/if-formula");
    fill_control("property-step-0/condition", "length(emial) > 3");
    ck_assert(has_control("property-step-0/fault"));
    fill_control("property-step-0/condition", "length(email) > 3");
    ck_assert(!has_control("property-step-0/fault"));
    assert_steps("go", "[{'do':'goto','target':'home','if':'length(email) > 3'}]");
}
END_TEST

START_TEST(a_frame_gives_its_look_to_what_is_in_it)
{
    restart_app(DRIVER_WIDTH, 1000);
    open_objects(SCREENS ",{'id':'odd','type':'rect','parent':'error','look':'sketch'}");
    select_only("in");
    click_control("property-look-1");
    ck_assert(node_of("in")->look && node_of("go")->look && !node_of("hello")->look);
    select_only("error");
    click_control("property-look-0");
    ck_assert(!node_of("odd")->look);
}
END_TEST

START_TEST(a_progress_bar_follows_its_slider)
{
    play_objects("{'id':'s','type':'slider','name':'level','value':30,'x':0,'y':0},"
                 "{'id':'bar','type':'progress','follows':'level','x':0,'y':60}");
    ck_assert_double_eq(property_of("bar", "value").number, 30);
    press_keys("Tab End");
    ck_assert_double_eq(property_of("bar", "value").number, 100);
    press_keys("F5");
    ck_assert_double_eq(property_of("bar", "value").number, 0);
}
END_TEST

START_TEST(a_progress_bar_does_not_follow_a_password)
{
    play_objects("{'id':'pin','type':'textbox','name':'pin','password':true,'x':0,'y':0},"
                 "{'id':'bar','type':'progress','follows':'pin','x':0,'y':60}");
    fill("pin", "42");
    ck_assert_double_eq(property_of("bar", "value").number, 0);
}
END_TEST

START_TEST(hints_name_the_keys_as_they_are_bound)
{
    open_objects(SCREENS);
    ck_assert(keymap_bind("play", "Ctrl+p", NULL) && keymap_bind("overlay", "", NULL));
    const char *hint = editor_hint(app.editor);
    keymap_reset();
    ck_assert_str_eq(hint, "Click to select · Ctrl+P operates widgets · Ctrl+K finds any command");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *result = suite_with_app("steps", &tests);
    tcase_add_test(tests, a_sign_in_flow_is_made_without_touching_the_file);
    tcase_add_test(tests, steps_are_added_reordered_and_removed_and_each_is_undone);
    tcase_add_test(tests, a_condition_that_has_no_value_yet_saves_and_can_be_dropped);
    tcase_add_test(tests, escape_closes_the_picker_and_keeps_the_selection);
    tcase_add_test(tests, a_link_dropped_on_no_other_frame_changes_nothing);
    tcase_add_test(tests, all_links_show_if_asked_for_and_in_no_export);
    tcase_add_loop_test(tests, a_broken_step_is_flagged_until_it_is_mended, 0, 2);
    tcase_add_test(tests, renaming_a_widget_takes_its_uses_along);
    tcase_add_loop_test(tests, a_name_that_would_not_work_is_refused, 0, 2);
    tcase_add_test(tests, copied_screens_work_on_their_own);
    tcase_add_test(tests, a_frame_takes_a_standard_size_and_leaves_its_children);
    tcase_add_test(tests, frames_are_numbered_renamed_and_duplicated_side_by_side);
    tcase_add_test(tests, back_keeps_what_was_typed_and_reset_clears_it);
    tcase_add_test(tests, a_click_on_nothing_flashes_the_hotspots);
    tcase_add_test(tests, a_progress_bar_picks_a_slider_that_has_no_name_yet);
    tcase_add_test(tests, the_picker_outlines_its_choice_above_itself_too);
    tcase_add_test(tests, counting_and_common_conditions_need_no_code);
    tcase_add_test(tests, a_formula_field_completes_names_and_a_fault_is_flagged);
    tcase_add_test(tests, a_frame_gives_its_look_to_what_is_in_it);
    tcase_add_test(tests, a_progress_bar_follows_its_slider);
    tcase_add_test(tests, a_progress_bar_does_not_follow_a_password);
    tcase_add_test(tests, hints_name_the_keys_as_they_are_bound);
    return result;
}
