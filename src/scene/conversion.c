#include "scene/conversion.h"

#include "scene/storage.h"

void entry_convert(Entry *entry, Conversion conversion) {
    if (entry->object.vtable && conversion.is_due(entry->object.ref))
        conversion.convert(conversion.context, entry);
}

/* A step may keep only a node or only an object, but a conversion moves values between the two.
 * So every step is passed through, and takes the other half from the scene as it is then. */
static void make_entries_whole(Scene *scene, const History *history, Conversion conversion) {
    const ptrdiff_t count = history_count(history);
    for (ptrdiff_t i = history->done; i-- > 0;)
        transaction_swap_whole(history_at(history, i), scene, conversion.is_due);
    for (ptrdiff_t i = 0; i < count; i++)
        transaction_swap_whole(history_at(history, i), scene, conversion.is_due);
    for (ptrdiff_t i = count; i-- > history->done;)
        transaction_swap(history_at(history, i), scene);
}

static void convert_kept(Entry *entry, void *conversion) {
    entry_convert(entry, *(const Conversion *)conversion);
}

void scene_convert(Scene *scene, History *history, Conversion conversion) {
    make_entries_whole(scene, history, conversion);
    for (ptrdiff_t i = 0; i < history_count(history); i++)
        transaction_each_entry(history_at(history, i), convert_kept, &conversion);

    g_autoptr(Indexes) due = indexes_new();
    for (size_t i = 0; i < scene_count(scene); i++)
        if (conversion.is_due(scene_object(scene, i)))
            g_array_append_val(due, i);
    if (due->len == 0)
        return;
    g_autoptr(GArray) entries = entries_new();
    storage_remove(scene, due, entries);
    for (guint i = 0; i < entries->len; i++)
        entry_convert(ENTRY_AT(entries, i), conversion);
    storage_insert(scene, due, entries);
}
