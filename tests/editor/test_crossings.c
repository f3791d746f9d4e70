/* Where features meet: what comes from outside while the user is in the middle of something, and
 * panels that come over what they are looking at. */
#include "editor/files/document.h"
#include "editor/tools/picking.h"
#include "support/driver.h"

#include <glib/gstdio.h>

#define BOX "{'id':'a','type':'rect','w':100,'h':60,'fill':'#f00'}"

static void answer_late(void) {
    g_autoptr(GBytes) text = g_bytes_new_static("late", 4);
    answer_paste((Pasted){.form = FORM_TEXT, .bytes = text});
}

START_TEST(a_slow_paste_waits_for_a_drag_to_end)
{
    open_objects(BOX);
    press_keys(_i ? "F12 Ctrl+v" : "Ctrl+v");
    press_at((Point){50, 30});
    move_to((Point){80, 30});
    answer_late();
    pass_time(50);
    ck_assert_uint_eq(object_count(), 1);
    move_to((Point){150, 30});
    release_at((Point){150, 30});
    pass_time(50);
    ASSERT_BOX("a", 100, 0, 100, 60);
    ck_assert_str_eq(property_of(selected_id(), "text").text, "late");
}
END_TEST

START_TEST(a_slow_paste_waits_for_typing_to_end)
{
    open_objects(BOX);
    press_keys("Ctrl+v Ctrl+a Enter");
    type_text("on");
    answer_late();
    type_text("e");
    press_keys("Esc");
    pass_time(50);
    ck_assert_str_eq(property_of("a", "label").text, "one");
    ck_assert_uint_eq(object_count(), 2);
}
END_TEST

START_TEST(a_slow_paste_waits_for_a_dialog)
{
    open_objects(BOX);
    press_keys(_i ? "Ctrl+v Ctrl+Shift+e" : "Ctrl+v Ctrl+Shift+s");
    answer_late();
    pass_time(50);
    ck_assert_uint_eq(object_count(), 1);
    press_keys("Esc");
    pass_time(50);
    ck_assert_uint_eq(object_count(), 2);
}
END_TEST

START_TEST(play_says_why_nothing_is_pasted)
{
    open_objects(BOX);
    press_keys(_i ? "Ctrl+v F5" : "F5 Ctrl+v");
    if (_i)
        answer_late();
    ck_assert_ptr_nonnull(app.editor->interface.notice);
    ASSERT_CONTAINS(app.editor->interface.notice, "Play");
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

static char *write_box_at(TempFolder *folder, int x) {
    g_autofree char *text = g_strdup_printf("{\"format\":\"dyndraw\",\"version\":1,\"objects\":["
                                            "{\"id\":\"a\",\"type\":\"rect\",\"x\":%d}]}",
                                            x);
    return write_text(folder, "a.dyndraw", text);
}

START_TEST(a_change_on_disk_waits_for_an_export_and_leaves_it_repeatable)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_box_at(folder, 0);
    g_autofree char *picture = g_build_filename(folder, "a.png", NULL);
    document_open_path(app.editor, path);
    press_keys("Ctrl+Shift+e");
    g_free(write_box_at(folder, 77));
    app.editor->document.watch.is_due = true;
    send_event((InputEvent){.kind = INPUT_TICK});
    ck_assert_double_eq(node_of("a")->x, 0);
    click_control("export-accept");
    fill_control("file-name-field", picture);
    pass_time(50);
    ck_assert_double_eq(node_of("a")->x, 77);
    ck_assert_int_eq(g_remove(picture), 0);
    press_keys("Ctrl+e");
    ck_assert(g_file_test(picture, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_change_on_disk_leaves_play_on_its_screen)
{
    g_autofree char *text =
        double_quoted("{'format':'dyndraw','version':1,'objects':[{'id':'one','type':'frame'},"
                      "{'id':'two','type':'frame','x':900}]}");
    g_autofree char *changed = g_strconcat(text, "\n", NULL);
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.dyndraw", text);
    document_open_path(app.editor, path);
    editor_play_from(app.editor, node_of("two")->id);
    g_free(write_text(folder, "a.dyndraw", changed));
    app.editor->document.watch.is_due = true;
    send_event((InputEvent){.kind = INPUT_TICK});
    ASSERT_CONTAINS(app.editor->interface.notice, "Reloaded");
    ck_assert_str_eq(symbol_text(play_screen(app.editor->play)), "two");
}
END_TEST

START_TEST(fitting_leaves_room_for_frames_titles)
{
    open_objects("{'id':'f','type':'frame','w':900,'h':1800}");
    press_keys(_i ? "Ctrl+a Shift+2" : "Shift+1");
    const Rect room = app.editor->viewport.room;
    ck_assert_double_eq_tol(frame_title_box(app.editor, 0).y, room.y, 1);
    ck_assert_double_le(on_screen((Point){0, 1800}).y, room.y + room.h + 1);
}
END_TEST

START_TEST(the_overlay_does_not_open_over_the_selection)
{
    open_objects("{'id':'a','type':'rect','x':450,'w':100,'h':60}");
    press_keys("Ctrl+a F12");
    const Rect room = app.editor->viewport.room;
    ck_assert_double_eq_tol(on_screen((Point){550, 0}).x, room.x + room.w, 1);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("crossings", &tests);
    tcase_add_loop_test(tests, a_slow_paste_waits_for_a_drag_to_end, 0, 2);
    tcase_add_test(tests, a_slow_paste_waits_for_typing_to_end);
    tcase_add_loop_test(tests, a_slow_paste_waits_for_a_dialog, 0, 2);
    tcase_add_loop_test(tests, play_says_why_nothing_is_pasted, 0, 2);
    tcase_add_test(tests, a_change_on_disk_waits_for_an_export_and_leaves_it_repeatable);
    tcase_add_test(tests, a_change_on_disk_leaves_play_on_its_screen);
    tcase_add_loop_test(tests, fitting_leaves_room_for_frames_titles, 0, 2);
    tcase_add_test(tests, the_overlay_does_not_open_over_the_selection);
    return made;
}
