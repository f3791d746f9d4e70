/* Unsaved edits come back after a crash, and the journal holds nothing that it should not. */
#include "support/driver.h"

#include "editor/files/document.h"
#include "formats/image/file.h"

#include <glib/gstdio.h>
#include <string.h>

static const char ORIGINAL[] =
    "{'format':'dyndraw','version':1,'objects':["
    "{'id':'box','type':'textbox','x':0,'y':0,'w':200,'h':40,'text':'hunter2'},"
    "{'type':'rect','x':0,'y':100,'w':100,'h':60}]}";

static TempFolder *folder;
static char *file, *journals;

static char *write_drawing(const char *name, const char *json) {
    g_autofree char *text = double_quoted(json);
    return write_text(folder, name, text);
}

static void set_up(void) {
    folder = temp_folder_new();
    file = write_drawing("a.dyndraw", ORIGINAL);
    journals = g_build_filename(folder, "journals", NULL);
    autosave_start(app.editor, folder);
    document_open_path(app.editor, file);
}

static void tear_down(void) {
    autosave_stop(app.editor);
    g_free(file);
    g_free(journals);
    temp_folder_free(folder);
}

static void wait_half_a_second(void) {
    pass_time(500);
    if (app.editor->document.autosave.journal)
        journal_file_wait(journal_file(app.editor->document.autosave.journal));
}

/* The app gets no last word. */
static void crash(void) {
    wait_half_a_second();
    g_clear_pointer(&app.editor->document.autosave.journal, journal_free);
    g_clear_pointer(&app.editor->document.autosave.folder, g_free);
    g_autofree char *spare = g_steal_pointer(&app.editor->document.autosave.spare);
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    autosave_start(app.editor, folder);
    app.editor->document.autosave.spare = g_steal_pointer(&spare);
}

static guint journal_count(void) {
    wait_half_a_second();
    g_autoptr(GPtrArray) paths = journal_files_in(journals);
    return paths->len;
}

static char *journal_path(void) {
    ck_assert_uint_eq(journal_count(), 1);
    g_autoptr(GPtrArray) paths = journal_files_in(journals);
    return g_strdup(paths->pdata[0]);
}

static GStatBuf journal_status(void) {
    g_autofree char *path = journal_path();
    GStatBuf status;
    ck_assert_int_eq(g_stat(path, &status), 0);
    return status;
}

static bool journal_holds(const char *part) {
    g_autofree char *path = journal_path();
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    return memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), part, strlen(part));
}

static void nudge(void) {
    press_keys("Ctrl+a Shift+Right");
}

static void set_property(const char *id, const char *name, Value value) {
    editor_begin(app.editor);
    object_set(scene_edit_object(app.editor->scene, index_of(app.editor->scene, id)), name, value);
    editor_commit(app.editor);
}

/* `path` may be NULL, for a start with no file. */
static void assert_survives_a_crash(const char *path) {
    g_autofree char *before = saved_text(app.editor->document.drawing);
    crash();
    if (path)
        document_open_path(app.editor, path);
    else
        ck_assert(autosave_recover(app.editor, NULL));
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(after, before);
    ck_assert(document_is_unsaved(app.editor) && has_control("banner-0"));
}

/* Opens a picture of the window. */
static char *open_image(void) {
    char *path = g_build_filename(folder, "shot.png", NULL);
    ck_assert_int_eq(cairo_surface_write_to_png(app.window, path), CAIRO_STATUS_SUCCESS);
    document_open_path(app.editor, path);
    return path;
}

START_TEST(unknown_choices_and_steps_come_back)
{
    g_autofree char *path = write_drawing(
        "new.dyndraw", "{'format':'dyndraw','version':1,'objects':[{'id':'a','type':'rect',"
                       "'dash':'wavy','on_click':[{'do':'beep','if':{'name':'n','is':'odd'}}]}]}");
    document_open_path(app.editor, path);
    press_keys("Enter");
    nudge();
    assert_survives_a_crash(path);
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(saved, "\"odd\"}}],\"dash\":\"wavy\"");
}
END_TEST

START_TEST(stacks_components_and_their_instances_come_back)
{
    g_autofree char *path = write_drawing(
        "kit.dyndraw", "{'format':'dyndraw','version':1,'objects':["
                       "{'id':'n','type':'variable','name':'n','value':2},"
                       "{'id':'m','type':'component','x':0,'y':0,'direction':'down'},"
                       "{'id':'go','type':'button','parent':'m','bind':{'disabled':'n > 1'}},"
                       "{'id':'i','type':'instance','master':'m','x':300,'y':0},"
                       "{'id':'r','type':'rect','x':300,'y':200}]}");
    document_open_path(app.editor, path);
    set_property("i/go", "radius", (Value){.number = 1});
    set_property("go", "label", (Value){.text = "Buy"});
    select_only("go");
    press_keys("Ctrl+d");
    select_only("r");
    run_from_palette("wrap-stack");
    run_from_palette("make-component");
    ck_assert_uint_eq(history_count(&app.editor->document.history), 5);
    assert_survives_a_crash(path);
    set_property("go", "label", (Value){.text = "Pay"});
    ck_assert_str_eq(property_of("i/go", "label").text, "Pay");
    ck_assert_double_eq(property_of("i/go", "radius").number, 1);
}
END_TEST

START_TEST(random_edits_undo_and_redo_come_back)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int step = 0; step < 60; step++) {
        editor_begin(app.editor);
        edit_at_random(app.editor->scene, random);
        editor_commit(app.editor);
        if (step % 7 == 6)
            press_keys(step % 2 ? "Ctrl+z Ctrl+z Ctrl+Shift+z" : "Ctrl+z");
        if (g_rand_boolean(random))
            pass_time(250);
    }
    /* As it is read back, since boxes are rounded and then fitted to their points. */
    g_autofree char *text = saved_text(app.editor->document.drawing);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(Drawing) reread = drawing_parse(bytes, "test", NULL);
    g_autofree char *wanted = saved_text(reread);
    crash();
    document_open_path(app.editor, file);
    g_autofree char *recovered = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(recovered, wanted);
}
END_TEST

START_TEST(order_and_groups_come_back_twice_and_the_file_is_untouched)
{
    g_autofree char *before = read_text(file);
    press_keys("Ctrl+a Ctrl+d Ctrl+g");
    pass_time(500);
    press_keys("Ctrl+Shift+[");
    assert_survives_a_crash(file);
    nudge();
    assert_survives_a_crash(file);
    g_autofree char *after = read_text(file);
    ck_assert_str_eq(after, before);
    ck_assert_uint_eq(journal_status().st_mode & 0777, 0600);
}
END_TEST

START_TEST(text_that_is_still_being_typed_comes_back_in_an_untitled_drawing)
{
    open_objects("");
    press_keys("t");
    click_at((Point){50, 50});
    type_text("half a tho");
    ck_assert(journal_holds("half a tho"));
    assert_survives_a_crash(NULL);
    ck_assert_ptr_null(app.editor->document.path);
}
END_TEST

START_TEST(a_marked_image_comes_back_with_or_without_its_name)
{
    g_autofree char *path = open_image();
    nudge();
    const off_t first = journal_status().st_size;
    nudge();
    ck_assert_int_lt(journal_status().st_size - first, 400);
    assert_survives_a_crash(_i ? path : NULL);
    ck_assert_ptr_null(app.editor->document.path);
    ck_assert_str_eq(app.editor->document.source, path);
}
END_TEST

START_TEST(a_redaction_takes_the_old_pixels_out_until_it_is_undone)
{
    g_free(open_image());
    nudge();
    g_autofree char *id = g_strdup(selected_id());
    g_autofree char *pixels = image_source_uri(image_source(property_of(id, "asset").image));
    ck_assert(journal_holds(pixels));
    g_autoptr(Drawing) model = parse_objects("{'type':'image','redactions':[[0,0,600,90]]}");
    const DynDraw redacted = scene_object(model->scene, 0);
    set_property(id, "redactions",
                 property_get(object_property(redacted, "redactions"), redacted.data));
    ck_assert(!journal_holds(pixels));
    nudge();
    ck_assert(!journal_holds(pixels));
    if (_i) {
        press_keys("Ctrl+z Ctrl+z");
        ck_assert(journal_holds(pixels));
    }
    assert_survives_a_crash(NULL);
}
END_TEST

START_TEST(a_password_leaves_the_journal)
{
    nudge();
    ck_assert(journal_holds("hunter2"));
    set_property("box", "password", (Value){.flag = true});
    ck_assert(!journal_holds("hunter2"));
}
END_TEST

START_TEST(what_happens_in_play_is_not_recorded)
{
    nudge();
    press_keys("F5");
    click_object("box");
    type_text("typed in play");
    ASSERT_CONTAINS(property_of("box", "text").text, "typed in play");
    ck_assert(!journal_holds("typed in play"));
    press_keys("F5");
    assert_survives_a_crash(file);
}
END_TEST

START_TEST(a_torn_tail_costs_only_the_last_edit)
{
    nudge();
    const off_t whole = journal_status().st_size;
    nudge();
    g_autofree char *path = journal_path();
    const off_t lengths[] = {whole + 3, whole + 30, journal_status().st_size - 1};
    crash();
    ck_assert_int_eq(truncate(path, lengths[_i]), 0);
    if (_i == 1) /* as a power cut can leave it */
        ck_assert_int_eq(truncate(path, whole + 4096), 0);
    document_open_path(app.editor, file);
    ck_assert_double_eq(node_of("box")->x, 10);
}
END_TEST

START_TEST(edits_come_back_whole_when_the_file_has_changed_or_gone)
{
    nudge();
    wait_half_a_second();
    watch_stop(app.editor);
    if (_i == 0)
        g_free(write_text(folder, "a.dyndraw", "<<<<<<< no drawing"));
    else
        ck_assert_int_eq(g_remove(file), 0);
    assert_survives_a_crash(_i == 0 ? file : NULL);
    ck_assert_str_eq(app.editor->document.path, file);
    press_keys("Ctrl+s");
    ck_assert(has_control("dialog") == (_i == 0));
}
END_TEST

START_TEST(edits_come_back_when_the_file_has_become_another_kind)
{
    nudge();
    g_free(write_drawing("a.dyndraw", "{'type':'excalidraw','version':2,'elements':[]}"));
    assert_survives_a_crash(file);
}
END_TEST

START_TEST(the_banner_keeps_or_discards)
{
    nudge();
    assert_survives_a_crash(file);
    click_control(_i ? "banner-0-choice-1" : "banner-0-choice-0");
    ck_assert(!has_control("banner-0"));
    ck_assert_double_eq(node_of("box")->x, _i ? 0 : 10);
    ck_assert_uint_eq(journal_count(), _i ? 0 : 1);
}
END_TEST

START_TEST(it_goes_on_save_undo_discard_and_exit)
{
    static const char *const ways[] = {"Ctrl+s", "Ctrl+z", "Ctrl+n", "Ctrl+q"};
    ck_assert_uint_eq(journal_count(), 0);
    nudge();
    ck_assert_uint_eq(journal_count(), 1);
    nudge();
    press_keys("Ctrl+z");
    press_keys(ways[_i]);
    if (_i >= 2)
        click_control("dialog-choice-1");
    ck_assert_uint_eq(journal_count(), 0);
}
END_TEST

START_TEST(a_second_window_leaves_the_first_ones_journal_alone)
{
    nudge();
    ck_assert_uint_eq(journal_count(), 1);
    Editor *second = editor_new(app.editor->clipboard, app.editor->dialogs);
    autosave_start(second, folder);
    document_open_path(second, file);
    ck_assert(!document_is_unsaved(second));
    document_save(second);
    document_close(second);
    editor_free(second);
    assert_survives_a_crash(file);
}
END_TEST

START_TEST(an_unwritable_folder_is_said_once_and_tried_again)
{
    g_free(write_text(folder, "journals", "in the way"));
    nudge();
    wait_half_a_second();
    pass_time(500);
    click_control("banner-2-choice-0");
    nudge();
    pass_time(20000);
    wait_half_a_second();
    pass_time(500);
    ck_assert(!has_control("banner-2"));
    ck_assert_int_eq(g_remove(journals), 0);
    nudge();
    pass_time(20000);
    assert_survives_a_crash(file);
}
END_TEST

static void lose_the_home_folder(void) {
    g_free(write_text(folder, "journals", "in the way"));
    autosave_set_spare(app.editor, folder);
}

START_TEST(with_no_home_the_edits_are_kept_elsewhere_and_found_once_it_is_back)
{
    lose_the_home_folder();
    document_open_path(app.editor, file);
    nudge();
    wait_half_a_second();
    pass_time(500);
    ck_assert(!has_control("banner-2"));
    ck_assert_int_eq(g_remove(journals), 0);
    assert_survives_a_crash(file);
}
END_TEST

START_TEST(a_spare_folder_that_others_could_reach_is_not_used)
{
    lose_the_home_folder();
    const char *spare = app.editor->document.autosave.spare;
    g_autofree char *elsewhere = g_build_filename(folder, "elsewhere", NULL);
    ck_assert_int_eq(g_mkdir(_i ? spare : elsewhere, 0700), 0);
    ck_assert_int_eq(_i ? g_chmod(spare, 0755) : symlink(elsewhere, spare), 0);
    document_open_path(app.editor, file);
    nudge();
    wait_half_a_second();
    pass_time(500);
    ck_assert(has_control("banner-2"));
    g_autoptr(GPtrArray) paths = journal_files_in(spare);
    ck_assert_uint_eq(paths->len, 0);
}
END_TEST

START_TEST(an_arrow_that_was_recorded_without_points_comes_back_routed)
{
    g_autofree char *path = write_drawing(
        "b.dyndraw", "{'format':'dyndraw','version':1,'objects':[{'id':'a','type':'rect'},"
                     "{'id':'b','type':'rect','x':300},{'id':'c','type':'arrow','from':'a',"
                     "'to':'b'}]}");
    document_open_path(app.editor, path);
    editor_begin(app.editor);
    object_set(scene_edit_object(app.editor->scene, 2), "points", (Value){0});
    object_set(scene_edit_object(app.editor->scene, 2), "label", (Value){.text = "kept"});
    crash();
    document_open_path(app.editor, path);
    g_autofree char *text = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(text, "kept");
    ASSERT_CONTAINS(text, "\"points\":[[");
}
END_TEST

START_TEST(each_of_several_crashed_windows_is_offered)
{
    nudge();
    crash();
    for (int boxes = 1; boxes <= 3; boxes++) {
        for (int i = 0; i < boxes; i++)
            press_keys("r Enter Esc Esc");
        ck_assert_uint_eq(object_count(), boxes);
        crash();
    }
    ck_assert(autosave_recover(app.editor, NULL));
    size_t recovered = object_count();
    for (int left = 3; left > 0; left--) {
        g_autofree char *count = g_strdup_printf("%d other", left);
        ASSERT_CONTAINS(app.editor->interface.banners[BANNER_ORPHANS].text, count);
        click_control("banner-3-choice-0");
        press_keys("Enter");
        click_control("dialog-choice-1"); /* it asks what becomes of the one before */
        recovered += object_count();
    }
    ck_assert_uint_eq(recovered, 1 + 2 + 3 + 2);
    ck_assert(!has_control("banner-3"));
}
END_TEST

static void type_in_field(const char *field, const char *text) {
    click_object("box");
    click_control(field);
    press_keys("Ctrl+a");
    type_text(text);
}

START_TEST(what_is_typed_in_a_field_comes_back_without_enter)
{
    static const char *const fields[][3] = {{"property-name", "typed", "\"name\":\"typed\""},
                                            {"property-text", "typed", "\"text\":\"typed\""},
                                            {"property-w", "321", "\"w\":321"}};
    type_in_field(fields[_i][0], fields[_i][1]);
    pass_time(3000);
    crash();
    document_open_path(app.editor, file);
    g_autofree char *text = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(text, fields[_i][2]);
}
END_TEST

START_TEST(a_field_is_journaled_without_taking_effect)
{
    nudge();
    press_keys("Ctrl+z Esc");
    type_in_field("property-w", "7");
    ck_assert_uint_eq(journal_count(), 1);
    ck_assert(node_of("box")->w == 200 && history_can_redo(&app.editor->document.history));
    type_text("x");
    ck_assert_uint_eq(journal_count(), 0);
    ck_assert_ptr_null(app.editor->interface.notice);
    press_keys("Backspace");
    type_text("5");
    wait_half_a_second();
    press_keys("Enter");
    ck_assert_double_eq(node_of("box")->w, 75);
    assert_survives_a_crash(file);
}
END_TEST

START_TEST(recovery_removes_what_a_killed_save_left)
{
    nudge();
    g_autofree char *dead = write_text(folder, ".dyndraw-draft-dead", "{");
    g_autofree char *live = write_text(folder, ".dyndraw-draft-live", "{");
    const int writer = file_claim_abandoned(live);
    assert_survives_a_crash(file);
    ck_assert(!g_file_test(dead, G_FILE_TEST_EXISTS) && g_file_test(live, G_FILE_TEST_EXISTS));
    close(writer);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("journal", &tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, unknown_choices_and_steps_come_back);
    tcase_add_test(tests, stacks_components_and_their_instances_come_back);
    tcase_add_loop_test(tests, random_edits_undo_and_redo_come_back, 0, 3);
    tcase_add_test(tests, order_and_groups_come_back_twice_and_the_file_is_untouched);
    tcase_add_test(tests, text_that_is_still_being_typed_comes_back_in_an_untitled_drawing);
    tcase_add_loop_test(tests, a_marked_image_comes_back_with_or_without_its_name, 0, 2);
    tcase_add_loop_test(tests, a_redaction_takes_the_old_pixels_out_until_it_is_undone, 0, 2);
    tcase_add_test(tests, with_no_home_the_edits_are_kept_elsewhere_and_found_once_it_is_back);
    tcase_add_loop_test(tests, a_spare_folder_that_others_could_reach_is_not_used, 0, 2);
    tcase_add_test(tests, an_arrow_that_was_recorded_without_points_comes_back_routed);
    tcase_add_test(tests, a_password_leaves_the_journal);
    tcase_add_test(tests, what_happens_in_play_is_not_recorded);
    tcase_add_loop_test(tests, a_torn_tail_costs_only_the_last_edit, 0, 3);
    tcase_add_loop_test(tests, edits_come_back_whole_when_the_file_has_changed_or_gone, 0, 2);
    tcase_add_test(tests, edits_come_back_when_the_file_has_become_another_kind);
    tcase_add_loop_test(tests, the_banner_keeps_or_discards, 0, 2);
    tcase_add_loop_test(tests, it_goes_on_save_undo_discard_and_exit, 0, 4);
    tcase_add_test(tests, a_second_window_leaves_the_first_ones_journal_alone);
    tcase_add_test(tests, an_unwritable_folder_is_said_once_and_tried_again);
    tcase_add_test(tests, each_of_several_crashed_windows_is_offered);
    tcase_add_loop_test(tests, what_is_typed_in_a_field_comes_back_without_enter, 0, 3);
    tcase_add_test(tests, a_field_is_journaled_without_taking_effect);
    tcase_add_test(tests, recovery_removes_what_a_killed_save_left);
    return made;
}
