/* The overlay's panel and tags, as a user meets them. */
#include "support/driver.h"
#include "support/overlay_kit.h"

#include "formats/export/export.h"
#include "inspect/facts.h"
#include "ui/kit/panel.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/tags.h"

#include <string.h>

#define FORM                                                                                       \
    "{'id':'pin','type':'textbox','x':0,'y':0,'w':200,'h':40,'password':true},"                    \
    "{'id':'ok','type':'checkbox','x':0,'y':80,'w':200,'h':24,'label':'OK'},"                      \
    "{'id':'also','type':'checkbox','x':0,'y':160,'w':200,'h':24,'label':'Also'},"                 \
    "{'id':'go','type':'button','x':0,'y':240,'w':200,'h':40,'label':'Go'}"

static DynDraw object_named(const char *id) {
    return scene_object(app.editor->scene, index_of(app.editor->scene, id));
}

static Point in_panel(double x, double y) {
    const Rect box = overlay_panel_box(app.editor, app.editor->viewport.view.size);
    return view_to_document(&app.editor->viewport.view, (Point){box.x + x, box.y + y});
}

static void open_grid(int count, int columns, double pitch) {
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(
            objects, "%s{'id':'s%d','type':'%s','x':%d,'y':%d,'w':%d,'h':%d,'fill':'#ccc'}",
            i ? "," : "", i, i % 3 ? "rect" : "ellipse", i % columns * (int)pitch,
            i / columns * (int)pitch, (int)pitch - 4, (int)pitch - 4);
    open_objects(objects->str);
    press_keys("F12");
}

START_TEST(the_object_tab_shows_both_words_and_every_table_in_a_small_window)
{
    restart_app(800, 600);
    open_objects(FORM);
    press_keys("F12");
    ck_assert(panel_says("fat pointer"));
    move_to(center_of("ok"));
    ck_assert(panel_says(hex((uintptr_t)object_named("ok").data).text));
    ck_assert(panel_says(hex((uintptr_t)object_named("ok").vtable).text));
    ck_assert(panel_says("shared by 2") && !panel_says("set_spans"));
    press_keys("F6 Down Down Down Down Down Enter");
    ck_assert(panel_says("Label vtable of checkbox"));
    press_keys("End");
    ck_assert(panel_says("set_spans"));
    press_keys("Down Down Down Down Down Enter Down Down");
    ck_assert(panel_says("which every type must give") && panel_says("test_overlay+0x"));
}
END_TEST

START_TEST(tabs_change_by_mouse_and_by_keyboard)
{
    open_objects(FORM);
    press_keys("F12");
    click_control("overlay-tab/Scene");
    ck_assert(panel_says("capacity"));
    press_keys("Alt+1");
    ck_assert(!panel_says("capacity"));
    press_keys("F6 Right");
    ck_assert(panel_says("capacity"));
    press_keys("Down Down Esc Right");
    ck_assert(panel_says("capacity"));
    ASSERT_BOX("ok", 1, 80, 200, 24);
}
END_TEST

START_TEST(rows_and_canvas_pick_each_other)
{
    open_grid(3000, 6, 50);
    press_keys("Alt+2");
    click_object("s40");
    ck_assert(panel_says("|40|") && !panel_says("|0|"));
    press_keys("F6 End");
    ck_assert_str_eq(selected_id(), "s2999");
    ck_assert(panel_says(hex((uintptr_t)object_named("s2999").data).text));
    ck_assert(rect_contains(app.editor->viewport.uncovered, on_screen(center_of("s2999"))));
    move_to(in_panel(100, 300));
    const Id hovered = app.editor->inspector.inspected;
    click_at(in_panel(100, 300));
    ck_assert_str_eq(selected_id(), symbol_text(hovered));
    ck_assert_str_ne(selected_id(), "s2999");
    g_autofree char *text = panel_text();
    ck_assert_uint_lt(strlen(text), 3000);
}
END_TEST

START_TEST(changed_bytes_flash_and_then_nothing_ticks)
{
    restart_app(1000, 1200);
    play_objects(FORM);
    press_keys("F12");
    move_to(center_of("ok"));
    pass_time(5000);
    ck_assert(shell_next_tick(app.shell) == TIME_NEVER);
    click_object("ok");
    pass_time(200);
    g_auto(Pixels) lit = screenshot();
    ck_assert(shell_next_tick(app.shell) != TIME_NEVER);
    pass_time(5000);
    g_auto(Pixels) faded = screenshot();
    ck_assert_uint_gt(count_differences(lit, faded, 20), 100);
    ck_assert(shell_next_tick(app.shell) == TIME_NEVER);
}
END_TEST

START_TEST(a_password_changes_nothing_that_the_panel_says)
{
    restart_app(1000, 1500);
    play_objects(FORM);
    press_keys("F12");
    click_object("pin");
    type_text("s");
    g_autofree char *before = panel_text();
    type_text("wordfish, and a good deal more than that");
    g_autofree char *after = panel_text();
    ck_assert_ptr_null(strstr(after, "swordfish"));
    ASSERT_CONTAINS(after, "(secret)");
    ck_assert_str_eq(after, before);
    press_keys("Alt+2");
    ck_assert(!panel_says("swordfish"));
}
END_TEST

START_TEST(objects_that_share_the_table_light_up)
{
    open_objects(FORM);
    press_keys("F12");
    g_auto(Pixels) before = screenshot();
    move_to(center_of("ok"));
    ck_assert_uint_gt(changes_in("also", before), 1000);
    ck_assert_uint_eq(changes_in("go", before), 0);
}
END_TEST

START_TEST(tags_never_overlap_and_are_whole_on_hover)
{
    static const int counts[] = {4, 100, 1200};
    open_grid(counts[_i], _i == 2 ? 30 : 10, _i == 2 ? 10 : 30);
    move_to(center_of("s2"));
    g_autoptr(GArray) tags = overlay_tags(app.editor);
    guint whole = 0, of_hovered = 0;
    for (guint i = 0; i < tags->len; i++) {
        const Tag tag = g_array_index(tags, Tag, i);
        whole += strstr(tag.text, "align") != NULL;
        of_hovered += tag.index == editor_inspected(app.editor) && strstr(tag.text, "align");
        for (guint j = 0; j < i; j++)
            ck_assert(!rect_overlaps(rect_grown(tag.box, -0.1), g_array_index(tags, Tag, j).box));
    }
    ck_assert_uint_eq(of_hovered, 1);
    ck_assert_uint_gt(tags->len, 1);
    ck_assert(_i == 0 || whole == 1);
}
END_TEST

START_TEST(the_apps_own_controls_can_be_inspected)
{
    press_keys("F12 F6 Down Enter Esc");
    const Scene *controls = shell_controls(app.shell);
    const Rect button = scene_node(controls, index_of(controls, "overlay"))->box;
    app.held = MOD_CTRL;
    click_at(view_to_document(&app.editor->viewport.view, rect_center(button)));
    ck_assert(app.editor->inspector.is_open && panel_says("button|overlay") &&
              panel_says("pinned"));
    ck_assert(panel_says(
        hex((uintptr_t)scene_object(controls, index_of(controls, "overlay")).data).text));
    app.held = 0;
    press_keys("Alt+2 F6 End Up Up Up Up Up Up Alt+1");
    pass_time(5000);
    ck_assert(shell_next_tick(app.shell) == TIME_NEVER);
}
END_TEST

START_TEST(no_two_vtables_share_a_colour)
{
    static DrawVTable tables[150];
    g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const Color color = vtable_color((DynDraw){.vtable = &tables[i]});
        ck_assert(g_hash_table_add(colors, GUINT_TO_POINTER(color)));
        ck_assert_uint_eq(color_legible_on(color), COLOR_WHITE);
        ck_assert_uint_eq(vtable_color((DynDraw){.vtable = &tables[i]}), color);
    }
}
END_TEST

START_TEST(the_overlay_is_not_in_an_export)
{
    open_objects(FORM);
    g_autoptr(GBytes) plain = export_png(app.editor->document.drawing, &(ExportOptions){0}, NULL);
    press_keys("F12");
    move_to(center_of("pin"));
    g_autoptr(GBytes) inspected =
        export_png(app.editor->document.drawing, &(ExportOptions){0}, NULL);
    ck_assert(g_bytes_equal(plain, inspected));
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("overlay", &tests);
    tcase_add_test(tests, the_object_tab_shows_both_words_and_every_table_in_a_small_window);
    tcase_add_test(tests, tabs_change_by_mouse_and_by_keyboard);
    tcase_add_test(tests, rows_and_canvas_pick_each_other);
    tcase_add_test(tests, changed_bytes_flash_and_then_nothing_ticks);
    tcase_add_test(tests, a_password_changes_nothing_that_the_panel_says);
    tcase_add_test(tests, objects_that_share_the_table_light_up);
    tcase_add_loop_test(tests, tags_never_overlap_and_are_whole_on_hover, 0, 3);
    tcase_add_test(tests, the_apps_own_controls_can_be_inspected);
    tcase_add_test(tests, no_two_vtables_share_a_colour);
    tcase_add_test(tests, the_overlay_is_not_in_an_export);
    return made;
}
