#include "formats/journal/journal.h"

#include "base/progress.h"
#include "formats/journal/records.h"
#include "formats/native/serialize.h"
#include "object/json_writer.h"

/* Once the edits outweigh both the budget and the drawing, the journal starts over. Each weighs at
 * least so much, which bounds how many a recovery has to replay. */
enum { EDITS_BUDGET = 32 << 20, LEAST_EDIT_SIZE = 8 << 10 };

struct Journal {
    JournalFile *file;
    const Drawing *drawing;
    Scene *loose; /* holds an edit while it is encoded */
    GBytes *head;
    GBytes *saved;        /* what it starts with, which spares the first edit from serializing */
    GHashTable *payloads; /* Id to what describe_payload() last said, for those that have one */
    bool conceals;        /* some object has had a redaction or a secret */
    bool is_started, must_start_over;
    size_t base_size, edits_size;
};

static GBytes *variant_bytes(GVariant *floating) {
    g_autoptr(GVariant) variant = g_variant_ref_sink(floating);
    return g_variant_get_data_as_bytes(variant);
}

/* Names what is too costly to record again, or must not stay in earlier records: an object's
 * images, their redactions, and whether it has a secret. */
static void describe_payload(Journal *journal, DynDraw object, GString *out) {
    g_string_truncate(out, 0);
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        const bool is_secret = property_is_secret(p, object.data);
        if ((!is_secret && p->kind != PROPERTY_IMAGE && p->kind != PROPERTY_RECTS) ||
            property_is_initial(p, object.data))
            continue;
        const Value value = property_get(p, object.data);
        if (is_secret)
            json_put_flag(out, p->name, true);
        else if (p->kind ==
                 PROPERTY_IMAGE) /* a reload can put another picture under the same key */
            g_string_append_printf(out, "%s@%p", image_source(value.image)->key,
                                   (void *)value.image);
        else
            json_put_value(out, p->name, p, value, RECT_NOWHERE);
        journal->conceals = journal->conceals || p->kind != PROPERTY_IMAGE;
    }
}

/* Returns whether the object's payload is other than it was. */
static bool note_payload(Journal *journal, size_t index, GString *scratch) {
    const Scene *scene = journal->drawing->scene;
    void *key = GUINT_TO_POINTER(scene_node(scene, index)->id);
    const char *old = g_hash_table_lookup(journal->payloads, key);
    describe_payload(journal, scene_object(scene, index), scratch);
    if (g_str_equal(old ? old : "", scratch->str))
        return false;
    g_hash_table_insert(journal->payloads, key, g_strdup(scratch->str));
    return true;
}

Journal *journal_new(JournalFile *file, const Drawing *drawing, Provenance origin, GBytes *saved) {
    Journal *journal = g_new0(Journal, 1);
    journal->file = file;
    journal->drawing = drawing;
    journal->loose = scene_new(scene_theme(drawing->scene));
    journal->head =
        variant_bytes(g_variant_new(HEAD_FORMAT, JOURNAL_MARK, origin.path ? origin.path : "",
                                    origin.source ? origin.source : "", origin.stamp));
    journal->payloads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_array_unref(scene_take_edited(drawing->scene));
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (size_t i = 0; i < scene_count(drawing->scene); i++)
        note_payload(journal, i, scratch);
    /* A file that another program wrote may hold what it says is concealed. One that lacks
     * cropped pixels does not have the images that later records count in. */
    journal->saved = saved && !journal->conceals && !scene_is_trimmed_on_saving(drawing->scene)
                         ? g_bytes_ref(saved)
                         : NULL;
    return journal;
}

void journal_free(Journal *journal) {
    journal_file_close(journal->file);
    scene_free(journal->loose);
    g_bytes_unref(journal->head);
    g_bytes_unref(journal->saved);
    g_hash_table_unref(journal->payloads);
    g_free(journal);
}

JournalFile *journal_file(const Journal *journal) {
    return journal->file;
}

typedef struct {
    GArray *gone;     /* of Id */
    Indexes *changed; /* or new */
    Indexes *renewed; /* those of them whose payload is */
} Edit;

static void edit_finish(Edit *edit) {
    g_array_unref(edit->gone);
    g_array_unref(edit->changed);
    g_array_unref(edit->renewed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Edit, edit_finish)

static Edit take_edit(Journal *journal) {
    Scene *scene = journal->drawing->scene;
    const Edit edit = {g_array_new(FALSE, FALSE, sizeof(Id)), indexes_new(), indexes_new()};
    g_autoptr(GArray) ids = scene_take_edited(scene);
    g_autoptr(GString) scratch = g_string_new(NULL);
    for (guint i = 0; i < ids->len; i++) {
        const Id id = g_array_index(ids, Id, i);
        const size_t index = scene_find(scene, id);
        if (index == SCENE_NONE) {
            g_array_append_val(edit.gone, id);
            g_hash_table_remove(journal->payloads, GUINT_TO_POINTER(id));
            continue;
        }
        g_array_append_val(edit.changed, index);
        if (note_payload(journal, index, scratch))
            g_array_append_val(edit.renewed, index);
    }
    indexes_sort(edit.changed);
    indexes_sort(edit.renewed);
    return edit;
}

/* Images that it keeps are left out, since an earlier record has them. */
static Entry loose_entry(const Scene *scene, size_t index, bool keeps_images) {
    Entry entry = scene_clone_entry(scene, index);
    entry.node.parent = 0;
    for (const Property *p = object_type(entry.object.ref)->properties; p->name; p++)
        if (keeps_images && p->kind == PROPERTY_IMAGE)
            property_set(p, entry.object.data, (Value){0});
    return entry;
}

static GBytes *encode_edit(const Drawing *drawing, Scene *loose, const Edit *edit) {
    const Scene *scene = drawing->scene;
    GVariantBuilder gone, places;
    g_variant_builder_init(&gone, G_VARIANT_TYPE_STRING_ARRAY);
    g_variant_builder_init(&places, G_VARIANT_TYPE("a" PLACE_TYPE));
    for (guint i = 0; i < edit->gone->len; i++)
        g_variant_builder_add(&gone, "s", symbol_text(g_array_index(edit->gone, Id, i)));

    for (guint i = 0; i < edit->changed->len; i++) {
        const size_t index = INDEX_AT(edit->changed, i);
        const bool keeps_images = !indexes_contain(edit->renewed, index);
        g_variant_builder_add(&places, PLACE_TYPE, symbol_text(scene_node(scene, index)->parent),
                              symbol_text(index > 0 ? scene_node(scene, index - 1)->id : 0),
                              keeps_images);
        scene_insert_one(loose, i, loose_entry(scene, index, keeps_images));
    }
    g_autoptr(GBytes) objects = drawing_serialize_untrimmed(
        &(Drawing){.scene = loose, .other_assets = drawing->other_assets});
    g_autoptr(Indexes) all = indexes_new();
    indexes_add_range(all, 0, scene_count(loose));
    scene_remove(loose, all);
    return variant_bytes(
        g_variant_new("(asa" PLACE_TYPE "@ay)", &gone, &places,
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, objects, TRUE)));
}

static void start_with(Journal *journal, GBytes *base) {
    (journal->conceals ? journal_file_purge : journal_file_replace)(journal->file, journal->head,
                                                                    base);
    journal->is_started = true;
    journal->must_start_over = false;
    journal->base_size = g_bytes_get_size(base);
    journal->edits_size = 0;
}

void journal_record(Journal *journal) {
    g_auto(Edit) edit = take_edit(journal);
    if (journal->must_start_over || (!journal->is_started && !journal->saved) ||
        (journal->conceals && edit.renewed->len > 0) ||
        journal->edits_size > MAX(journal->base_size, EDITS_BUDGET)) {
        g_autoptr(GBytes) whole = drawing_serialize_untrimmed(journal->drawing);
        journal->must_start_over = work_is_cancelled();
        if (!journal->must_start_over)
            start_with(journal, whole);
        return;
    }
    if (!journal->is_started)
        start_with(journal, journal->saved);
    g_autoptr(GBytes) record = encode_edit(journal->drawing, journal->loose, &edit);
    journal->must_start_over = work_is_cancelled();
    if (journal->must_start_over)
        return;
    journal->edits_size += MAX(g_bytes_get_size(record), LEAST_EDIT_SIZE);
    journal_file_append(journal->file, record);
}

void journal_start_over(Journal *journal) {
    journal->must_start_over = true;
    g_clear_pointer(&journal->saved, g_bytes_unref);
}

void journal_clear(Journal *journal) {
    Edit dropped = take_edit(journal);
    edit_finish(&dropped);
    if (journal->is_started)
        journal_file_remove(journal->file);
    journal->is_started = false;
    journal->edits_size = 0;
}
