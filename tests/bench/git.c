/* Jobs that compare and merge versions of a drawing, timed from the files' bytes. */
#include "bench.h"

#include "formats/diff/diff.h"
#include "formats/merge/merge.h"

/* The diagram, with every tenth object from `first` on moved. */
static GBytes *version(size_t count, size_t first) {
    g_autofree char *objects = diagram_objects(count, "");
    g_autoptr(Drawing) drawing = parse_objects(objects);
    for (size_t i = first; i < scene_count(drawing->scene); i += 10)
        scene_edit_node(drawing->scene, i)->x += 5;
    return drawing_serialize(drawing);
}

static void diff_files(GBytes *old_file, GBytes *new_file) {
    g_autoptr(Revision) old = revision_from_bytes(old_file, "old", NULL);
    g_autoptr(Revision) new = revision_from_bytes(new_file, "new", NULL);
    g_auto(Diff) diff = diff_between(old, new);
    g_free(diff_text(&diff));
}

static void merge_files(GBytes *base_file, GBytes *our_file, GBytes *their_file) {
    g_autoptr(Revision) base = revision_from_bytes(base_file, "base", NULL);
    g_autoptr(Revision) ours = revision_from_bytes(our_file, "ours", NULL);
    g_autoptr(Revision) theirs = revision_from_bytes(their_file, "theirs", NULL);
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) merged = merge_revisions(base, ours, theirs, conflicts, NULL);
    ck_assert(merged && conflicts->len == 0);
}

static double time_diff(size_t count) {
    g_autoptr(GBytes) old = version(count, count);
    g_autoptr(GBytes) new = version(count, 0);
    return TIME_OF(diff_files(old, new));
}

static double time_merge(size_t count) {
    g_autoptr(GBytes) base = version(count, count);
    g_autoptr(GBytes) ours = version(count, 0);
    g_autoptr(GBytes) theirs = version(count, 5);
    return TIME_OF(merge_files(base, ours, theirs));
}

const Job git_jobs[] = {
    {"diff, a tenth moved", time_diff},
    {"merge, a tenth moved on each side", time_merge},
    {0},
};
