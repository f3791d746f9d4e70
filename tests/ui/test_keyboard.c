/* Everything can be done with no pointer. */
#include "support/driver.h"

#include "editor/files/document.h"
#include "editor/selection.h"
#include "interact/targets.h"
#include "scene/query.h"
#include "ui/kit/controls.h"
#include "ui/kit/focus.h"
#include "ui/shell_state.h"

#include <string.h>

#define SCREENS                                                                                    \
    "{'id':'one','type':'frame','w':200,'h':200},"                                                 \
    "{'id':'go','type':'button','parent':'one','label':'Go','on_click':["                          \
    "{'do':'set','target':'box','value':'x'},{'do':'goto','target':'one'}]},"                      \
    "{'id':'fixed','type':'rect','locked':true},{'id':'g','type':'group'},"                        \
    "{'id':'member','type':'rect','parent':'g','y':300},"                                          \
    "{'id':'box','type':'rect','x':220,'fill':'#dc2626','label':'A'},"                             \
    "{'id':'far','type':'arrow','x':5000,'w':100}"

static const char *focused(void) {
    return symbol_text(ui_focused(&app.shell->ui));
}

static void tab_to(const char *key) {
    for (int presses = 0; strcmp(focused(), key) != 0; presses++) {
        ck_assert_msg(presses < 300, "Tab never reaches %s", key);
        press_keys("Tab");
    }
}

/* Those that a click could reach. A scroll bar is none, since lists follow the keys. */
static void note_clickable(GHashTable *keys) {
    Scene *controls = app.shell->ui.scene;
    g_autoptr(GArray) targets = targets_in_order(shell_controls(app.shell));
    for (guint i = 0; i < targets->len; i++) {
        const size_t index = INDEX_AT(targets, i);
        const char *key = symbol_text(scene_node(controls, index)->id);
        if (target_at(controls, rect_center(scene_box(controls, index))) == index &&
            !g_str_has_suffix(key, "-scroll"))
            g_hash_table_add(keys, (void *)key);
    }
}

static const struct {
    const char *selected, *keys, *opener;
    const char *last; /* a control that starts out of view */
} views[] = {
    {"go", "Ctrl+l", .last = "property-font_size"},
    {"box", .last = "property-line_height"},
    {"far", .last = "property-head_size"},
    {"box", .opener = "property-fill"},
    {"go", .opener = "property-step-0/target"},
    {"box", .keys = "Ctrl+f"},
    {"box", .keys = "F10"},
    {"box", .keys = "Shift+F10"},
    {"box", .keys = "m"},
    {"box", .keys = "w"},
    {"box", .keys = "Ctrl+k"},
    {"box", .keys = "F1"},
    {"box", .keys = "Ctrl+Shift+e"},
    {"box", .keys = "Right Ctrl+n"},
    {"box", .keys = "Ctrl+o"},
    {"box", .keys = "F5 F6"},
};

START_TEST(tab_reaches_every_control_that_a_click_does)
{
    static const BannerChoice choices[] = {{.label = "Keep"}, {.label = "Discard"}, {0}};
    restart_app(800, 600);
    open_objects(SCREENS);
    banner_show(app.editor, BANNER_CHANGED, choices, "Which?");
    select_only(views[_i].selected);
    if (views[_i].keys)
        press_keys(views[_i].keys);
    if (views[_i].opener) {
        tab_to(views[_i].opener);
        press_keys("Enter");
    }
    g_autoptr(GHashTable) unreached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    if (views[_i].last)
        g_hash_table_add(unreached, (void *)symbol_text(symbol_intern(views[_i].last)));
    do { /* with no painting, which would take most of the time */
        note_clickable(unreached);
        shell_handle(app.shell, &(InputEvent){INPUT_KEY, .key = KEY_TAB});
    } while (g_hash_table_add(reached, (void *)focused()));
    g_autoptr(GList) keys = g_hash_table_get_keys(unreached);
    ck_assert_ptr_nonnull(keys);
    for (const GList *key = keys; key; key = key->next)
        ck_assert_msg(g_hash_table_contains(reached, key->data), "no key reaches %s",
                      (const char *)key->data);
}
END_TEST

START_TEST(the_focus_goes_by_panels_and_by_arrows)
{
    open_objects(SCREENS);
    press_keys("Tab");
    ck_assert_str_eq(focused(), "menu");
    press_keys("F6 Right Right");
    ck_assert_str_eq(focused(), "rect");
    ASSERT_CONTAINS(app.shell->ui.tooltip, "Rectangle");
    const size_t count = object_count();
    press_keys("Enter Enter");
    ck_assert_uint_eq(object_count(), count + 1);
    press_keys("Tab");
    ASSERT_CONTAINS(focused(), "property-");
    press_keys("Esc");
    ck_assert_str_eq(focused(), "");
    ck_assert_uint_eq(app.editor->selection->len, 1);
}
END_TEST

START_TEST(objects_are_selected_in_turn_and_brought_into_view)
{
    open_objects(SCREENS);
    static const char *const order[] = {"one", "go", "g", "box", "far", "one"};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        press_keys(".");
        ck_assert_str_eq(selected_id(), order[i]);
    }
    press_keys(",");
    ck_assert_str_eq(selected_id(), "far");
    ck_assert(rect_contains(app.editor->viewport.uncovered, on_screen(center_of("far"))));
}
END_TEST

START_TEST(enter_adds_what_the_tool_makes)
{
    open_objects("");
    press_keys(". t Enter");
    type_text("Hi");
    send_event((InputEvent){INPUT_KEY, .key = KEY_PAGE_DOWN});
    press_keys("Ctrl+2");
    ck_assert_uint_eq(host_format(app.editor->host).color, 0xdc2626ff);
    press_keys("Esc");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "Hi");
    press_keys("t Enter Esc");
    ck_assert_uint_eq(object_count(), 2);
    press_keys("Ctrl+z o Enter");
    ck_assert_double_lt(point_distance(on_screen(center_of(selected_id())),
                                       rect_center(app.editor->viewport.uncovered)),
                        2);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(the_colour_picker_takes_the_keys_and_gives_them_back)
{
    open_objects(SCREENS);
    select_only("box");
    tab_to("property-fill");
    press_keys("Enter Down Left Enter");
    ck_assert_uint_eq(property_of("box", "fill").color, 0xffc9c9ff);
    tab_to("picker-square");
    press_keys("Down");
    ck_assert_uint_eq(property_of("box", "fill").color, 0xf2bfbfff);
    press_keys("Tab Right Esc");
    ck_assert_uint_eq(property_of("box", "fill").color, 0xf2c7bfff);
    ck_assert_str_eq(focused(), "property-fill");
}
END_TEST

START_TEST(the_list_of_layers_selects_folds_hides_and_renames)
{
    open_objects(SCREENS);
    press_keys("Ctrl+l");
    tab_to("layers-list");
    press_keys("Down Down Space");
    ck_assert(node_of("box")->hidden);
    press_keys("Down Left Down");
    ck_assert_str_eq(selected_id(), "fixed");
    press_keys("Shift+Up Shift+Up");
    ck_assert(is_selected("fixed") && is_selected("g") && is_selected("box"));
    press_keys("Enter");
    type_text("lid");
    press_keys("Enter");
    ck_assert_str_eq(node_of("box")->name, "lid");
    ck_assert_str_eq(focused(), "layers-list");
}
END_TEST

START_TEST(the_background_is_an_edit_like_any_other)
{
    open_objects(SCREENS);
    run_from_palette("background");
    press_keys("Down Enter Esc");
    ck_assert(!has_control("picker") && document_is_unsaved(app.editor));
    ck_assert_uint_eq(window_pixel((Point){500, 250}), 0xffd8a8ff);
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(saved, "#ffd8a8");
    press_keys("Ctrl+z");
    ck_assert(!document_is_unsaved(app.editor));
    ck_assert_uint_eq(window_pixel((Point){500, 250}), COLOR_WHITE);
    press_keys("Ctrl+y");
    run_from_palette("background");
    click_control("picker-square");
    ck_assert_uint_ne(app.editor->document.drawing->background, 0xffd8a8ff);
    press_keys("Ctrl+z");
    g_autofree char *redone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(redone, saved);
}
END_TEST

START_TEST(a_background_survives_a_crash)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    autosave_start(app.editor, folder);
    press_keys("r Enter");
    pass_time(1000);
    run_from_palette("background");
    press_keys("Down Enter Esc");
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    autosave_start(app.editor, folder);
    ck_assert(autosave_recover(app.editor, NULL));
    ck_assert_uint_eq(app.editor->document.drawing->background, 0xffd8a8ff);
    ck_assert_uint_eq(object_count(), 1);
    autosave_stop(app.editor);
}
END_TEST

START_TEST(an_empty_spacing_is_the_automatic_one)
{
    open_objects(SCREENS);
    select_only("box");
    tab_to("property-line_height");
    type_text("1.5");
    press_keys("Tab Shift+Tab");
    ck_assert_double_eq(property_of("box", "line_height").number, 1.5);
    press_keys("Backspace Enter");
    ck_assert_double_eq(property_of("box", "line_height").number, 0);
}
END_TEST

START_TEST(a_failed_save_goes_on_elsewhere_and_then_quits)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *gone = g_build_filename(folder, "gone", "a.dyndraw", NULL);
    g_autofree char *other = g_build_filename(folder, "b.dyndraw", NULL);
    editor_set_drawing(app.editor, parse_objects(""), gone);
    press_keys("r Enter Ctrl+q Enter");
    ck_assert(!app.editor->wants_to_quit);
    press_keys("Enter");
    fill_control("file-name-field", other);
    ck_assert(g_file_test(other, G_FILE_TEST_EXISTS) && app.editor->wants_to_quit);
}
END_TEST

/* The key pointer starts on the selection, which is `a`. */
static void point_from_a(void) {
    open_objects("{'id':'a','type':'rect','x':100,'y':100,'w':80,'h':80,'fill':'#dc2626'},"
                 "{'id':'b','type':'rect','x':400,'y':100,'w':80,'h':80,'fill':'#16a34a'}");
    select_only("a");
    press_keys("j");
}

START_TEST(the_key_pointer_joins_two_shapes)
{
    point_from_a();
    press_keys("a Space Ctrl+Right Ctrl+Right Ctrl+Right Space");
    ck_assert_str_eq(symbol_text(property_of(selected_id(), "from").id), "a");
    ck_assert_str_eq(symbol_text(property_of(selected_id(), "to").id), "b");
}
END_TEST

START_TEST(the_key_pointer_drags_while_space_is_held_and_repeats)
{
    point_from_a();
    send_event((InputEvent){INPUT_KEY, .key = ' '});
    press_keys("Ctrl+Down Right");
    send_event((InputEvent){INPUT_KEY, .key = ' '});
    press_keys("Shift+Right");
    send_event((InputEvent){INPUT_KEY_UP, .key = ' '});
    ck_assert(!editor_is_dragging(app.editor));
    ASSERT_BOX("a", 111, 200, 80, 80);
}
END_TEST

START_TEST(escape_cancels_the_key_pointers_drag_and_then_ends_it)
{
    point_from_a();
    press_keys("Space Ctrl+Down Esc");
    ASSERT_BOX("a", 100, 100, 80, 80);
    ck_assert(app.editor->input.points_by_keys);
    press_keys("Esc Right");
    ASSERT_BOX("a", 101, 100, 80, 80);
}
END_TEST

START_TEST(the_mouse_takes_over_from_the_key_pointer_and_keeps_its_work)
{
    point_from_a();
    press_keys("p Space Ctrl+Down Ctrl+Right");
    move_to((Point){0, 0});
    ck_assert(!app.editor->input.points_by_keys && !editor_is_dragging(app.editor));
    ck_assert_uint_eq(object_count(), 3);
}
END_TEST

START_TEST(the_key_pointer_clicks_and_leaves_typing_its_keys)
{
    point_from_a();
    press_keys("Ctrl+Right Ctrl+Right Ctrl+Right Shift+Enter");
    ck_assert(is_selected("a") && is_selected("b"));
    press_keys("Left Enter Enter");
    type_text("ac");
    press_keys("Left");
    type_text("b");
    press_keys("Esc");
    ck_assert_str_eq(property_of("b", "label").text, "abc");
    ck_assert(app.editor->input.points_by_keys);
}
END_TEST

START_TEST(a_command_finishes_the_key_pointers_drag_first)
{
    point_from_a();
    press_keys("Space Ctrl+Down Ctrl+c");
    ASSERT_BOX("a", 100, 200, 80, 80);
    press_keys("Space Ctrl+Down Ctrl+z");
    ASSERT_BOX("a", 100, 200, 80, 80);
    ck_assert(!app.shell->key_pointer.is_down);
}
END_TEST

START_TEST(escape_leaves_a_text_box_for_the_key_pointer_and_stays_in_play)
{
    play_objects("{'id':'t','type':'textbox'}");
    press_keys("j Tab");
    ck_assert_uint_eq(shell_edited(app.shell), symbol_intern("t"));
    press_keys("Esc");
    ck_assert(app.editor->play && app.editor->input.points_by_keys);
    ck_assert_uint_eq(shell_edited(app.shell), 0);
}
END_TEST

START_TEST(arrows_never_leave_a_panel_but_the_key_pointer_does)
{
    point_from_a();
    press_keys("Esc F6");
    for (int presses = 0; presses < 30; presses++)
        press_keys("Down");
    press_keys("Left");
    ck_assert_str_ne(focused(), "");
    ck_assert_double_eq(node_of("a")->x, 100);
    tab_to("property-fill");
    press_keys("j");
    ck_assert(app.editor->input.points_by_keys);
}
END_TEST

START_TEST(the_key_pointer_pans_at_the_edge)
{
    point_from_a();
    press_keys("Ctrl+Left Ctrl+Left Ctrl+Left");
    ck_assert_double_eq(view_to_document(&app.editor->viewport.view, app.editor->input.pointer).x,
                        140 - 300);
    ck_assert_double_gt(app.editor->input.pointer.x, 0);
}
END_TEST

START_TEST(the_eyedropper_works_by_keys)
{
    point_from_a();
    press_keys("Esc");
    tab_to("property-fill");
    press_keys("Enter");
    tab_to("picker-eyedropper");
    press_keys("Enter Ctrl+Right Ctrl+Right Ctrl+Right Enter");
    ck_assert_uint_eq(property_of("a", "fill").color, 0x16a34aff);
}
END_TEST

START_TEST(the_shortcut_sheet_holds_all_its_rows)
{
    press_keys("F1");
    const Scene *controls = shell_controls(app.shell);
    const Rect sheet = scene_box(controls, index_of(controls, "shortcuts-panel"));
    g_auto(Pixels) window = screenshot();
    for (int y = (int)(sheet.y + sheet.h) - 10; y < sheet.y + sheet.h - 2; y++)
        for (int x = (int)sheet.x + 20; x < sheet.x + sheet.w - 20; x++)
            ck_assert_uint_eq(pixel_at(window, x, y), theme_light.surface);
}
END_TEST

static void build_field_and_button(Ui *ui, bool is_field_first) {
    ui_begin(ui, NULL);
    for (int i = 0; i < 2; i++)
        if ((i == 0) == is_field_first)
            ui_hinted_field(ui, ui_key("field"), (Rect){0, 0, 90, 30}, "", "", FIELD_LINE);
        else
            ui_button(ui, ui_key("button"), (Rect){100, 0, 90, 30}, (ButtonLook){.label = "OK"});
    ui_end(ui);
}

START_TEST(typing_outlasts_a_change_in_the_order_of_controls)
{
    Ui *ui = &app.shell->ui;
    build_field_and_button(ui, true);
    host_focus(ui->host, ui_key("field"));
    host_handle(ui->host, &(InputEvent){INPUT_TEXT, .text = "half a na"});
    build_field_and_button(ui, false);
    ck_assert_str_eq(focused(), "field");
    ck_assert_str_eq(object_get(scene_object(ui->scene, 1), "text").text, "half a na");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("keyboard", &tests);
    tcase_add_loop_test(tests, tab_reaches_every_control_that_a_click_does, 0, G_N_ELEMENTS(views));
    tcase_add_test(tests, the_focus_goes_by_panels_and_by_arrows);
    tcase_add_test(tests, objects_are_selected_in_turn_and_brought_into_view);
    tcase_add_test(tests, enter_adds_what_the_tool_makes);
    tcase_add_test(tests, the_colour_picker_takes_the_keys_and_gives_them_back);
    tcase_add_test(tests, the_list_of_layers_selects_folds_hides_and_renames);
    tcase_add_test(tests, the_background_is_an_edit_like_any_other);
    tcase_add_test(tests, a_background_survives_a_crash);
    tcase_add_test(tests, an_empty_spacing_is_the_automatic_one);
    tcase_add_test(tests, a_failed_save_goes_on_elsewhere_and_then_quits);
    tcase_add_test(tests, the_key_pointer_joins_two_shapes);
    tcase_add_test(tests, the_key_pointer_drags_while_space_is_held_and_repeats);
    tcase_add_test(tests, escape_cancels_the_key_pointers_drag_and_then_ends_it);
    tcase_add_test(tests, the_mouse_takes_over_from_the_key_pointer_and_keeps_its_work);
    tcase_add_test(tests, the_key_pointer_clicks_and_leaves_typing_its_keys);
    tcase_add_test(tests, a_command_finishes_the_key_pointers_drag_first);
    tcase_add_test(tests, escape_leaves_a_text_box_for_the_key_pointer_and_stays_in_play);
    tcase_add_test(tests, arrows_never_leave_a_panel_but_the_key_pointer_does);
    tcase_add_test(tests, the_key_pointer_pans_at_the_edge);
    tcase_add_test(tests, the_eyedropper_works_by_keys);
    tcase_add_test(tests, the_shortcut_sheet_holds_all_its_rows);
    tcase_add_test(tests, typing_outlasts_a_change_in_the_order_of_controls);
    return made;
}
