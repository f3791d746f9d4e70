/* Finds a journal that has lost its owner, and makes its drawing again. */
#include "formats/journal/journal.h"
#include "formats/journal/records.h"
#include "formats/nesting.h"

/* The objects as a list, in which an edit costs the same however many there are. */
typedef struct {
    GQueue entries;    /* of Entry, back to front */
    GHashTable *links; /* Id to its link in those */
} Replay;

static void entry_free(void *entry) {
    entry_finish(entry);
    g_free(entry);
}

static GList *link_of(const Replay *replay, Id id) {
    return g_hash_table_lookup(replay->links, GUINT_TO_POINTER(id));
}

static void drop(Replay *replay, Id id) {
    GList *link = link_of(replay, id);
    if (!link)
        return;
    entry_free(link->data);
    g_queue_delete_link(&replay->entries, link);
    g_hash_table_remove(replay->links, GUINT_TO_POINTER(id));
}

static void put_after(Replay *replay, Id before, Entry entry) {
    GList *link = g_list_prepend(NULL, g_memdup2(&entry, sizeof entry));
    drop(replay, entry.node.id);
    g_queue_insert_after_link(&replay->entries, link_of(replay, before), link);
    g_hash_table_insert(replay->links, GUINT_TO_POINTER(entry.node.id), link);
}

static void carry_images(const Entry *from, const Entry *to) {
    for (const Property *p = object_type(to->object.ref)->properties; p->name; p++)
        if (p->kind == PROPERTY_IMAGE && from->object.vtable == to->object.vtable)
            property_set(p, to->object.data, property_get(p, from->object.data));
}

static bool apply_edit(Replay *replay, Drawing *drawing, GBytes *record) {
    g_autoptr(GVariant) edit =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(EDIT_TYPE), record, FALSE));
    g_autoptr(GVariantIter) gone = NULL, places = NULL;
    g_autoptr(GVariant) objects = NULL;
    g_variant_get(edit, "(asa" PLACE_TYPE "@ay)", &gone, &places, &objects);
    g_autoptr(GBytes) text = g_variant_get_data_as_bytes(objects);
    g_autoptr(Drawing) loose = drawing_parse_loose(text, "journal", NULL);
    if (!loose || scene_count(loose->scene) != g_variant_iter_n_children(places))
        return false;
    const char *id = NULL, *parent = NULL, *before = NULL;
    gboolean keeps_images = FALSE;
    while (g_variant_iter_next(gone, "&s", &id))
        drop(replay, symbol_intern(id));
    for (size_t i = 0; g_variant_iter_next(places, "(&s&sb)", &parent, &before, &keeps_images);
         i++) {
        Entry entry = scene_clone_entry(loose->scene, i);
        const GList *old = link_of(replay, entry.node.id);
        entry.node.parent = symbol_intern(parent);
        if (old && keeps_images)
            carry_images(old->data, &entry);
        put_after(replay, symbol_intern(before), entry);
    }
    drawing_copy_other_assets(drawing, loose);
    return true;
}

static Drawing *replay_records(const GPtrArray *records) {
    g_autoptr(Drawing) drawing =
        records->len >= 2 ? drawing_parse_loose(records->pdata[1], "journal", NULL) : NULL;
    if (!drawing)
        return NULL;
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    Replay replay = {G_QUEUE_INIT, links};
    for (size_t i = scene_count(drawing->scene); i-- > 0;)
        put_after(&replay, 0, scene_clone_entry(drawing->scene, i));
    bool is_whole = true;
    for (guint i = 2; is_whole && i < records->len; i++)
        is_whole = apply_edit(&replay, drawing, records->pdata[i]);

    g_autoptr(GArray) entries = entries_new();
    for (Entry *entry; (entry = g_queue_pop_head(&replay.entries)); g_free(entry))
        g_array_append_val(entries, *entry);
    size_t culprit = 0;
    g_autofree char *fault = entries_nest(entries, &culprit);
    if (fault || !is_whole)
        return NULL;
    scene_free(drawing->scene);
    drawing->scene = scene_new(&theme_document);
    entries_fill_scene(entries, drawing->scene);
    return g_steal_pointer(&drawing);
}

static bool read_origin(const char *path, Provenance *origin) {
    g_autoptr(GPtrArray) records = journal_file_records(path, 1);
    if (records->len == 0)
        return false;
    g_autoptr(GVariant) head = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(HEAD_TYPE), records->pdata[0], FALSE));
    g_autofree char *mark = NULL;
    g_variant_get(head, HEAD_FORMAT, &mark, &origin->path, &origin->source, &origin->stamp);
    if (!*origin->path)
        g_clear_pointer(&origin->path, g_free);
    if (!*origin->source)
        g_clear_pointer(&origin->source, g_free);
    return g_str_equal(mark, JOURNAL_MARK);
}

static bool is_wanted(const Provenance *origin, const Provenance *wanted) {
    if (!wanted)
        return !origin->path || !g_file_test(origin->path, G_FILE_TEST_EXISTS);
    if (origin->path && wanted->path)
        return g_str_equal(origin->path, wanted->path) || file_is_same(origin->path, wanted->path);
    return !origin->path && !wanted->path && origin->stamp == wanted->stamp;
}

void recovered_finish(Recovered *recovered) {
    g_clear_pointer(&recovered->drawing, drawing_free);
    g_clear_pointer(&recovered->file, journal_file_close);
    g_clear_pointer(&recovered->origin.path, g_free);
    g_clear_pointer(&recovered->origin.source, g_free);
}

static bool claim_and_replay(const char *path, Recovered *recovered) {
    recovered->file = journal_file_claim(path);
    g_autoptr(GPtrArray) records = recovered->file ? journal_file_records(path, G_MAXUINT) : NULL;
    recovered->drawing = records ? replay_records(records) : NULL;
    if (recovered->drawing)
        recovered->drawing->is_native = recovered->origin.path != NULL;
    return recovered->drawing != NULL;
}

bool journal_recover(const char *folder, const Provenance *wanted, Recovered *recovered) {
    g_autoptr(GPtrArray) paths = journal_files_in(folder);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (read_origin(path, &recovered->origin) && is_wanted(&recovered->origin, wanted) &&
            claim_and_replay(path, recovered))
            return true;
        recovered_finish(recovered);
    }
    return false;
}

bool journal_recover_file(const char *path, Recovered *recovered) {
    return read_origin(path, &recovered->origin) && claim_and_replay(path, recovered);
}

char *journal_orphan_name(const char *path) {
    g_auto(Recovered) found = {.file = journal_file_claim(path)};
    if (!found.file || !read_origin(path, &found.origin))
        return NULL;
    const Provenance *origin = &found.origin;
    return g_strdup(origin->path ? origin->path : origin->source ? origin->source : "");
}
