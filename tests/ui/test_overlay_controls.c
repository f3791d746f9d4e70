/* The overlay on menus, dialogs, pop-ups and the property panel, in a small window. */
#include "support/overlay_kit.h"
#include "support/pointing.h"

#include "inspect/facts.h"
#include "ui/kit/panel.h"

#include <string.h>

static void inspect_controls(void) {
    restart_app(800, 600);
    open_objects("{'id':'pin','type':'textbox','x':0,'y':0,'w':60,'h':40,'password':true},"
                 "{'id':'box','type':'rect','x':0,'y':80,'w':60,'h':40,'fill':'#ccc'}");
    press_keys("F12 F6 Down Enter Esc");
    ck_assert(app.editor->inspector.inspects_controls);
}

static void point_at(const char *key) {
    move_to(on_control(key, 0.5, 0.5));
}

static bool describes(const char *key) {
    const Scene *controls = shell_controls(app.shell);
    return panel_says(key) &&
           panel_says(hex((uintptr_t)scene_object(controls, index_of(controls, key)).data).text);
}

static bool is_above(const char *upper, const char *lower) {
    const Scene *controls = shell_controls(app.shell);
    return index_of(controls, upper) > index_of(controls, lower);
}

static const struct {
    const char *keys, *panel, *control;
} covers[] = {
    {"F10", "menu-panel", "menu-quit"},
    {"m", "menu-panel", "menu-laser"},
    {"Ctrl+k", "palette-panel", "palette-row-1"},
    {"w", "palette-panel", "palette-search"},
    {"Ctrl+o", "dialog", "file-cancel"},
    {"Ctrl+Shift+e", "dialog", "export-accept"},
    {"Ctrl+a Delete Ctrl+q", "dialog", "dialog-choice-1"},
};

START_TEST(a_menu_or_a_dialog_stays_open_beside_the_panel)
{
    const char *control = covers[_i].control;
    inspect_controls();
    press_keys(covers[_i].keys);
    ck_assert(!rect_overlaps(control_box(covers[_i].panel), control_box("overlay-panel")));
    ck_assert(is_above("overlay-panel", "scrim"));
    point_at(control);
    ck_assert(describes(control));

    app.held = MOD_CTRL;
    click_control(control);
    app.held = 0;
    point_at("overlay");
    ck_assert(describes(control) && panel_says("pinned"));

    click_control("overlay-tab/Scene");
    point_at("overlay-panel");
    turn_wheel(0, -100);
    ck_assert(panel_says("capacity"));
    click_control("overlay-tab/Object");
    point_at("overlay-panel");
    turn_wheel(0, 100);
    ck_assert(!panel_says("pinned"));
    press_keys("F6 Home Esc");
    ck_assert(panel_says("pinned") && has_control(control));

    press_keys("F12");
    ck_assert(!has_control("overlay-panel") && has_control(control));
    press_keys("F12");
    ck_assert(describes(control));
    press_keys("Esc");
    ck_assert(!has_control(control));
}
END_TEST

START_TEST(f12_opens_on_a_dialogs_controls_but_closes_a_menu_as_its_row_says)
{
    press_keys("F10 F12");
    ck_assert(!has_control("menu-panel") && !app.editor->inspector.inspects_controls);
    press_keys("F12 Ctrl+o F12");
    point_at("file-cancel");
    ck_assert(describes("file-cancel"));
    click_control("file-cancel");
    ck_assert(!has_control("dialog"));
}
END_TEST

START_TEST(the_panels_keys_do_not_reach_a_dialogs_field)
{
    inspect_controls();
    press_keys("Ctrl+o");
    type_text("a");
    press_keys("F6");
    type_text(" b");
    ck_assert_str_eq(control_value("file-name-field", "text").text, "ab");
}
END_TEST

START_TEST(where_they_overlap_the_one_last_pointed_at_is_on_top)
{
    inspect_controls();
    press_keys("?");
    point_at("shortcuts-close");
    ck_assert(is_above("shortcuts-panel", "overlay-panel") && describes("shortcuts-close"));
    move_to(on_control("overlay-panel", 0.99, 0.5));
    point_at("overlay-panel");
    ck_assert(is_above("overlay-panel", "shortcuts-panel"));
    move_to(on_control("shortcuts-panel", 0.1, 0.5));
    ck_assert(is_above("shortcuts-panel", "overlay-panel"));
}
END_TEST

START_TEST(a_control_that_a_panel_hides_is_not_described)
{
    inspect_controls();
    press_keys("?");
    point_at("undo");
    ck_assert_str_eq(symbol_text(app.editor->inspector.inspected_control), "shortcuts-text");
}
END_TEST

START_TEST(the_property_panel_and_its_picker_are_inspected)
{
    inspect_controls();
    click_object("box");
    ck_assert(!rect_overlaps(control_box("property-panel"), control_box("overlay-panel")));
    point_at("property-fill");
    ck_assert(describes("property-fill"));
    click_control("property-fill");
    ck_assert(control_box("picker").x >= 0);
    point_at("picker-soft-1");
    ck_assert(describes("picker-soft-1"));
}
END_TEST

START_TEST(a_field_takes_effect_when_the_panel_is_clicked)
{
    inspect_controls();
    click_object("box");
    click_control("property-name");
    type_text("lid");
    click_control("overlay-tab/Scene");
    ck_assert_str_eq(node_of("box")->name, "lid");
}
END_TEST

START_TEST(the_diagram_is_not_copied_under_a_dialog)
{
    inspect_controls();
    press_keys("Ctrl+o");
    point_at("file-cancel");
    press_keys("F6 Down Enter");
    ck_assert_str_eq(app.editor->interface.notice, "Close the dialog first");
    ck_assert_uint_eq(object_count(), 2);
}
END_TEST

START_TEST(no_control_holds_a_password)
{
    inspect_controls();
    click_object("pin");
    press_keys("Ctrl+l");
    editor_begin(app.editor);
    object_set(scene_edit_object(app.editor->scene, 0), "text", (Value){.text = "hunter2"});
    editor_commit(app.editor);
    ck_assert(has_control("property-panel"));
    const Scene *controls = shell_controls(app.shell);
    for (size_t i = 0; i < scene_count(controls); i++) {
        const DynDraw control = scene_object(controls, i);
        for (const Property *p = object_type(control)->properties; p->name; p++) {
            g_autofree char *value = property_describe(p, control, scene_box(controls, i));
            ck_assert_ptr_null(strstr(value, "hunter2"));
        }
    }
}
END_TEST

START_TEST(a_missing_supertrait_is_explained_as_missing)
{
    inspect_controls();
    press_keys("Ctrl+l");
    app.editor->inspector.pinned_control = ui_key("layers-list");
    app.editor->inspector.asked_place = symbol_intern("object:slot/label");
    press_keys("F6");
    ck_assert(panel_says("The type has no table") && !panel_says("loads this word"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("overlay on controls", &tests);
    tcase_add_loop_test(tests, a_menu_or_a_dialog_stays_open_beside_the_panel, 0,
                        G_N_ELEMENTS(covers));
    tcase_add_test(tests, f12_opens_on_a_dialogs_controls_but_closes_a_menu_as_its_row_says);
    tcase_add_test(tests, the_panels_keys_do_not_reach_a_dialogs_field);
    tcase_add_test(tests, where_they_overlap_the_one_last_pointed_at_is_on_top);
    tcase_add_test(tests, a_control_that_a_panel_hides_is_not_described);
    tcase_add_test(tests, the_property_panel_and_its_picker_are_inspected);
    tcase_add_test(tests, a_field_takes_effect_when_the_panel_is_clicked);
    tcase_add_test(tests, the_diagram_is_not_copied_under_a_dialog);
    tcase_add_test(tests, no_control_holds_a_password);
    tcase_add_test(tests, a_missing_supertrait_is_explained_as_missing);
    return made;
}
