/* The drawing itself, to hand to someone else. */
#include "formats/assets.h"
#include "formats/export.h"

Drawing *drawing_copy(const Drawing *drawing) {
    Drawing *copy = drawing_new();
    const Drawing empty = *copy;
    *copy = *drawing;
    copy->scene = empty.scene;
    copy->other_assets = empty.other_assets;
    copy->losses = g_strdup(drawing->losses);
    GHashTableIter iter;
    void *key = NULL, *uri = NULL;
    g_hash_table_iter_init(&iter, drawing->other_assets);
    while (g_hash_table_iter_next(&iter, &key, &uri))
        g_hash_table_insert(copy->other_assets, g_strdup(key), g_strdup(uri));

    g_autoptr(GArray) entries = entries_new();
    for (size_t i = 0; i < scene_count(drawing->scene); i++) {
        const Entry entry = scene_clone_entry(drawing->scene, i);
        g_array_append_val(entries, entry);
    }
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, 0, entries->len);
    scene_insert(copy->scene, places, entries);
    return copy;
}

GBytes *export_copy(Drawing *drawing, const ExportOptions *options, GError **error) {
    (void)options;
    g_autoptr(Drawing) copy = drawing_copy(drawing);
    drawing_drop_hidden_pixels(copy);
    g_autoptr(GBytes) file = drawing_serialize(copy);
    return drawing_would_reopen(copy, file, error) ? g_steal_pointer(&file) : NULL;
}
