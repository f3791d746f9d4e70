/* Slow file work keeps a busy indicator up. Work here is slow because it waits for the busy
 * indicator. */
#include "support/driver.h"

#include "base/file.h"
#include "base/progress.h"
#include "catalog/builtins.h"
#include "editor/blocking_task.h"
#include "editor/clipboard/placing.h"
#include "editor/commands/commands.h"
#include "editor/edits/arrange.h"
#include "editor/files/document.h"
#include "object/pixels.h"
#include "paint/image/view.h"
#include "trait/shared.h"
#include "ui/dialogs/wait_card.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char title[64];
    int frames, hidings;
    double fraction;
    bool stops;              /* as soon as it may */
    const char *pipe, *text; /* which is fed to the pipe at the second frame */
} Watcher;

static Watcher watcher;

static bool watcher_show(void *self, TaskStatus status) {
    (void)self;
    g_strlcpy(watcher.title, status.title, sizeof watcher.title);
    watcher.fraction = MAX(watcher.fraction, status.fraction);
    if (g_atomic_int_add(&watcher.frames, 1) == 1 && watcher.pipe) {
        const int file = open(watcher.pipe, O_WRONLY);
        ck_assert_int_gt(write(file, watcher.text, strlen(watcher.text)), 0);
        close(file);
    }
    return watcher.stops && status.can_stop;
}

static void watcher_hide(void *self) {
    (void)self;
    watcher.hidings++;
}

static const BusyIndicatorVTable watcher_vtable = {VTABLE_HEAD_OF(Watcher, NULL), watcher_show,
                                                   watcher_hide};

static void watch_tasks(void) {
    watcher = (Watcher){0};
    blocking_tasks_set_indicator((DynBusyIndicator){.data = &watcher, .vtable = &watcher_vtable});
}

static void stop_watching(void) {
    blocking_tasks_set_indicator((DynBusyIndicator){0});
}

static void wait_for_indicator(void *is_done) {
    while (g_atomic_int_get(&watcher.frames) < 2)
        g_usleep(1000);
    *(bool *)is_done = true;
}

static void do_inner_task(void *is_done) {
    blocking_task_run("Inner", wait_for_indicator, is_done);
}

START_TEST(a_task_within_another_shares_its_indicator)
{
    bool is_done = false;
    blocking_task_run_on_file("Saving", "/somewhere/a.dyndraw", do_inner_task, &is_done);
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

START_TEST(a_slow_file_opens_under_an_indicator)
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

START_TEST(tasks_on_another_thread_save_copy_and_paste)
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

/* Each is given to the app in two ways: as a file of that name, and as the clipboard. */
static const struct {
    const char *name, *form, *before, *after; /* the SVG goes between those, in base64 */
} slow_inputs[] = {
    {"a.svg", "image/svg+xml", NULL, NULL},
    {"a.dyndraw", FORM_OBJECTS,
     "{'format':'dyndraw','version':1,'objects':[{'type':'image','asset':'a'}],'assets':{'a':'",
     "'}}"},
    {"a.excalidraw", FORM_TEXT,
     "{'type':'excalidraw','elements':[{'type':'image','fileId':'a'}],'files':{'a':{'dataURL':'",
     "'}}}"},
    {"a.excalidrawlib", NULL,
     "{'libraryItems':[[{'type':'rectangle'},{'type':'image','fileId':'a'}]],"
     "'files':{'a':{'dataURL':'",
     "'}}}"},
};

static char *slow_input(int i) {
    if (!slow_inputs[i].before)
        return g_strdup(ENDLESS_SVG);
    g_autofree char *encoded = g_base64_encode((const guchar *)ENDLESS_SVG, strlen(ENDLESS_SVG));
    return g_strdelimit(g_strconcat(slow_inputs[i].before, "data:image/svg+xml;base64,", encoded,
                                    slow_inputs[i].after, NULL),
                        "'", '"');
}

/* The notice is there to be read, however long the blocking task took. */
static void assert_stopped(void) {
    app.now += 60000;
    send_event((InputEvent){.kind = INPUT_TICK});
    ASSERT_CONTAINS(editor_hint(app.editor), "Stopped");
    ck_assert(!has_control("dialog-title"));
    ck_assert_uint_eq(object_count(), 2);
    ck_assert(!document_is_unsaved(app.editor));
    editor_clear_notice(app.editor);
}

START_TEST(the_wait_for_an_svg_can_be_stopped_however_it_comes)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, slow_inputs[_i].name, NULL);
    g_autofree char *text = slow_input(_i);
    ck_assert(g_file_set_contents(path, text, -1, NULL));
    open_objects("{'type':'rect'},{'type':'rect'}");
    watcher.stops = true;
    place_or_open(app.editor, (const char *[]){path, NULL}, (Point){0});
    assert_stopped();
    if (!slow_inputs[_i].form)
        return;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    press_keys("Ctrl+v");
    answer_paste((Pasted){.form = slow_inputs[_i].form, .bytes = bytes});
    assert_stopped();
}
END_TEST

static void read_when_stopped(void *error) {
    enum { NUMBERS = 1 << 18 };
    g_autoptr(GString) list = g_string_new("[0");
    for (int i = 0; i < NUMBERS; i++)
        g_string_append(list, ",0");
    g_autoptr(GBytes) bytes = g_bytes_new(list->str, list->len);
    task_begin_stoppable();
    while (progress_goes_on(progress_here))
        g_usleep(1000);
    ck_assert_ptr_null(drawing_parse(bytes, "long", error));
    ck_assert(!task_end_stoppable(NULL));
}

START_TEST(a_long_file_is_not_read_on_after_a_stop)
{
    g_autoptr(GError) error = NULL;
    watcher.stops = true;
    blocking_task_run("Opening", read_when_stopped, &error);
    ASSERT_CONTAINS(error->message, READING_STOPPED);
}
END_TEST

/* A type from outside the catalog, of which enough make an export long. */
typedef Unit Slow;

static void slow_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self;
    g_usleep(5000);
    paint_fill(painter, path_box(rect_of_size(context->size), 0), 0x00ff00ff);
}

static Rect slow_bounds(const void *self, const DrawContext *context) {
    (void)self;
    return rect_of_size(context->size);
}

static const ObjectType slow_type;
static const DrawVTable slow_vtable = {VTABLE_HEAD(Slow, NULL, &slow_type.type), .draw = slow_draw,
                                       .bounds = slow_bounds};
static const ObjectType slow_type = {TYPE("slow", Slow, {&draw_trait, &slow_vtable.any}),
                                     .properties = (const Property[]){{0}}};

START_TEST(a_long_export_shows_progress_and_is_whole_or_absent)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "out.png", NULL);
    open_objects("{'type':'rect','w':100,'h':50}");
    press_keys("Ctrl+Shift+e Enter");
    for (size_t i = 0; i < 160; i++)
        scene_insert_one(app.editor->scene, 0,
                         (Entry){node_new(id_new(), (Rect){-5000, 10 * (double)i, 9, 9}),
                                 object_new(&slow_type)});
    watcher.stops = _i;
    fill_control("file-name-field", path);
    ck_assert_str_eq(watcher.title, "Exporting out.png");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    ck_assert_pstr_eq(g_dir_read_name(files), watcher.stops ? NULL : "out.png");
    ASSERT_CONTAINS(editor_hint(app.editor), watcher.stops ? "Stopped" : "Exported");
    if (watcher.stops)
        return;
    ck_assert_double_gt(watcher.fraction, 0);
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    g_auto(Pixels) pixels = decode_pixels(bytes);
    ck_assert_uint_eq(pixel_at(pixels, 14, 14), 0x00ff00ff);
}
END_TEST

/* Waits as a slow renderer does, for as long as the busy indicator offers a stop and none is taken.
 */
static void wait_for_stop(void) {
    while (progress_here && progress_goes_on(progress_here))
        g_usleep(1000);
}

static void delete_slowly(Editor *editor) {
    arrange_remove_selection(editor);
    wait_for_stop();
}

START_TEST(an_edit_of_a_large_drawing_is_taken_back_when_it_is_stopped)
{
    enum { MANY = 10001 };
    for (size_t i = 0; i < MANY; i++)
        scene_insert_one(
            app.editor->scene, i,
            (Entry){node_new(id_new(), (Rect){-5000, 0, 9, 9}), object_new(&rect_type)});
    press_keys("Ctrl+a");
    Command slow = *command_named("delete");
    slow.run = delete_slowly;
    watcher.stops = true;
    command_run(&slow, app.editor);
    ck_assert_str_eq(watcher.title, "Delete");
    ck_assert(object_count() == MANY && !document_is_unsaved(app.editor));
    watcher.stops = false;
    press_keys("Delete");
    ck_assert_uint_eq(object_count(), 0);
}
END_TEST

enum { ART_SIDE = 1600 };

static Pixels plain_pixels(int width, int height, uint32_t argb) {
    const Pixels pixels = {g_new(uint32_t, (size_t)width * (size_t)height), width, height};
    for (int i = 0; i < width * height; i++)
        pixels.argb[i] = argb;
    return pixels;
}

static Pixels render_slowly(const void *self, Rect place, Size size) {
    (void)self, (void)place;
    if (watcher.stops)
        wait_for_stop();
    return work_is_cancelled() ? (Pixels){0} : plain_pixels((int)size.w, (int)size.h, 0xff0000ff);
}

static const ArtworkVTable artwork_vtable = {.any = VTABLE_HEAD_OF(char, NULL),
                                             .render = render_slowly};

/* Its draft is red, and what it slowly draws is blue. */
static void open_slow_artwork(bool is_redacted) {
    const Draft draft = {
        {ART_SIDE, ART_SIDE}, 2, plain_pixels(ART_SIDE / 4, ART_SIDE / 4, 0xffff0000)};
    const ImageSource source = {.key = g_strdup("art"),
                                .mime_type = "image/svg+xml",
                                .bytes = g_bytes_new_static("<svg/>", 6)};
    g_autoptr(Image) image =
        image_from_draft(draft, source, (BoxArtwork){.any = box_new(&artwork_vtable.any)});
    open_objects("{'id':'art','type':'image','w':1600,'h':1600}");
    editor_zoom(app.editor, 0.1, (Point){200, 200}); /* so that the window needs only the draft */
    object_set(scene_edit_object(app.editor->scene, 0), "asset", (Value){.image = image});
    Rects *corner = LIST_NEW(Rects, 1);
    corner->at[0] = (Rect){0, 0, 9, 9};
    if (is_redacted)
        object_set(scene_edit_object(app.editor->scene, 0), "redactions", (Value){.rects = corner});
    shared_unref(corner);
    watcher.stops = true;
}

START_TEST(a_save_or_an_export_of_slow_artwork_stops_and_spoils_nothing)
{
    static const char *const names[] = {"a.dyndraw", "a.png", "a.svg", "a.pdf", "a.html"};
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, names[_i], NULL);
    g_autofree char *later = g_build_filename(folder, "later.dyndraw", NULL);
    open_slow_artwork(true);
    press_keys(_i == 0 ? "Ctrl+s" : "Ctrl+Shift+e Enter");
    fill_control("file-name-field", path);
    ASSERT_CONTAINS(editor_hint(app.editor), "Stopped");
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
    watcher.stops = false;
    if (_i > 0) {
        press_keys("Ctrl+e");
        ASSERT_CONTAINS(editor_hint(app.editor), "Exported");
    }
    ck_assert(document_write(app.editor, later));
    g_autoptr(Drawing) saved = drawing_open(later, NULL);
    ck_assert_uint_eq(pixel_at(image_pixels(object_image(scene_object(saved->scene, 0))), 200, 200),
                      0x0000ffff);
}
END_TEST

START_TEST(a_copy_of_slow_artwork_stops_and_is_made_at_the_next_request)
{
    open_slow_artwork(false);
    press_keys("Ctrl+Shift+c");
    ASSERT_CONTAINS(editor_hint(app.editor), "Stopped");
    press_keys("Ctrl+a Ctrl+c");
    ck_assert_ptr_null(copied_form(FORM_PNG));
    watcher.stops = false;
    g_autoptr(GBytes) png = copied_form(FORM_PNG);
    g_auto(Pixels) pixels = decode_pixels(png);
    ck_assert_uint_eq(pixel_at(pixels, 200, 200), 0x0000ffff);
}
END_TEST

START_TEST(an_image_that_loses_something_says_so_however_it_comes)
{
    static const char LINKED[] = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                                 "<image href='outside.png' width='9' height='9'/></svg>";
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.svg", LINKED);
    g_autoptr(GBytes) bytes = g_bytes_new_static(LINKED, strlen(LINKED));
    if (_i == 0) {
        place_or_open(app.editor, (const char *[]){path, NULL}, (Point){0});
    } else if (_i == 1) {
        press_keys("Ctrl+v");
        answer_paste((Pasted){.form = "image/svg+xml", .bytes = bytes});
    } else {
        press_keys(_i == 2 ? "9" : "Ctrl+o");
        fill_control("file-name-field", path);
    }
    ck_assert(object_count() == 1 && has_control("dialog-detail"));
}
END_TEST

static GBytes *card_at(double seconds) {
    wait_card_paint(app.window, 1, &theme_light,
                    (TaskStatus){"Opening <b>a</b>", seconds, .can_stop = true});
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
    Suite *made = suite_with_app("blocking task", &tests);
    tcase_add_checked_fixture(tests, watch_tasks, stop_watching);
    tcase_add_test(tests, a_task_within_another_shares_its_indicator);
    tcase_add_test(tests, a_slow_file_opens_under_an_indicator);
    tcase_add_test(tests, a_slow_bad_file_leaves_the_drawing);
    tcase_add_test(tests, tasks_on_another_thread_save_copy_and_paste);
    tcase_add_loop_test(tests, the_wait_for_an_svg_can_be_stopped_however_it_comes, 0,
                        G_N_ELEMENTS(slow_inputs));
    tcase_add_test(tests, a_long_file_is_not_read_on_after_a_stop);
    tcase_add_loop_test(tests, a_long_export_shows_progress_and_is_whole_or_absent, 0, 2);
    tcase_add_test(tests, an_edit_of_a_large_drawing_is_taken_back_when_it_is_stopped);
    tcase_add_loop_test(tests, a_save_or_an_export_of_slow_artwork_stops_and_spoils_nothing, 0, 5);
    tcase_add_test(tests, a_copy_of_slow_artwork_stops_and_is_made_at_the_next_request);
    tcase_add_loop_test(tests, an_image_that_loses_something_says_so_however_it_comes, 0, 4);
    tcase_add_test(tests, the_card_moves_with_time);
    return made;
}
