/* Opening, saving and closing, through the dialogs. No way through them may lose work. */
#include "support/driver.h"

#include "editor/files/document.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

static const char ORIGINAL[] =
    "{\"format\":\"dyndraw\",\"version\":1,\"objects\":[\n"
    "{\"id\":\"a\",\"type\":\"checkbox\",\"x\":0,\"y\":0,\"w\":100,\"h\":24}\n]}\n";
static const char EDITED[] = "\"x\":10,";

static TempFolder *folder, *state;
static char *first;

static void make_files(void) {
    folder = temp_folder_new();
    first = write_text(folder, "first.dyndraw", ORIGINAL);
    state = temp_folder_new();
    autosave_start(app.editor, state);
}

static void remove_files(void) {
    autosave_stop(app.editor);
    g_free(first);
    temp_folder_free(folder);
    temp_folder_free(state);
}

static void open_file(const char *path) {
    press_keys("Ctrl+o");
    fill_control("file-name-field", path);
}

static void edit(void) {
    press_keys("Ctrl+a Shift+Right");
    ck_assert(document_is_unsaved(app.editor));
}

static void save_as(const char *name) {
    press_keys("Ctrl+Shift+s");
    fill_control("file-name-field", name);
}

static void assert_file_holds(const char *name, const char *part) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_text(path);
    ASSERT_CONTAINS(text, part);
}

static void assert_title(const char *wanted) {
    g_autofree char *title = shell_title(app.shell);
    ck_assert_str_eq(title, wanted);
}

START_TEST(a_file_opens_and_saves_back)
{
    open_file(first);
    assert_title("first.dyndraw - dyndraw");
    edit();
    assert_title("*first.dyndraw - dyndraw");
    press_keys("Ctrl+s");
    assert_title("first.dyndraw - dyndraw");
    assert_file_holds("first.dyndraw", EDITED);
    press_keys("Ctrl+z");
    assert_title("*first.dyndraw - dyndraw");
}
END_TEST

START_TEST(a_file_can_be_picked_from_the_list)
{
    open_file(folder);
    click_control("file-row-0");
    click_control("file-accept");
    ck_assert_str_eq(app.editor->document.path, first);
}
END_TEST

START_TEST(closing_with_nothing_unsaved_asks_nothing)
{
    open_file(first);
    shell_request_close(app.shell);
    ck_assert(app.editor->wants_to_quit);
}
END_TEST

START_TEST(closing_offers_save_discard_and_cancel)
{
    static const struct {
        const char *button, *file;
        bool quits;
    } cases[] = {{"dialog-choice-0", EDITED, true},
                 {"dialog-choice-1", ORIGINAL, true},
                 {"dialog-choice-2", ORIGINAL, false}};
    open_file(first);
    edit();
    shell_request_close(app.shell);
    ck_assert(!app.editor->wants_to_quit);
    click_control(cases[_i].button);
    ck_assert(app.editor->wants_to_quit == cases[_i].quits);
    assert_file_holds("first.dyndraw", cases[_i].file);
}
END_TEST

START_TEST(cancelling_the_name_cancels_the_close)
{
    open_objects("{'type':'rect','w':50,'h':50}");
    edit();
    press_keys("Ctrl+q Enter");
    click_control("file-cancel");
    ck_assert(!app.editor->wants_to_quit && document_is_unsaved(app.editor));
}
END_TEST

START_TEST(save_as_leaves_the_first_file_alone)
{
    open_file(first);
    save_as("second");
    edit();
    press_keys("Ctrl+s");
    assert_title("second.dyndraw - dyndraw");
    assert_file_holds("second.dyndraw", EDITED);
    assert_file_holds("first.dyndraw", ORIGINAL);
}
END_TEST

START_TEST(another_file_is_replaced_only_on_request)
{
    g_free(write_text(folder, "other.dyndraw", "precious"));
    open_file(first);
    edit();
    save_as("other");
    press_keys("Enter");
    assert_file_holds("other.dyndraw", "precious");
    save_as("other");
    click_control("dialog-choice-1");
    assert_file_holds("other.dyndraw", EDITED);
}
END_TEST

START_TEST(a_failed_save_stays_unsaved_and_open)
{
    open_file(first);
    edit();
    ck_assert(g_remove(first) == 0 && g_rmdir(folder) == 0);
    press_keys("Ctrl+q Enter");
    ck_assert(has_control("dialog-detail"));
    press_keys("Enter");
    ck_assert(!app.editor->wants_to_quit);
    assert_title("*first.dyndraw - dyndraw");
}
END_TEST

static void ask_into(void *self, const Question *question, BoxReply reply) {
    g_string_assign(self, question->detail);
    box_drop(&reply.any);
}

static const DialogsVTable listener = {VTABLE_HEAD_OF(GString, NULL), .ask = ask_into};

START_TEST(a_malformed_file_is_explained_and_cannot_be_saved_over)
{
    static const char BROKEN[] = "{\"format\":\"dyndraw\",\"version\":1,\"objects\":[\n"
                                 "{\"type\":\"rect\",\"x\":\"left\"}]}";
    g_autofree char *path = write_text(folder, "broken.dyndraw", BROKEN);
    open_file(path);
    ck_assert(has_control("dialog-detail"));
    press_keys("Enter");
    ck_assert_ptr_null(app.editor->document.path);

    /* The dialog only paints its words, so they are read on their way to it. */
    g_autoptr(GString) said = g_string_new(NULL);
    press_keys("Ctrl+o");
    app.editor->dialogs = (DynDialogs){.data = said, .vtable = &listener};
    fill_control("file-name-field", path);
    ck_assert_msg(g_regex_match_simple("broken\\.dyndraw:2:.*number", said->str, 0, 0), "%s",
                  said->str);
    assert_file_holds("broken.dyndraw", BROKEN);
}
END_TEST

START_TEST(an_opened_image_is_never_written_to)
{
    /* With this ending, it is the very name that saving would choose. */
    g_autofree char *path = g_build_filename(folder, "shot.dyndraw", NULL);
    ck_assert_int_eq(cairo_surface_write_to_png(app.window, path), CAIRO_STATUS_SUCCESS);
    open_file(path);
    edit();
    press_keys("Ctrl+s");
    fill_control("file-name-field", path);
    ck_assert(has_control("dialog-choice-0") && !has_control("dialog-choice-1"));
    press_keys("Enter");
    ck_assert(document_is_unsaved(app.editor));
    assert_file_holds("shot.dyndraw", "\x89PNG");
}
END_TEST

START_TEST(saving_in_play_leaves_out_what_play_changed)
{
    open_file(first);
    edit();
    g_autofree char *edited = saved_text(app.editor->document.drawing);
    press_keys("F5");
    click_object("a");
    press_keys("Ctrl+s");
    assert_file_holds("first.dyndraw", edited);
    ck_assert(property_of("a", "checked").flag);
}
END_TEST

START_TEST(past_a_size_limit_or_read_only_the_old_bytes_stay_and_save_as_works)
{
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    open_file(first);
    edit();
    signal(SIGXFSZ, SIG_IGN);
    /* Check writes to a file too, so nothing is asserted under the limit. */
    ck_assert_int_eq(g_chmod(first, _i ? 0444 : 0644), 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){_i ? usual.rlim_cur : 20, usual.rlim_max});
    document_save(app.editor);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(has_control("dialog-detail") && document_is_unsaved(app.editor));
    assert_file_holds("first.dyndraw", ORIGINAL);
    press_keys("Enter");
    save_as("second");
    assert_file_holds("second.dyndraw", EDITED);
}
END_TEST

START_TEST(an_unchanged_drawing_saves_to_the_same_bytes)
{
    static const char TEXT[] = "{\"format\":\"dyndraw\",\"version\":1,\"objects\":[\n"
                               "{\"id\":\"a\",\"type\":\"rect\",\"x\":0.5,\"y\":1234.125}\n]}\n";
    g_autofree char *path = write_text(folder, "first.dyndraw", TEXT);
    open_file(path);
    press_keys("Ctrl+s");
    g_autofree char *before = read_text(path);
    open_file(path);
    press_keys("Ctrl+s");
    assert_file_holds("first.dyndraw", before);
    assert_file_holds("first.dyndraw", "\"x\":0.5,\"y\":1234.125");
}
END_TEST

START_TEST(a_deleted_image_leaves_the_file_and_undo_brings_it_back)
{
    g_autofree char *path = g_build_filename(folder, "shot.png", NULL);
    ck_assert_int_eq(cairo_surface_write_to_png(app.window, path), CAIRO_STATUS_SUCCESS);
    open_file(path);
    save_as("marked");
    assert_file_holds("marked.dyndraw", "base64");
    press_keys("Ctrl+a Delete Ctrl+s");
    g_autofree char *text = read_text(app.editor->document.path);
    ck_assert_ptr_null(strstr(text, "base64"));
    press_keys("Ctrl+z Ctrl+s");
    assert_file_holds("marked.dyndraw", "base64");
}
END_TEST

static const char THEIRS[] = "{\"format\":\"dyndraw\",\"version\":1,\"objects\":["
                             "{\"id\":\"a\",\"type\":\"rect\",\"x\":77}]}";

static void await_look(void) {
    while (!app.editor->document.watch.is_due)
        g_main_context_iteration(NULL, TRUE);
    send_event((InputEvent){.kind = INPUT_TICK});
}

static void write_from_outside(const char *text) {
    g_free(write_text(folder, "first.dyndraw", text));
    await_look();
}

enum { DELETED, RENAMED, EMPTIED, CUT_SHORT, MADE_A_FOLDER, WAYS_TO_LOSE };

static void lose_the_file(int way) {
    g_autofree char *elsewhere = g_strconcat(first, ".old", NULL);
    if (way == EMPTIED || way == CUT_SHORT)
        ck_assert_int_eq(truncate(first, way == EMPTIED ? 0 : 50), 0);
    else
        ck_assert_int_eq(way == RENAMED ? g_rename(first, elsewhere) : g_remove(first), 0);
    if (way == MADE_A_FOLDER)
        ck_assert_int_eq(g_mkdir(first, 0700), 0);
}

START_TEST(a_drawing_whose_file_is_lost_is_not_given_up_without_asking)
{
    static const char *const commands[] = {"quit", "new", "open", "tour"};
    open_file(first);
    edit();
    press_keys("Ctrl+s");
    lose_the_file(_i % WAYS_TO_LOSE);
    if (_i % 2) /* or else the command comes before any news of it */
        await_look();
    run_from_palette(commands[_i / WAYS_TO_LOSE]);
    ck_assert(has_control("dialog-choice-2") && !app.editor->wants_to_quit);
    press_keys("Esc");
    assert_title("*first.dyndraw - dyndraw");
    ck_assert_double_eq(node_of("a")->x, 10);
}
END_TEST

START_TEST(a_drawing_whose_file_is_lost_is_journaled_and_saves_again)
{
    open_file(first);
    if (_i == EMPTIED) {
        press_keys("F5");
        click_object("a");
    }
    lose_the_file(_i);
    await_look();
    ck_assert(has_control("banner-1"));
    autosave_stop(app.editor);
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    autosave_start(app.editor, state);
    if (_i == EMPTIED)
        open_file(first);
    else
        ck_assert(autosave_recover(app.editor, NULL));
    ck_assert(!property_of("a", "checked").flag);
    press_keys("Ctrl+s");
    assert_file_holds("first.dyndraw", "checkbox");
}
END_TEST

START_TEST(a_file_that_comes_back_counts_as_saved_again)
{
    open_file(first);
    lose_the_file(DELETED);
    await_look();
    write_from_outside(ORIGINAL);
    ck_assert(!has_control("banner-1") && !document_is_unsaved(app.editor));
    autosave_stop(app.editor);
    g_autofree char *journals = g_build_filename(state, "journals", NULL);
    g_autoptr(GPtrArray) left = journal_files_in(journals);
    ck_assert_uint_eq(left->len, 0);
}
END_TEST

START_TEST(a_screenshot_whose_file_is_lost_is_not_given_up_either)
{
    g_autofree char *path = g_build_filename(folder, "shot.png", NULL);
    ck_assert_int_eq(cairo_surface_write_to_png(app.window, path), CAIRO_STATUS_SUCCESS);
    open_file(path);
    ck_assert(!_i || g_remove(path) == 0);
    press_keys("Ctrl+q");
    ck_assert(app.editor->wants_to_quit == !_i);
}
END_TEST

START_TEST(a_version_that_cannot_be_read_is_not_saved_over)
{
    open_file(first);
    edit();
    ck_assert_int_eq(truncate(first, (off_t)FILE_LIMIT + 1), 0);
    press_keys("Ctrl+s");
    ck_assert(has_control("dialog-detail") && document_is_unsaved(app.editor));
}
END_TEST

START_TEST(a_reload_is_one_undo_step)
{
    static const char OTHER[] = "{\"format\":\"dyndraw\",\"version\":1,\"later\":1,\"view\":{\"x\":"
                                "5},\"background\":\"#123456\","
                                "\"objects\":[{\"id\":\"f\",\"type\":\"frame\"},{\"id\":\"a\","
                                "\"type\":\"rect\",\"parent\":\"f\"}]}";
    open_file(first);
    edit();
    press_keys("Ctrl+s");
    g_autofree char *mine = read_text(first);
    write_from_outside(_i ? OTHER : ORIGINAL);
    g_autofree char *theirs = saved_text(app.editor->document.drawing);
    ck_assert(node_of("a")->x == 0 && !document_is_unsaved(app.editor));
    press_keys("Ctrl+z");
    g_autofree char *undone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(undone, mine);
    ck_assert(document_is_unsaved(app.editor));
    press_keys("Ctrl+z");
    ck_assert_double_eq(node_of("a")->x, 0);
    press_keys("Ctrl+y Ctrl+y");
    g_autofree char *redone = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(redone, theirs);
    ck_assert(!document_is_unsaved(app.editor));
}
END_TEST

START_TEST(a_change_on_disk_is_loaded_if_there_are_no_edits)
{
    g_autofree char *link = g_build_filename(folder, "link.dyndraw", NULL);
    ck_assert_int_eq(symlink(first, link), 0);
    open_file(_i ? link : first);
    press_keys("Ctrl+a Ctrl+=");
    const double zoom = app.editor->viewport.view.zoom;
    write_from_outside("<<<<<<< no drawing");
    ck_assert(has_control("banner-1") && object_count() == 1);
    write_from_outside(THEIRS);
    ck_assert_double_eq(node_of("a")->x, 77);
    ck_assert_double_eq(app.editor->viewport.view.zoom, zoom);
    ck_assert(is_selected("a") && !has_control("banner-1") && !document_is_unsaved(app.editor));
}
END_TEST

START_TEST(our_own_saves_and_a_touch_raise_no_alarm)
{
    open_file(first);
    edit();
    press_keys("Ctrl+s Right Ctrl+s Right");
    g_autofree char *same = read_text(first);
    write_from_outside(same);
    ck_assert(!has_control("banner-1"));
    press_keys("Ctrl+s");
    assert_file_holds("first.dyndraw", "\"x\":12,");
}
END_TEST

START_TEST(a_change_on_disk_under_edits_loses_neither_side)
{
    const bool keeps_mine = _i & 1, is_noticed = _i & 2;
    open_file(first);
    edit();
    if (is_noticed) {
        write_from_outside(THEIRS);
        click_control(keeps_mine ? "banner-1-choice-0" : "banner-1-choice-1");
    } else {
        g_free(write_text(folder, "first.dyndraw", THEIRS));
        press_keys("Ctrl+s");
        assert_file_holds("first.dyndraw", THEIRS);
        click_control(keeps_mine ? "dialog-choice-0" : "dialog-choice-1");
    }
    assert_file_holds(keeps_mine ? "first.dyndraw" : "first (mine).dyndraw", EDITED);
    assert_file_holds(keeps_mine ? "first (theirs).dyndraw" : "first.dyndraw", THEIRS);
    ck_assert_double_eq(node_of("a")->x, keeps_mine ? 10 : 77);
    ck_assert(!document_is_unsaved(app.editor) && !has_control("banner-1"));
}
END_TEST

START_TEST(recent_files_open_after_an_offer_to_save)
{
    g_autofree char *gone = write_text(folder, "gone.dyndraw", ORIGINAL);
    open_file(first);
    open_file(gone);
    save_as("second");
    ck_assert_int_eq(g_remove(gone), 0);
    edit();
    press_keys("Ctrl+Shift+o");
    ck_assert(has_control("dialog-row-1") && !has_control("dialog-row-2"));
    press_keys("Down Enter Enter");
    assert_file_holds("second.dyndraw", EDITED);
    ck_assert_str_eq(app.editor->document.path, first);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("document", &tests);
    tcase_add_checked_fixture(tests, make_files, remove_files);
    tcase_add_test(tests, a_file_opens_and_saves_back);
    tcase_add_test(tests, a_file_can_be_picked_from_the_list);
    tcase_add_test(tests, closing_with_nothing_unsaved_asks_nothing);
    tcase_add_loop_test(tests, closing_offers_save_discard_and_cancel, 0, 3);
    tcase_add_test(tests, cancelling_the_name_cancels_the_close);
    tcase_add_test(tests, save_as_leaves_the_first_file_alone);
    tcase_add_test(tests, another_file_is_replaced_only_on_request);
    tcase_add_test(tests, a_failed_save_stays_unsaved_and_open);
    tcase_add_test(tests, a_malformed_file_is_explained_and_cannot_be_saved_over);
    tcase_add_test(tests, an_opened_image_is_never_written_to);
    tcase_add_test(tests, saving_in_play_leaves_out_what_play_changed);
    tcase_add_loop_test(tests, past_a_size_limit_or_read_only_the_old_bytes_stay_and_save_as_works,
                        0, 2);
    tcase_add_test(tests, an_unchanged_drawing_saves_to_the_same_bytes);
    tcase_add_test(tests, a_deleted_image_leaves_the_file_and_undo_brings_it_back);
    tcase_add_loop_test(tests, a_change_on_disk_is_loaded_if_there_are_no_edits, 0, 2);
    tcase_add_loop_test(tests, a_drawing_whose_file_is_lost_is_not_given_up_without_asking, 0,
                        4 * WAYS_TO_LOSE);
    tcase_add_loop_test(tests, a_drawing_whose_file_is_lost_is_journaled_and_saves_again, 0,
                        CUT_SHORT);
    tcase_add_test(tests, a_file_that_comes_back_counts_as_saved_again);
    tcase_add_loop_test(tests, a_screenshot_whose_file_is_lost_is_not_given_up_either, 0, 2);
    tcase_add_test(tests, a_version_that_cannot_be_read_is_not_saved_over);
    tcase_add_loop_test(tests, a_reload_is_one_undo_step, 0, 2);
    tcase_add_test(tests, our_own_saves_and_a_touch_raise_no_alarm);
    tcase_add_loop_test(tests, a_change_on_disk_under_edits_loses_neither_side, 0, 4);
    tcase_add_test(tests, recent_files_open_after_an_offer_to_save);
    return made;
}
