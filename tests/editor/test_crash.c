/* Kills the editor at random moments of editing and saving. */
#include "support/support.h"

#include "editor/files/document.h"
#include "support/plugin_kit.h"
#include "support/programs/program.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LIVES = 12, EDITS_A_SAVE = 3, LONGEST_LIFE_US = 20000 };

static void never_asked(void *self, const Question *question, BoxReply reply) {
    (void)self, (void)reply;
    g_error("%s: %s", question->title, question->detail);
}

static const DialogsVTable no_dialogs = {VTABLE_HEAD_OF(char, NULL), .ask = never_asked};

static Editor *open_editor(const char *folder, const char *path) {
    Editor *editor = editor_new((DynClipboard){0}, (DynDialogs){.vtable = &no_dialogs});
    autosave_start(editor, folder);
    g_auto(Loaded) loaded = document_load(path, NULL);
    if (!loaded.drawing || !document_show(editor, &loaded))
        g_error("the file is not whole");
    return editor;
}

/* Edit number N adds a rectangle at x = N, and makes the first one N wide. */
static void edit(Editor *editor) {
    const size_t count = scene_count(editor->scene);
    editor_begin(editor);
    scene_insert_one(editor->scene, count,
                     (Entry){node_new(id_new(), (Rect){(double)count, 0, 9, 9}),
                             object_clone(scene_object(editor->scene, 0))});
    scene_edit_node(editor->scene, 0)->w = (double)count;
    editor_commit(editor);
}

static void assert_whole(const Scene *scene) {
    ck_assert_double_eq(scene_node(scene, 0)->w, (double)scene_count(scene) - 1);
    for (size_t i = 0; i < scene_count(scene); i++)
        ck_assert_double_eq(scene_node(scene, i)->x, (double)i);
}

/* Reports how many objects there are each time that the journal has them. */
static void edit_until_killed(const char *folder, const char *path, int report) {
    end_with_parent(NULL);
    Editor *editor = open_editor(folder, path);
    for (;;) {
        edit(editor);
        autosave_flush(editor);
        const size_t count = scene_count(editor->scene);
        if (write(report, &count, sizeof count) != sizeof count)
            _exit(1);
        /* The save comes with an edit that is not yet in the journal. */
        if (count % EDITS_A_SAVE == 0) {
            edit(editor);
            document_save(editor);
        }
    }
}

/* Returns the last count that it reported. `at_least` is the one before that life. */
static size_t live_and_die(const char *folder, const char *path, GRand *random, size_t at_least) {
    int ends[2], status = 0;
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0)
        edit_until_killed(folder, path, ends[1]);
    close(ends[1]);
    size_t count = 0;
    ck_assert_int_eq(read(ends[0], &count, sizeof count), sizeof count);
    ck_assert_uint_gt(count, at_least);
    g_usleep((gulong)g_rand_int_range(random, 0, LONGEST_LIFE_US));
    kill(child, SIGKILL);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    while (read(ends[0], &count, sizeof count) == sizeof count)
        continue;
    close(ends[0]);
    return count;
}

static size_t count_files(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    size_t count = 0;
    while (g_dir_read_name(entries))
        count++;
    return count;
}

START_TEST(the_file_is_always_whole_and_the_edits_come_back)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Drawing) first = parse_objects("{'type':'rect','w':0,'h':9}");
    g_autofree char *text = saved_text(first), *path = write_text(folder, "a.dyndraw", text);
    size_t count = 0;
    for (int life = 0; life < LIVES; life++) {
        count = live_and_die(folder, path, random, count);
        g_autoptr(Drawing) on_disk = drawing_open(path, NULL);
        ck_assert_ptr_nonnull(on_disk);
        assert_whole(on_disk->scene);
    }
    Editor *editor = open_editor(folder, path);
    ck_assert_uint_ge(scene_count(editor->scene), count);
    assert_whole(editor->scene);
    editor_free(editor);
    ck_assert_uint_eq(count_files(folder), 3); /* with the journals, and the list of recent files */
}
END_TEST

/* The signal of a size limit ends the process at a known place: in the middle of the bytes. */
START_TEST(a_write_that_is_killed_leaves_no_other_file)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.png", "old");
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit(file_write(path, g_bytes_new_static("new bytes", 9), NULL));
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
    ck_assert_uint_eq(count_files(folder), 1);
    g_autofree char *text = read_text(path);
    ck_assert_str_eq(text, "old");
}
END_TEST

/* The folder becomes the root. A user other than root needs a namespace for that. */
START_TEST(a_write_needs_no_proc)
{
    enum { WRITTEN, FAILED, NOT_ALLOWED };
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.png", "old");
    const pid_t child = fork();
    if (child == 0) {
        if (chroot(folder) != 0 && (unshare(CLONE_NEWUSER) != 0 || chroot(folder) != 0))
            _exit(NOT_ALLOWED);
        _exit(file_write("/a.png", g_bytes_new_static("new", 3), NULL) ? WRITTEN : FAILED);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
    if (WEXITSTATUS(status) == NOT_ALLOWED) {
        skip("this user may not change the root");
        return;
    }
    ck_assert_int_eq(WEXITSTATUS(status), WRITTEN);
    ck_assert_uint_eq(count_files(folder), 1);
    g_autofree char *text = read_text(path);
    ck_assert_str_eq(text, "new");
}
END_TEST

START_TEST(a_kill_leaves_no_copy_of_a_plug_in)
{
    g_autoptr(TempFolder) folder = temp_folder_new(), scratch = temp_folder_new();
    g_autofree char *plugin = build_plugin(folder, "probe.so", PROBE("char unused;", "", "0xff"));
    g_autofree char *program = program_path();
    g_auto(GStrv) environment =
        g_environ_setenv(environment_within(folder), "TMPDIR", scratch, TRUE);
    /* Plug-ins are loaded before the file is opened, and opening a pipe waits for its reader. */
    g_autofree char *pipe = g_build_filename(folder, "pipe", NULL);
    ck_assert_int_eq(mkfifo(pipe, 0600), 0);
    GPid child = 0;
    ck_assert(g_spawn_async(NULL, (char *[]){program, "inspect", "--plugin", plugin, pipe, NULL},
                            environment, G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL, &child,
                            NULL));
    const int writer = open(pipe, O_WRONLY);
    kill(child, SIGKILL);
    ck_assert_int_eq(waitpid(child, NULL, 0), child);
    close(writer);
    ck_assert_uint_eq(count_files(scratch), 0);
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("crash", &tests);
    tcase_add_loop_test(tests, the_file_is_always_whole_and_the_edits_come_back, 0, 3);
    tcase_add_test(tests, a_write_that_is_killed_leaves_no_other_file);
    tcase_add_test(tests, a_write_needs_no_proc);
    tcase_add_test(tests, a_kill_leaves_no_copy_of_a_plug_in);
    return made;
}
