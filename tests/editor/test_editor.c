/* Edit mode, through the pointer and the keys. */
#include "support/driver.h"

#include "catalog/catalog.h"
#include "editor/selection.h"
#include "ui/panels/wares.h"

#include <string.h>

#define BOXES                                                                                      \
    "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':80,'fill':'#f00'},"                           \
    "{'id':'b','type':'rect','x':300,'y':0,'w':100,'h':80,'fill':'#00f'}"

static bool title_is_marked(void) {
    g_autofree char *title = shell_title(app.shell);
    return *title == '*';
}

/* The type's own cell or, if it has none, its first preset's. */
static void pick_from_palette(const ObjectType *type) {
    const Tool usual = {.type = type, .preset = type->section ? NULL : type->presets};
    g_autofree char *tab = g_strconcat("palette-section-", ware_section(&usual), NULL);
    g_autoptr(GArray) wares = wares_in_section(app.editor, ware_section(&usual));
    const Tool *ware = &g_array_index(wares, Tool, 0);
    while (ware->type != type)
        ware++;
    g_autofree char *cell =
        g_strconcat("palette-", ware->preset ? ware->preset->name : type->type.name, NULL);
    click_control("widgets");
    click_control(tab);
    click_control(cell);
}

static void add_from_toolbar(const ObjectType *type) {
    const char *name = type->type.name;
    const bool is_widget = type_vtable(&type->type, &widget_trait);
    g_autofree char *listed = g_strconcat("menu-", name, NULL);
    const char *tool = strcmp(name, "ink") == 0 ? "pen" : name;
    if (strcmp(name, "group") == 0)
        press_keys("Ctrl+a");
    if (has_control(tool) && !is_widget) {
        click_control(tool);
    } else if (is_widget || type->section || type->library) {
        pick_from_palette(type);
    } else {
        click_control("more");
        click_control(listed);
    }
    if (strcmp(name, "image") == 0) {
        g_autoptr(TempFolder) folder = temp_folder_new();
        g_autofree char *path = g_build_filename(folder, "picture.png", NULL);
        ck_assert_int_eq(cairo_surface_write_to_png(app.window, path), CAIRO_STATUS_SUCCESS);
        fill_control("file-name-field", path);
    } else if (strcmp(name, "group") != 0) {
        drag((Point){50, 200}, (Point){250, 260});
    }
    if (host_interaction(app.editor->host)->edited) {
        type_text("Hi");
        press_keys("Esc");
    }
}

START_TEST(every_type_can_be_added_and_taken_back)
{
    const ObjectType *type = catalog_at((size_t)_i);
    open_objects(BOXES);
    if (type->is_variable || type_has_flag(type, IS_MASTER | IS_INSTANCE)) /* see tests/layout */
        return;
    add_from_toolbar(type);
    size_t added = 0;
    for (size_t i = 0; i < object_count(); i++)
        added += i != index_of(app.editor->scene, "a") && i != index_of(app.editor->scene, "b") &&
                 object_type(scene_object(app.editor->scene, i)) == type;
    ck_assert_msg(added == 1, "no %s was added", type->type.name);
    ck_assert(object_count() == 3 || type_has_flag(type, HOLDS_LANES));
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 2);
    ck_assert(!title_is_marked());
}
END_TEST

START_TEST(clicks_select_and_shift_toggles)
{
    open_objects(BOXES);
    click_object("a");
    ck_assert_str_eq(selected_id(), "a");
    app.held = MOD_SHIFT;
    click_object("b");
    ck_assert(is_selected("a") && is_selected("b"));
    click_object("a");
    ck_assert_str_eq(selected_id(), "b");
    app.held = 0;
    click_at((Point){200, 300});
    ck_assert_uint_eq(app.editor->selection->len, 0);
}
END_TEST

START_TEST(a_marquee_selects_what_it_encloses)
{
    open_objects(BOXES);
    drag((Point){-30, -30}, (Point){200, 120});
    ck_assert_str_eq(selected_id(), "a");
    drag((Point){450, 120}, (Point){-30, -30});
    ck_assert(is_selected("a") && is_selected("b"));
}
END_TEST

START_TEST(a_drag_moves_in_one_undo_step)
{
    open_objects(BOXES);
    drag((Point){50, 40}, (Point){80, 240});
    ASSERT_BOX("a", 30, 200, 100, 80);
    ck_assert_uint_eq(window_pixel((Point){80, 240}), 0xff0000ff);
    ck_assert_uint_eq(window_pixel((Point){50, 40}), COLOR_WHITE);
    ck_assert(title_is_marked());
    press_keys("Ctrl+z");
    ASSERT_BOX("a", 0, 0, 100, 80);
    ck_assert(!title_is_marked() && !history_can_undo(&app.editor->document.history));
    press_keys("Ctrl+Shift+z");
    ASSERT_BOX("a", 30, 200, 100, 80);
    ck_assert(title_is_marked());
}
END_TEST

START_TEST(an_unsteady_click_moves_nothing_but_arrow_keys_do)
{
    open_objects(BOXES);
    drag((Point){50, 40}, (Point){52, 41});
    ASSERT_BOX("a", 0, 0, 100, 80);
    ck_assert(!title_is_marked());
    press_keys("Right Shift+Down");
    ASSERT_BOX("a", 1, 10, 100, 80);
}
END_TEST

START_TEST(escape_cancels_a_drag)
{
    open_objects(BOXES);
    press_at((Point){50, 40});
    move_to((Point){150, 240});
    ASSERT_BOX("a", 100, 200, 100, 80);
    press_keys("Esc");
    release_at((Point){160, 250});
    ASSERT_BOX("a", 0, 0, 100, 80);
    ck_assert(!title_is_marked());
}
END_TEST

START_TEST(a_corner_resizes)
{
    open_objects(BOXES);
    click_object("a");
    drag((Point){100, 80}, (Point){160, 100});
    ASSERT_BOX("a", 0, 0, 160, 100);
}
END_TEST

START_TEST(undoing_a_deletion_restores_place_and_selection)
{
    open_objects(BOXES);
    click_object("a");
    press_keys("Delete");
    ck_assert_uint_eq(object_count(), 1);
    click_control("undo");
    ck_assert_uint_eq(index_of(app.editor->scene, "a"), 0);
    ck_assert_str_eq(selected_id(), "a");
}
END_TEST

START_TEST(a_label_is_typed_in_place_as_one_step)
{
    open_objects(BOXES);
    click_object("a");
    press_keys("Enter");
    type_text("red box"); /* these letters are also the keys of tools */
    press_keys("Esc");
    ck_assert_str_eq(property_of("a", "label").text, "red box");
    ck_assert_int_eq(app.editor->tool.kind, TOOL_SELECT);
    press_keys("Ctrl+z");
    ck_assert_str_eq(property_of("a", "label").text, "");
}
END_TEST

START_TEST(an_arrow_attaches_and_follows)
{
    open_objects(BOXES);
    press_keys("a");
    drag(center_of("a"), center_of("b"));
    g_autofree char *arrow = g_strdup(selected_id());
    ck_assert_str_eq(symbol_text(property_of(arrow, "from").id), "a");
    ck_assert_str_eq(symbol_text(property_of(arrow, "to").id), "b");
    drag(center_of("b"), (Point){350, 340});
    ck_assert_double_gt(node_of(arrow)->y + node_of(arrow)->h, 280);
}
END_TEST

START_TEST(a_frame_adopts_carries_and_lets_go)
{
    open_objects(BOXES);
    press_keys("f");
    drag((Point){-20, -20}, (Point){200, 200});
    ck_assert_str_eq(symbol_text(node_of("a")->parent), selected_id());
    ck_assert_uint_eq(node_of("b")->parent, 0);
    press_keys("Shift+Right Esc");
    ASSERT_BOX("a", 10, 0, 100, 80);
    drag(center_of("b"), (Point){100, 140});
    ck_assert_uint_eq(node_of("b")->parent, node_of("a")->parent);
    drag(center_of("a"), (Point){400, 300});
    ck_assert_uint_eq(node_of("a")->parent, 0);
}
END_TEST

START_TEST(a_group_moves_as_one_until_ungrouped)
{
    open_objects(BOXES);
    press_keys("Ctrl+a Ctrl+g Esc");
    drag((Point){50, 40}, (Point){50, 140});
    ASSERT_BOX("b", 300, 100, 100, 80);
    press_keys("Ctrl+Shift+g");
    ck_assert_uint_eq(object_count(), 2);
    ck_assert_uint_eq(node_of("a")->parent, 0);
}
END_TEST

START_TEST(restacking_goes_one_step_or_all_the_way)
{
    open_objects(BOXES ",{'id':'c','type':'rect','x':500,'y':0,'w':50,'h':50}");
    drag(center_of("b"), (Point){90, 40});
    click_at((Point){20, 40});
    press_keys("Ctrl+]");
    ck_assert_uint_eq(index_of(app.editor->scene, "a"), 1);
    ck_assert_uint_eq(window_pixel((Point){70, 40}), 0xff0000ff);
    press_keys("Ctrl+Shift+]");
    ck_assert_uint_eq(index_of(app.editor->scene, "a"), 2);
    press_keys("Ctrl+Shift+[");
    ck_assert_uint_eq(window_pixel((Point){70, 40}), 0x0000ffff);
}
END_TEST

START_TEST(copies_are_equal_but_have_their_own_ids)
{
    static const char *const ways[] = {"Ctrl+c Ctrl+v", "Ctrl+d", "Ctrl+x Ctrl+z Ctrl+v"};
    open_objects(BOXES);
    click_object("a");
    press_keys(ways[_i]);
    ck_assert_uint_eq(object_count(), 3);
    ck_assert_str_ne(selected_id(), "a");
    ck_assert_uint_eq(property_of(selected_id(), "fill").color, 0xff0000ff);
}
END_TEST

START_TEST(the_panel_edits_properties)
{
    open_objects(BOXES);
    click_object("a");
    fill_control("property-x", "25");
    ASSERT_BOX("a", 25, 0, 100, 80);
    fill_control("property-w", "wide");
    ASSERT_BOX("a", 25, 0, 100, 80);
    ASSERT_CONTAINS(editor_hint(app.editor), "not a number");
    click_control("property-fill-1");
    ck_assert_uint_eq(window_pixel(center_of("a")), COLOR_WHITE);
    press_keys("Ctrl+z Ctrl+z");
    ASSERT_BOX("a", 0, 0, 100, 80);
    ck_assert(!title_is_marked());
}
END_TEST

START_TEST(the_view_pans_zooms_and_fits_without_editing)
{
    const Point spot = {300, 80};
    open_objects(BOXES);
    const Point before = on_screen(spot);
    move_to(spot);
    app.held = MOD_CTRL;
    turn_wheel(0, -3);
    app.held = 0;
    ck_assert_double_gt(app.editor->viewport.view.zoom, 1);
    ck_assert_double_le(point_distance(on_screen(spot), before), 1);
    turn_wheel(0, 20);
    ck_assert_double_lt(on_screen(spot).y, 0);
    press_keys("Shift+1");
    ck_assert_double_le(
        point_distance(on_screen((Point){200, 40}), rect_center(app.editor->viewport.room)), 2);
    const Point fitted = on_screen(spot);
    press_keys("h");
    press_at(spot);
    release_at(point_add(spot, (Point){40, 30}));
    ck_assert_double_eq_tol(point_distance(on_screen(spot), fitted), 50, 1);
    ck_assert(!title_is_marked());
}
END_TEST

static void assert_nothing_is_stale(const char *after) {
    g_auto(Pixels) partial = screenshot();
    cairo_region_destroy(shell_paint(app.shell, app.window, true));
    g_auto(Pixels) full = screenshot();
    const size_t stale = count_differences(partial, full, 2);
    ck_assert_msg(stale == 0, "%zu pixels are stale after %s", stale, after);
}

START_TEST(partial_updates_equal_a_full_repaint)
{
    static const char *const chords[] = {
        "Ctrl+d", "Shift+Down", "Enter", "Esc", "F12", "Ctrl+=", "F12",    "Delete", "Ctrl+z",
        "w",      "Esc",        "?",     "Esc", "F5",  "F5",     "Ctrl+q", "Esc"};
    open_objects(BOXES);
    drag((Point){50, 40}, (Point){280, 90});
    assert_nothing_is_stale("a drag");
    for (size_t i = 0; i < G_N_ELEMENTS(chords); i++) {
        press_keys(chords[i]);
        assert_nothing_is_stale(chords[i]);
    }
}
END_TEST

START_TEST(an_idle_app_wants_no_ticks_and_paints_nothing)
{
    open_objects(BOXES);
    ck_assert_int_eq(shell_next_tick(app.shell), TIME_NEVER);
    click_object("a");
    press_keys("Enter Shift+F12"); /* a blinking caret and a notice */
    ck_assert_int_ne(shell_next_tick(app.shell), TIME_NEVER);
    pass_time(60000);
    ck_assert_int_eq(shell_next_tick(app.shell), TIME_NEVER);
    cairo_region_t *damage = shell_paint(app.shell, app.window, false);
    ck_assert(cairo_region_is_empty(damage));
    cairo_region_destroy(damage);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("editor", &tests);
    tcase_add_loop_test(tests, every_type_can_be_added_and_taken_back, 0, (int)catalog_count());
    tcase_add_test(tests, clicks_select_and_shift_toggles);
    tcase_add_test(tests, a_marquee_selects_what_it_encloses);
    tcase_add_test(tests, a_drag_moves_in_one_undo_step);
    tcase_add_test(tests, an_unsteady_click_moves_nothing_but_arrow_keys_do);
    tcase_add_test(tests, escape_cancels_a_drag);
    tcase_add_test(tests, a_corner_resizes);
    tcase_add_test(tests, undoing_a_deletion_restores_place_and_selection);
    tcase_add_test(tests, a_label_is_typed_in_place_as_one_step);
    tcase_add_test(tests, an_arrow_attaches_and_follows);
    tcase_add_test(tests, a_frame_adopts_carries_and_lets_go);
    tcase_add_test(tests, a_group_moves_as_one_until_ungrouped);
    tcase_add_test(tests, restacking_goes_one_step_or_all_the_way);
    tcase_add_loop_test(tests, copies_are_equal_but_have_their_own_ids, 0, 3);
    tcase_add_test(tests, the_panel_edits_properties);
    tcase_add_test(tests, the_view_pans_zooms_and_fits_without_editing);
    tcase_add_test(tests, partial_updates_equal_a_full_repaint);
    tcase_add_test(tests, an_idle_app_wants_no_ticks_and_paints_nothing);
    return made;
}
