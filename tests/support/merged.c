#include "support/merged.h"

#include "formats/merge/merge.h"

void result_finish(Result *result) {
    g_free(result->text);
    g_free(result->conflicts);
    drawing_free(result->drawing);
}

Result merge_files(GBytes *base, GBytes *ours, GBytes *theirs) {
    GBytes *files[] = {base, ours, theirs};
    Revision *sides[3];
    g_autoptr(GError) error = NULL;
    for (int i = 0; i < 3; i++) {
        sides[i] = revision_from_bytes(files[i], "test", &error);
        ck_assert_msg(sides[i], "%s", error->message);
        g_bytes_unref(files[i]);
    }
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) merged = merge_revisions(sides[0], sides[1], sides[2], conflicts, &error);
    ck_assert_msg(merged, "%s", error->message);
    for (int i = 0; i < 3; i++)
        revision_free(sides[i]);
    Drawing *drawing = drawing_parse(merged, "merged", &error);
    ck_assert_msg(drawing, "%s", error->message);
    g_ptr_array_add(conflicts, NULL);
    return (Result){g_strndup(g_bytes_get_data(merged, NULL), g_bytes_get_size(merged)),
                    g_strjoinv("\n", (char **)conflicts->pdata), drawing};
}

Result merge_drawings(const Drawing *base, const Drawing *ours, const Drawing *theirs) {
    return merge_files(drawing_serialize(base), drawing_serialize(ours), drawing_serialize(theirs));
}

Drawing *reopened(const Drawing *drawing) {
    g_autoptr(GBytes) file = drawing_serialize(drawing);
    return drawing_parse(file, "test", NULL);
}
