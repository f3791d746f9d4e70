/* Slow file work keeps a sign up. Work here is slow because it waits for the sign. */
#include "driver.h"

#include "editor/chore.h"
#include "editor/document.h"
#include "editor/placing.h"
#include "ui/wait_card.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char title[64];
    int frames, hidings;
    const char *pipe, *text; /* which is fed to the pipe at the second frame */
} Watcher;

static Watcher watcher;

static void watcher_show(void *self, const char *title, double seconds) {
    (void)self, (void)seconds;
    g_strlcpy(watcher.title, title, sizeof watcher.title);
    if (g_atomic_int_add(&watcher.frames, 1) != 1 || !watcher.pipe)
        return;
    const int file = open(watcher.pipe, O_WRONLY);
    ck_assert_int_gt(write(file, watcher.text, strlen(watcher.text)), 0);
    close(file);
}

static void watcher_hide(void *self) {
    (void)self;
    watcher.hidings++;
}

static const SignVTable watcher_vtable = {VTABLE_HEAD_OF(Watcher, NULL), watcher_show,
                                          watcher_hide};

static void watch_chores(void) {
    watcher = (Watcher){0};
    chores_set_sign((DynSign){.data = &watcher, .vtable = &watcher_vtable});
}

static void stop_watching(void) {
    chores_set_sign((DynSign){0});
}

static void wait_for_sign(void *is_done) {
    while (g_atomic_int_get(&watcher.frames) < 2)
        g_usleep(1000);
    *(bool *)is_done = true;
}

static void do_inner_chore(void *is_done) {
    chore_do("Inner", wait_for_sign, is_done);
}

START_TEST(a_chore_within_another_shares_its_sign)
{
    bool is_done = false;
    chore_do_to_file("Saving", "/somewhere/a.dyndraw", do_inner_chore, &is_done);
    ck_assert(is_done);
    ck_assert_str_eq(watcher.title, "Saving a.dyndraw");
    ck_assert_int_eq(watcher.hidings, 1);
}
END_TEST

static void open_slowly(const char *text) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "slow.dyndraw", NULL);
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    watcher.pipe = path;
    watcher.text = text;
    document_open_path(app.editor, path);
    watcher.pipe = NULL;
    run_ready_sources();
}

START_TEST(a_slow_file_opens_under_a_sign)
{
    open_slowly("{\"format\":\"dyndraw\",\"version\":1,\"objects\":[{\"type\":\"rect\"}]}");
    ck_assert_str_eq(watcher.title, "Opening slow.dyndraw");
    ck_assert_int_eq(watcher.hidings, 1);
    ck_assert_uint_eq(object_count(), 1);
}
END_TEST

START_TEST(a_slow_bad_file_leaves_the_drawing)
{
    open_objects("{'type':'rect'},{'type':'rect'}");
    open_slowly("nonsense");
    ck_assert(has_control("dialog-title"));
    ck_assert_uint_eq(object_count(), 2);
}
END_TEST

START_TEST(chores_on_another_thread_save_copy_and_paste)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "a.dyndraw", NULL);
    open_objects("{'type':'text','text':'Hello'}");
    press_keys("Ctrl+Shift+c");
    g_autoptr(GBytes) png = copied_form(FORM_PNG);
    ck_assert_ptr_nonnull(png);
    press_keys("Ctrl+v");
    ck_assert_uint_eq(object_count(), 2);
    ck_assert(document_write(app.editor, path));
    ck_assert(!document_is_unsaved(app.editor));
    press_keys("Ctrl+n");
    place_or_open(app.editor, (const char *[]){path, NULL}, (Point){0});
    ck_assert_uint_eq(object_count(), 2);
}
END_TEST

static GBytes *card_at(double seconds) {
    wait_card_paint(app.window, 1, &theme_light, "Opening <b>a</b>", seconds);
    cairo_surface_flush(app.window);
    return g_bytes_new(cairo_image_surface_get_data(app.window),
                       (size_t)cairo_image_surface_get_stride(app.window) * DRIVER_HEIGHT);
}

START_TEST(the_card_moves_with_time)
{
    wait_card_dim(app.window, &theme_light, false);
    g_autoptr(GBytes) first = card_at(0);
    g_autoptr(GBytes) later = card_at(0.5);
    ck_assert(!g_bytes_equal(first, later));
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("chore", &tests);
    tcase_add_checked_fixture(tests, watch_chores, stop_watching);
    tcase_add_test(tests, a_chore_within_another_shares_its_sign);
    tcase_add_test(tests, a_slow_file_opens_under_a_sign);
    tcase_add_test(tests, a_slow_bad_file_leaves_the_drawing);
    tcase_add_test(tests, chores_on_another_thread_save_copy_and_paste);
    tcase_add_test(tests, the_card_moves_with_time);
    return made;
}
