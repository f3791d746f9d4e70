/* The export dialog, exporting again, and what is never written to. */
#include "base/file.h"
#include "editor/files/document.h"
#include "scene/query.h"
#include "support/driver.h"

#include <unistd.h>

#define OBJECTS                                                                                    \
    "{'id':'r','type':'rect','w':100,'h':50,'fill':'#f00','stroke':'none'},"                       \
    "{'id':'f','type':'frame','name':'Home','x':200,'w':80,'h':60}"

static TempFolder *folder;
static char *stem, *png;

static void make_folder(void) {
    folder = temp_folder_new();
    stem = g_build_filename(folder, "out", NULL);
    png = g_strconcat(stem, ".png", NULL);
    open_objects(OBJECTS);
}

static void remove_folder(void) {
    g_free(stem);
    g_free(png);
    temp_folder_free(folder);
}

static void choose(const char *control, const char *keys) {
    click_control(control);
    press_keys(keys);
    press_keys("Enter");
}

static void export_to(const char *path) {
    click_control("export-accept");
    fill_control("file-name-field", path);
}

static Pixels written(void) {
    g_autoptr(GBytes) bytes = file_read(png, NULL);
    ck_assert_ptr_nonnull(bytes);
    return decode_pixels(bytes);
}

START_TEST(each_format_is_written_as_the_command_line_would)
{
    for (const ExportFormat *format = export_formats; format->ending; format++) {
        press_keys("Ctrl+Shift+e");
        choose("export-format", format == export_formats ? "Home" : "Down");
        ck_assert(has_control("export-scale") == !!(format->takes & TAKES_SCALE));
        ck_assert(has_control("export-scope") == !!(format->takes & TAKES_FRAME));
        export_to(stem);
        g_autofree char *path = g_strconcat(stem, format->ending, NULL);
        g_autoptr(GBytes) bytes = file_read(path, NULL);
        g_autofree char *losses = NULL;
        g_autoptr(GBytes) wanted =
            format->export(app.editor->document.drawing, &(ExportOptions){.losses = &losses}, NULL);
        ck_assert_msg(bytes && g_bytes_equal(bytes, wanted), "%s", format->title);
        ck_assert(has_control("dialog-detail") == (losses != NULL));
        press_keys("Esc");
    }
}

START_TEST(the_keyboard_alone_sets_every_option)
{
    click_object("r");
    press_keys("Ctrl+Shift+e Tab Tab Down Tab Down Tab End Tab");
    type_text("5");
    press_keys("Enter");
    fill_control("file-name-field", stem);
    g_auto(Pixels) pixels = written();
    ck_assert(pixels.width == 220 && pixels.height == 120);
    ck_assert_uint_eq(pixel_at(pixels, 2, 2), COLOR_NONE);
    ck_assert_uint_eq(pixel_at(pixels, 110, 60), 0xff0000ff);
}

static Color preview_middle(void) {
    const Scene *controls = shell_controls(app.shell);
    const Point at = rect_center(scene_box(controls, index_of(controls, "export-preview")));
    g_auto(Pixels) window = screenshot();
    return pixel_at(window, (int)at.x, (int)at.y);
}

static void await_preview(Color wanted) {
    while (preview_middle() != wanted)
        await_source();
}

START_TEST(the_preview_of_a_selection_shows_what_covers_it)
{
    open_objects("{'id':'r','type':'rect','w':100,'h':50,'fill':'#f00'},"
                 "{'type':'rect','x':40,'y':15,'w':20,'h':20,'fill':'#00f'},"
                 "{'type':'rect','x':400,'w':20,'h':20}");
    click_at((Point){10, 10});
    press_keys("Ctrl+Shift+e");
    ck_assert_uint_eq(preview_middle(), COLOR_WHITE);
    choose("export-scope", "Down");
    await_preview(0x0000ffff);
}
END_TEST

START_TEST(the_preview_and_the_file_follow_the_part_that_is_chosen)
{
    click_object("r");
    press_keys("Ctrl+Shift+e");
    ck_assert_uint_eq(preview_middle(), COLOR_WHITE);
    choose("export-scope", "Down");
    await_preview(0xff0000ff);
    choose("export-scope", "End");
    export_to(stem);
    g_auto(Pixels) pixels = written();
    ck_assert(pixels.width == 80 && pixels.height == 60);
}

START_TEST(what_cannot_be_exported_keeps_the_dialog_open)
{
    press_keys("Ctrl+Shift+e");
    fill_control("export-padding", _i == 0 ? "wide" : "90000");
    ck_assert(has_control("export-padding"));
    fill_control("export-padding", "3");
    ck_assert(has_control("file-name-field"));
}

START_TEST(a_drawing_too_large_for_a_page_is_shrunk_to_one)
{
    open_objects("{'type':'rect','w':90000,'h':100}");
    press_keys("Ctrl+Shift+e");
    choose("export-format", "Down Down");
    export_to(stem);
    g_autofree char *pdf = g_strconcat(stem, ".pdf", NULL);
    ck_assert(g_file_test(pdf, G_FILE_TEST_EXISTS));
}

START_TEST(exporting_again_asks_only_the_first_time)
{
    click_object("r");
    press_keys("Ctrl+e");
    choose("export-scope", "Down");
    export_to(stem);
    object_set(scene_edit_object(app.editor->scene, 0), "fill", (Value){.color = 0x0000ffff});
    press_keys("Ctrl+a Ctrl+e");
    g_auto(Pixels) pixels = written();
    ck_assert_int_eq(pixels.width, 120);
    ck_assert_uint_eq(pixel_at(pixels, 60, 30), 0x0000ffff);

    press_keys("Delete Ctrl+e");
    ck_assert(has_control("dialog-detail"));
    g_auto(Pixels) kept = written();
    ck_assert_uint_eq(count_differences(pixels, kept, 0), 0);
}

START_TEST(a_copy_never_replaces_the_drawing)
{
    g_autofree char *text = saved_text(app.editor->document.drawing);
    g_autofree char *spaced = g_strconcat(text, "\n\n", NULL);
    g_autofree char *path = write_text(folder, "own.dyndraw", spaced);
    document_open_path(app.editor, path);
    press_keys("Ctrl+Shift+e");
    export_to(path);
    ck_assert(has_control("dialog-detail"));
    g_autofree char *after = read_text(path);
    ck_assert_str_eq(after, spaced);
}

START_TEST(what_an_export_drops_is_told_once_and_then_noted)
{
    g_autofree char *path = g_strconcat(stem, ".excalidraw", NULL);
    open_objects(
        "{'id':'r','type':'rect','w':9,'h':9},{'type':'button','x':50,'on_click':[{'do':'back'}]}");
    press_keys("Ctrl+Shift+e");
    export_to(path);
    ck_assert(has_control("dialog-detail"));
    press_keys("Enter Ctrl+e");
    ck_assert(!has_control("dialog-detail"));
    ASSERT_CONTAINS(editor_hint(app.editor), "Not carried over");
}

static const char *suggested_name(void) {
    click_control("export-accept");
    const Scene *controls = shell_controls(app.shell);
    return object_get(scene_object(controls, index_of(controls, "file-name-field")), "text").text;
}

static char *open_and_save_a_screenshot(void) {
    ck_assert_int_eq(cairo_surface_write_to_png(app.window, png), CAIRO_STATUS_SUCCESS);
    document_open_path(app.editor, png);
    press_keys("Ctrl+s Enter");
    ck_assert(g_str_has_suffix(app.editor->document.path, "/out.dyndraw"));
    return g_strdup(app.editor->document.path);
}

START_TEST(the_source_is_not_suggested_after_a_save_or_on_another_day)
{
    g_autofree char *saved = open_and_save_a_screenshot();
    if (_i)
        document_open_path(app.editor, saved);
    press_keys("Ctrl+Shift+e");
    ck_assert_str_eq(suggested_name(), "out-marked.png");
}

START_TEST(the_source_is_not_written_to_under_any_name)
{
    g_free(open_and_save_a_screenshot());
    g_autofree char *other = g_build_filename(folder, "other.png", NULL);
    g_autoptr(GBytes) before = file_read(png, NULL);
    press_keys("Ctrl+Shift+e");
    if (_i == 3) { /* the link takes the place of an earlier export */
        export_to(other);
        ck_assert_int_eq(unlink(other), 0);
    }
    ck_assert_int_eq((_i == 2 ? link : symlink)(png, other), 0);
    if (_i == 3)
        press_keys("Ctrl+e");
    else
        export_to(_i == 0 ? png : other);
    ck_assert(has_control("dialog-choice-0") && !has_control("dialog-choice-1"));
    press_keys("Enter");
    g_autoptr(GBytes) after = file_read(png, NULL);
    ck_assert(g_bytes_equal(before, after));
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_app("exporting", &tests);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_add_test(tests, each_format_is_written_as_the_command_line_would);
    tcase_add_test(tests, the_keyboard_alone_sets_every_option);
    tcase_add_test(tests, the_preview_of_a_selection_shows_what_covers_it);
    tcase_add_test(tests, the_preview_and_the_file_follow_the_part_that_is_chosen);
    tcase_add_loop_test(tests, what_cannot_be_exported_keeps_the_dialog_open, 0, 2);
    tcase_add_test(tests, a_drawing_too_large_for_a_page_is_shrunk_to_one);
    tcase_add_test(tests, exporting_again_asks_only_the_first_time);
    tcase_add_test(tests, a_copy_never_replaces_the_drawing);
    tcase_add_loop_test(tests, the_source_is_not_suggested_after_a_save_or_on_another_day, 0, 2);
    tcase_add_loop_test(tests, the_source_is_not_written_to_under_any_name, 0, 4);
    tcase_add_test(tests, what_an_export_drops_is_told_once_and_then_noted);
    return all;
}
