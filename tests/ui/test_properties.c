/* The property panel, the colour picker, and the style that is remembered and copied. */
#include "support/pointing.h"

#include "catalog/catalog.h"
#include "editor/edits/style.h"
#include "editor/selection.h"
#include "ui/properties/summary.h"

#define BOXES                                                                                      \
    "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':80,'fill':'#f00','stroke_width':4},"          \
    "{'id':'b','type':'ellipse','x':200,'y':20,'w':100,'h':80,'fill':'#00f'}"

static const Color RED = 0xff0000ff, BLUE = 0x0000ffff;

static ptrdiff_t undo_steps(void) {
    return app.editor->document.history.done;
}

static void open_and_select_a(void) {
    open_objects(BOXES);
    click_object("a");
}

static void open_picker(void) {
    open_and_select_a();
    click_control("property-fill");
}

static Value new_value(const char *type, const char *name) {
    Entry entry = style_new_entry(app.editor, catalog_find(type), SCENE_NONE);
    const Value value = object_get(entry.object.ref, name);
    entry_finish(&entry);
    return value;
}

START_TEST(every_type_has_a_panel_within_the_window)
{
    Entry entry = style_new_entry(app.editor, catalog_at((size_t)_i), SCENE_NONE);
    entry.node.id = symbol_intern("it");
    scene_insert_one(app.editor->scene, 0, entry);
    selection_set_one(app.editor, symbol_intern("it"));
    ck_assert(has_control(catalog_at((size_t)_i)->is_variable ? "property-value" : "property-x"));
    ck_assert(
        rect_encloses((Rect){0, 0, DRIVER_WIDTH, DRIVER_HEIGHT}, control_box("property-panel")));
}
END_TEST

START_TEST(differing_values_are_mixed_and_an_edit_reaches_all)
{
    open_objects(BOXES);
    press_keys("Ctrl+a");
    ck_assert_str_eq(control_value("property-stroke_width", "placeholder").text, "Mixed");
    ck_assert_str_eq(control_value("property-stroke_width", "text").text, "");
    ck_assert_str_eq(control_value("property-opacity", "text").text, "100%");
    fill_control("property-stroke_width", "7");
    ck_assert_double_eq(property_of("a", "stroke_width").number, 7);
    ck_assert_double_eq(property_of("b", "stroke_width").number, 7);
    ck_assert_str_eq(control_value("property-stroke_width", "text").text, "7");
    fill_control("property-radius", "9");
    ck_assert_double_eq(property_of("a", "radius").number, 9);
    click_control("property-dash-2");
    ck_assert_int_eq(property_of("b", "dash").index, DASH_DOTTED);
    ck_assert_int_eq(undo_steps(), 3);
}
END_TEST

START_TEST(a_group_is_styled_through_its_members_but_named_itself)
{
    open_objects(BOXES);
    press_keys("Ctrl+a Ctrl+g");
    fill_control("property-opacity", "40%");
    ck_assert_double_eq(node_of("b")->opacity, 0.4);
    fill_control("property-name", "pair");
    click_control("property-locked");
    const Node *group = scene_node(app.editor->scene, 0);
    ck_assert_str_eq(group->name, "pair");
    ck_assert(group->locked && !node_of("a")->locked);
}
END_TEST

START_TEST(the_box_of_several_moves_and_stretches_them_with_their_arrows)
{
    open_objects(BOXES
                 ",{'id':'c','type':'rect','x':0,'y':300,'w':100,'h':80},"
                 "{'id':'link','type':'arrow','points':[[50,80],[50,300]],'from':'a','to':'c'}");
    selection_set_one(app.editor, symbol_intern("a"));
    selection_toggle(app.editor, symbol_intern("b"));
    ck_assert_str_eq(control_value("property-w", "text").text, "300");
    fill_control("property-y", "50");
    fill_control("property-w", "150");
    ck_assert(rect_equal(node_of("a")->box, (Rect){0, 50, 50, 80}));
    ck_assert_double_eq_tol(node_of("b")->x, 100, 1e-9);
    ck_assert_double_ge(node_of("link")->y, 130);
    fill_control("property-angle", "180");
    ck_assert_double_eq(node_of("b")->angle, 180);
    ck_assert_double_eq_tol(node_of("b")->x, 0, 1e-9);
}
END_TEST

START_TEST(a_slider_drag_is_live_and_one_step)
{
    open_and_select_a();
    press_at(on_control("property-opacity-slider", 0.8, 0.5));
    move_to(on_control("property-opacity-slider", 0.5, 0.5));
    ck_assert_double_eq(node_of("a")->opacity, 0.5);
    ck_assert_int_eq(undo_steps(), 0);
    release_at(on_control("property-opacity-slider", -1, 3));
    ck_assert_double_eq(node_of("a")->opacity, 0);
    ck_assert_int_eq(undo_steps(), 1);
    press_keys("Ctrl+z");
    ck_assert_double_eq(node_of("a")->opacity, 1);
}
END_TEST

START_TEST(escape_takes_a_slider_drag_back_and_remembers_nothing)
{
    open_and_select_a();
    press_at(on_control("property-stroke_width-slider", 0.9, 0.5));
    press_keys("Esc");
    release_at(on_control("property-stroke_width-slider", 0.7, 0.5));
    ck_assert_double_eq(property_of("a", "stroke_width").number, 4);
    ck_assert_double_eq(new_value("rect", "stroke_width").number, 2);
    ck_assert_int_eq(undo_steps(), 0);
    ck_assert_uint_eq(app.editor->selection->len, 1);
}
END_TEST

START_TEST(a_command_ends_a_slider_drag)
{
    open_and_select_a();
    press_at(on_control("property-opacity-slider", 0.5, 0.5));
    press_keys("Ctrl+d");
    release_at(on_control("property-opacity-slider", 0.2, 0.5));
    ck_assert_uint_eq(scene_count(app.editor->scene), 3);
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq(scene_node(app.editor->scene, i)->opacity, 1);
    ck_assert_int_eq(undo_steps(), 1);
    ck_assert(!scene_in_transaction(app.editor->scene));
}
END_TEST

START_TEST(a_field_left_for_a_slider_is_a_step_of_its_own)
{
    open_and_select_a();
    click_control("property-radius");
    press_keys("Ctrl+a");
    type_text("12");
    click_control("property-stroke_width-slider");
    ck_assert_double_eq(property_of("a", "radius").number, 12);
    ck_assert_double_eq(property_of("a", "stroke_width").number, 10);
    ck_assert_int_eq(undo_steps(), 2);
}
END_TEST

START_TEST(a_tool_is_styled_before_it_draws)
{
    open_objects("");
    press_keys("r");
    ck_assert(!has_control("property-x"));
    click_control("property-stroke-3");
    click_control("property-stroke_width-slider");
    ck_assert_int_eq(undo_steps(), 0);
    drag((Point){0, 0}, (Point){100, 100});
    const DynDraw drawn = scene_object(app.editor->scene, 0);
    ck_assert_uint_eq(object_get(drawn, "stroke").color, 0xdc2626ff);
    ck_assert_double_eq(object_get(drawn, "stroke_width").number, 10);
}
END_TEST

START_TEST(style_carries_over_only_to_types_that_start_alike)
{
    open_and_select_a();
    click_control("property-fill-2");
    ck_assert_uint_eq(new_value("ellipse", "fill").color, property_of("a", "fill").color);
    ck_assert_uint_eq(new_value("frame", "fill").color, COLOR_WHITE);
    ck_assert_uint_eq(new_value("button", "fill").color, COLOR_NONE);
}
END_TEST

static void paste_style(void) {
    editor_begin(app.editor);
    style_paste(app.editor);
    editor_commit(app.editor);
}

START_TEST(style_is_copied_without_content)
{
    open_and_select_a();
    paste_style();
    ck_assert_int_eq(undo_steps(), 0);
    fill_control("property-label", "Mine");
    style_copy(app.editor);
    click_object("b");
    paste_style();
    ck_assert_uint_eq(property_of("b", "fill").color, RED);
    ck_assert_double_eq(property_of("b", "stroke_width").number, 4);
    ck_assert_str_eq(property_of("b", "label").text, "");
    press_keys("Ctrl+z");
    ck_assert_uint_eq(property_of("b", "fill").color, BLUE);
}
END_TEST

START_TEST(the_font_list_keeps_an_unusual_family)
{
    open_objects("{'id':'t','type':'text','x':0,'y':0,'text':'Hello','font':'Rare Face'}");
    click_object("t");
    ck_assert_int_eq(control_value("property-font", "selected").index, 4);
    click_control("property-font");
    press_keys("Up Enter");
    ck_assert_str_eq(property_of("t", "font").text, FONT_MONO);
}
END_TEST

START_TEST(a_shape_grows_for_its_label_and_a_text_keeps_its_words)
{
    open_objects(BOXES ",{'id':'t','type':'text','x':0,'y':200,'text':'Hello'}");
    click_object("a");
    fill_control("property-label", "A few words to fit");
    ck_assert_double_eq(node_of("a")->h, 80);
    fill_control("property-font_size", "40");
    ck_assert_double_gt(node_of("a")->h, 120);
    selection_set_one(app.editor, symbol_intern("t"));
    ck_assert_str_eq(control_value("property-text", "text").text, "Hello");
    fill_control("property-text", "Goodbye");
    ck_assert_str_eq(property_of("t", "text").text, "Goodbye");
}
END_TEST

START_TEST(a_password_has_no_row)
{
    open_objects("{'id':'open','type':'textbox','x':0,'y':0,'text':'plain'},"
                 "{'id':'shut','type':'textbox','x':0,'y':100,'password':true}");
    click_object("open");
    ck_assert(has_control("property-text"));
    press_keys("Ctrl+a");
    ck_assert(!has_control("property-text"));
}
END_TEST

START_TEST(a_short_window_scrolls_and_keeps_what_was_typed)
{
    open_and_select_a();
    shell_resize(app.shell, 800, 600, 1);
    ck_assert(!has_control("property-color"));
    click_control("property-label");
    type_text("Kept");
    turn_wheel(0, 20);
    ck_assert(has_control("property-color") && !has_control("property-label"));
    ck_assert_str_eq(property_of("a", "label").text, "Kept");
    drag(on_control("property-scroll", 0.5, 0.9), on_control("property-scroll", 0.5, 0));
    click_control("property-section-0");
    ck_assert(has_control("property-color") && !has_control("property-x"));
}
END_TEST

START_TEST(a_large_selection_is_scanned_only_when_a_change_is_over)
{
    open_objects("");
    Scene *scene = app.editor->scene;
    for (size_t i = 0; i < 1000; i++)
        scene_insert_one(
            scene, i,
            (Entry){node_new(id_new(), (Rect){0, 0, 9, 9}), object_new(catalog_find("rect"))});
    press_keys("Ctrl+a");
    Summary summary = {0};
    summary_update(&summary, app.editor);
    g_autoptr(GArray) first = g_array_ref(summary.findings);
    summary_update(&summary, app.editor);
    editor_begin(app.editor);
    scene_edit_node(scene, 5)->opacity = 0.5;
    summary_update(&summary, app.editor);
    ck_assert_ptr_eq(summary.findings, first);
    editor_commit(app.editor);
    summary_update(&summary, app.editor);
    ck_assert(summary_find(&summary, "opacity")->is_mixed);
    summary_finish(&summary);
}
END_TEST

START_TEST(the_picker_takes_swatches_hex_and_recent_colours)
{
    open_picker();
    click_control("picker-strong-3");
    ck_assert_uint_eq(property_of("a", "fill").color, 0x2f9e44ff);
    fill_control("picker-hex", "12AB34");
    ck_assert_uint_eq(property_of("a", "fill").color, 0x12ab34ff);
    fill_control("picker-hex", "greenish");
    ASSERT_CONTAINS(editor_hint(app.editor), "not a colour");
    click_control("picker-recent-1");
    ck_assert_uint_eq(property_of("a", "fill").color, 0x2f9e44ff);
    ck_assert(!has_control("picker-recent-2"));
    press_keys("Esc");
    ck_assert(!has_control("picker") && has_control("property-fill"));
}
END_TEST

START_TEST(a_press_outside_applies_the_hex_and_closes_the_picker)
{
    open_picker();
    click_control("picker-hex");
    press_keys("Ctrl+a");
    type_text("#0f0");
    click_object("b");
    ck_assert_uint_eq(property_of("a", "fill").color, 0x00ff00ff);
    ck_assert_uint_eq(property_of("b", "fill").color, BLUE);
    ck_assert(!has_control("picker"));
}
END_TEST

START_TEST(colour_drags_are_one_step_each_and_keep_the_hue_through_black)
{
    open_picker();
    drag(on_control("picker-hue", 0.1, 0.5), on_control("picker-hue", 0.5, 0.5));
    ck_assert_uint_eq(property_of("a", "fill").color, 0x00ffffff);
    press_at(on_control("picker-square", 0.5, 0.5));
    move_to(on_control("picker-square", 0.5, 2));
    ck_assert_uint_eq(property_of("a", "fill").color, COLOR_BLACK);
    release_at(on_control("picker-square", 2, 0.5));
    ck_assert_uint_eq(property_of("a", "fill").color, 0x008080ff);
    press_at(on_control("picker-square", 0.1, 0.1));
    press_keys("Esc");
    release_at(on_control("picker-square", 0.2, 0.1));
    ck_assert_uint_eq(property_of("a", "fill").color, 0x008080ff);
    ck_assert_int_eq(undo_steps(), 2);
}
END_TEST

START_TEST(the_eyedropper_takes_a_colour_without_selecting)
{
    open_picker();
    click_control("picker-eyedropper");
    move_to(center_of("b"));
    ck_assert_uint_eq(window_pixel(point_add(center_of("b"), (Point){32, 36})), BLUE);
    press_keys("Esc");
    ck_assert(has_control("picker"));
    ck_assert_uint_eq(property_of("a", "fill").color, RED);
    click_control("picker-eyedropper");
    click_object("b");
    ck_assert_uint_eq(property_of("a", "fill").color, BLUE);
    ck_assert(selection_has(app.editor, symbol_intern("a")));
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("properties", &tests);
    tcase_add_loop_test(tests, every_type_has_a_panel_within_the_window, 0, (int)catalog_count());
    tcase_add_test(tests, differing_values_are_mixed_and_an_edit_reaches_all);
    tcase_add_test(tests, a_group_is_styled_through_its_members_but_named_itself);
    tcase_add_test(tests, the_box_of_several_moves_and_stretches_them_with_their_arrows);
    tcase_add_test(tests, a_slider_drag_is_live_and_one_step);
    tcase_add_test(tests, escape_takes_a_slider_drag_back_and_remembers_nothing);
    tcase_add_test(tests, a_command_ends_a_slider_drag);
    tcase_add_test(tests, a_field_left_for_a_slider_is_a_step_of_its_own);
    tcase_add_test(tests, a_tool_is_styled_before_it_draws);
    tcase_add_test(tests, style_carries_over_only_to_types_that_start_alike);
    tcase_add_test(tests, style_is_copied_without_content);
    tcase_add_test(tests, the_font_list_keeps_an_unusual_family);
    tcase_add_test(tests, a_shape_grows_for_its_label_and_a_text_keeps_its_words);
    tcase_add_test(tests, a_password_has_no_row);
    tcase_add_test(tests, a_short_window_scrolls_and_keeps_what_was_typed);
    tcase_add_test(tests, a_large_selection_is_scanned_only_when_a_change_is_over);
    tcase_add_test(tests, the_picker_takes_swatches_hex_and_recent_colours);
    tcase_add_test(tests, a_press_outside_applies_the_hex_and_closes_the_picker);
    tcase_add_test(tests, colour_drags_are_one_step_each_and_keep_the_hue_through_black);
    tcase_add_test(tests, the_eyedropper_takes_a_colour_without_selecting);
    return made;
}
