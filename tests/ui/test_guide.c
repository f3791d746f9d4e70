/* The guide's jobs, done with no pointer, and what the interface says along the way. */
#include "support/driver.h"

#include "editor/files/document.h"
#include "editor/selection.h"
#include "scene/query.h"
#include "ui/kit/focus.h"
#include "ui/shell_state.h"

#include <string.h>

#define TWO_SCREENS                                                                                \
    "{'id':'one','type':'frame','w':200,'h':200},"                                                 \
    "{'id':'mail','type':'textbox','parent':'one','name':'email','y':100},"                        \
    "{'id':'go','type':'button','parent':'one'},"                                                  \
    "{'id':'two','type':'frame','x':300,'w':200,'h':200}"

static const char *focused(void) {
    return symbol_text(ui_focused(&app.shell->ui));
}

static void tab_to(const char *key) {
    for (int presses = 0; strcmp(focused(), key) != 0; presses++) {
        ck_assert_msg(presses < 100, "Tab never reaches %s", key);
        press_keys("Tab");
    }
}

static void open_with_button_selected(void) {
    open_objects(TWO_SCREENS);
    selection_set_one(app.editor, symbol_intern("go"));
    run_ready_sources();
}

static const char *add_widget(const char *name) {
    press_keys("w");
    pass_time(100);
    type_text(name);
    press_keys("Enter Esc");
    return selected_id();
}

static Rect footprint_of(const char *id) {
    return scene_footprint(app.editor->scene, scene_find(app.editor->scene, symbol_intern(id)));
}

START_TEST(enter_in_a_field_keeps_the_focus_only_if_keys_brought_it)
{
    open_with_button_selected();
    tab_to("property-opacity");
    type_text("50");
    press_keys("Enter");
    ck_assert_str_eq(focused(), "property-opacity");
    ck_assert_double_eq(node_of("go")->opacity, 0.5);
    type_text("25"); /* over the value, which is selected again */
    press_keys("Enter Esc");
    ck_assert_double_eq(node_of("go")->opacity, 0.25);
    ck_assert_str_eq(focused(), "");
    tab_to("property-label");
    fill_control("property-name", "go");
    ck_assert_str_eq(focused(), "");
}
END_TEST

START_TEST(the_focus_follows_a_step_from_its_adding_to_its_removal)
{
    open_with_button_selected();
    tab_to("property-step-add");
    press_keys("Enter Enter");
    ck_assert_uint_eq(node_of("go")->on_click->at[0].target, symbol_intern("two"));
    ck_assert_str_eq(focused(), "property-step-0/target");
    press_keys("Enter Esc");
    ck_assert_str_eq(focused(), "property-step-0/target");
    tab_to("property-step-0/subject");
    press_keys("Enter Down Enter");
    ck_assert_int_eq(node_of("go")->on_click->at[0].test, IF_FILLED);
    ck_assert_str_eq(focused(), "property-step-0/subject");
    press_keys("Shift+Tab Enter");
    ck_assert_ptr_null(node_of("go")->on_click);
    ck_assert_str_eq(focused(), "property-step-add");
}
END_TEST

START_TEST(a_picker_that_was_clicked_open_leaves_the_keys_to_the_canvas)
{
    open_with_button_selected();
    click_control("property-step-add");
    press_keys("Enter");
    ck_assert_ptr_nonnull(node_of("go")->on_click);
    ck_assert_str_eq(focused(), "");
}
END_TEST

START_TEST(widgets_added_by_keys_stack_down_the_selected_screen)
{
    restart_app(800, 600);
    press_keys("f Enter");
    const char *screen = selected_id();
    ck_assert_double_ge(on_screen(rect_origin(footprint_of(screen))).y,
                        app.editor->viewport.uncovered.y);
    press_keys("Ctrl+d ,");
    double bottom = footprint_of(screen).y;
    for (int i = 0; i < 3; i++) {
        const Rect box = footprint_of(add_widget(i < 2 ? "text box" : "button"));
        ck_assert(rect_encloses(footprint_of(screen), box));
        ck_assert_double_eq(rect_center(box).x, center_of(screen).x);
        ck_assert_double_gt(box.y, bottom);
        bottom = box.y + box.h;
    }
}
END_TEST

START_TEST(a_resting_pointer_does_not_pile_widgets_up)
{
    open_objects("");
    move_to((Point){200, 200});
    const Rect first = footprint_of(add_widget("button"));
    ck_assert_double_eq(rect_center(first).y, 200);
    ck_assert_double_gt(footprint_of(add_widget("button")).y, first.y + first.h);
}
END_TEST

START_TEST(a_narrow_window_still_shows_that_there_are_unsaved_edits)
{
    restart_app(800, 600);
    ck_assert(!has_control("file-name") && !has_control("file-unsaved"));
    press_keys("r Enter");
    ck_assert(has_control("file-unsaved"));
}
END_TEST

START_TEST(with_no_recent_files_the_dialog_offers_to_open_one)
{
    press_keys("Ctrl+Shift+o Enter");
    ck_assert(has_control("file-name-field"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("guide", &tests);
    tcase_add_test(tests, enter_in_a_field_keeps_the_focus_only_if_keys_brought_it);
    tcase_add_test(tests, the_focus_follows_a_step_from_its_adding_to_its_removal);
    tcase_add_test(tests, a_picker_that_was_clicked_open_leaves_the_keys_to_the_canvas);
    tcase_add_test(tests, widgets_added_by_keys_stack_down_the_selected_screen);
    tcase_add_test(tests, a_resting_pointer_does_not_pile_widgets_up);
    tcase_add_test(tests, a_narrow_window_still_shows_that_there_are_unsaved_edits);
    tcase_add_test(tests, with_no_recent_files_the_dialog_offers_to_open_one);
    return made;
}
