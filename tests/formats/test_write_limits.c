/* Nothing is written that would not open again. */
#include "support/driver.h"

#include "base/file.h"
#include "catalog/builtins.h"
#include "editor/files/document.h"
#include "formats/diff/callouts.h"
#include "formats/export/export.h"
#include "formats/merge/merge.h"

#include <sys/mman.h>

/* Adds groups, each within the last. */
static void nest(Scene *scene, int depth) {
    for (Id parent = 0; depth > 0; depth--)
        parent =
            scene_node(scene, callout_add(scene, parent, object_new(&group_type), (Rect){0}))->id;
}

START_TEST(a_save_past_a_limit_keeps_the_file_and_the_edits)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.dyndraw", "old");
    open_objects("{'type':'rect'}");
    press_keys("Ctrl+a Shift+Right");
    nest(app.editor->scene, SCENE_MAX_DEPTH);
    nest(app.editor->scene, SCENE_MAX_DEPTH + _i);
    ck_assert_int_eq(document_write(app.editor, path), !_i);
    ck_assert_int_eq(document_is_unsaved(app.editor), _i);
    g_autofree char *text = read_text(path);
    g_autoptr(Drawing) reopened = drawing_open(path, NULL);
    ck_assert(_i ? g_str_equal(text, "old") : reopened != NULL);
}
END_TEST

START_TEST(a_copy_past_a_limit_is_refused)
{
    g_autoptr(Drawing) drawing = drawing_new();
    nest(drawing->scene, SCENE_MAX_DEPTH + 1);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_copy(drawing, &(ExportOptions){0}, &error));
    ASSERT_CONTAINS(error->message, "would not open again: its objects nest more than 64 deep");
}
END_TEST

START_TEST(a_file_may_be_as_large_as_the_reader_takes)
{
    const size_t size = (size_t)FILE_LIMIT + (size_t)_i;
    void *untouched = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    g_autoptr(GBytes) file = g_bytes_new_static(untouched, size);
    g_autoptr(Drawing) drawing = drawing_new();
    g_autoptr(GError) error = NULL;
    ck_assert_int_eq(drawing_would_reopen(drawing, file, &error), !_i);
    ck_assert_pstr_eq(error ? error->message : NULL,
                      _i ? "the file would not open again: it would be larger than 1 GiB" : NULL);
    munmap(untouched, size);
}
END_TEST

/* A group "a", and a chain of groups that has room for one more level. */
static Revision *chains(const char *parent_of_chain, const char *more) {
    g_autoptr(GString) json = g_string_new("{'format':'dyndraw','version':1,'objects':[");
    g_string_append_printf(json, "{'id':'a','type':'group'},{'id':'1','type':'group'%s}",
                           parent_of_chain);
    for (int depth = 2; depth < SCENE_MAX_DEPTH; depth++)
        g_string_append_printf(json, ",{'id':'%d','type':'group','parent':'%d'}", depth, depth - 1);
    g_string_append_printf(json, "%s]}", more);
    char *text = double_quoted(json->str);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, json->len);
    return revision_from_bytes(bytes, "test", NULL);
}

START_TEST(a_merge_past_a_limit_is_refused)
{
    g_autoptr(Revision) base = chains("", "");
    g_autoptr(Revision) ours = chains(",'parent':'a'", "");
    g_autoptr(Revision) theirs = chains("", ",{'id':'r','type':'rect','parent':'63'}");
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(merge_revisions(base, ours, theirs, conflicts, &error));
    ASSERT_CONTAINS(error->message, "more than 64 deep");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("write limits", &tests);
    tcase_add_loop_test(tests, a_save_past_a_limit_keeps_the_file_and_the_edits, 0, 2);
    tcase_add_test(tests, a_copy_past_a_limit_is_refused);
    tcase_add_loop_test(tests, a_file_may_be_as_large_as_the_reader_takes, 0, 2);
    tcase_add_test(tests, a_merge_past_a_limit_is_refused);
    return made;
}
