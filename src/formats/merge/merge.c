/* The merge is worked out on objects as they are saved. Its result is then read like any file, so
 * what is written is known to open. */
#include "base/file.h"
#include "formats/merge/state.h"
#include "formats/native/parse.h"
#include "object/json_writer.h"
#include "scene/images/annotations.h"
#include "scene/resolve.h"
#include "scene/transaction.h"

#include <string.h>

void merged_add_conflict(Merged *merged, const char *format, ...) {
    merged->conflict =
        merged->conflict ? g_string_append_c(merged->conflict, '\n') : g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(merged->conflict, format, arguments);
    va_end(arguments);
}

static void merged_finish(Merged *merged) {
    g_free(merged->body);
    g_free(merged->rival_body);
    if (merged->conflict)
        g_string_free(merged->conflict, TRUE);
}

static void merged_free(void *merged) {
    merged_finish(merged);
    g_free(merged);
}

static void unref_array(void *array) {
    g_array_unref(array);
}

static void find_annotations(Merge *merge, Side side) {
    g_autoptr(GArray) found = scene_annotations(merge_scene(merge, side), NULL);
    merge->annotations[side] = g_hash_table_new_full(NULL, NULL, NULL, unref_array);
    merge->image_under[side] = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < found->len; i++) {
        const Annotation each = ANNOTATION_AT(found, i);
        void *image = GUINT_TO_POINTER(each.image);
        if (!merge_annotations_of(merge, side, each.image))
            g_hash_table_insert(merge->annotations[side], image,
                                g_array_new(FALSE, FALSE, sizeof(Id)));
        g_array_append_val(g_hash_table_lookup(merge->annotations[side], image), each.object);
        g_hash_table_insert(merge->image_under[side], GUINT_TO_POINTER(each.object), image);
    }
}

static Merge merge_new(Revision *base, Revision *ours, Revision *theirs) {
    Merge merge = {{base, ours, theirs},
                   .objects = g_ptr_array_new_with_free_func(merged_free),
                   .by_id = g_hash_table_new(NULL, NULL)};
    for (Side side = OURS; side < SIDES; side++) {
        revision_match_assets(base, merge.sides[side]);
        revision_match_ids(base, merge.sides[side]);
        const Scene *scene = merge.sides[side]->drawing->scene;
        for (size_t i = 0; i < scene_count(scene); i++) {
            if (merge_find(&merge, scene_node(scene, i)->id))
                continue;
            Merged *merged = g_new0(Merged, 1);
            merged->id = scene_node(scene, i)->id;
            g_ptr_array_add(merge.objects, merged);
            g_hash_table_insert(merge.by_id, GUINT_TO_POINTER(merged->id), merged);
        }
    }
    revision_match_assets(ours, theirs);
    for (Side side = BASE; side < SIDES; side++) {
        find_annotations(&merge, side);
        merge.carried[side] = g_hash_table_new(NULL, NULL);
    }
    return merge;
}

static void merge_finish(Merge *merge) {
    merged_finish(&merge->top);
    for (Side side = BASE; side < SIDES; side++) {
        g_hash_table_unref(merge->annotations[side]);
        g_hash_table_unref(merge->image_under[side]);
        g_hash_table_unref(merge->carried[side]);
    }
    g_hash_table_unref(merge->by_id);
    g_ptr_array_unref(merge->objects);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_finish)

static Id rival_id(const Merge *merge, Id id) {
    g_autoptr(GString) text = g_string_new(symbol_text(id));
    do
        g_string_append(text, "-theirs");
    while (merge_find(merge, symbol_intern(text->str)));
    const Id rival = symbol_intern(text->str);
    g_hash_table_insert(merge->by_id, GUINT_TO_POINTER(rival), merge_find(merge, id));
    return rival;
}

static void put_object(GString *out, Id id, Id parent, const char *body) {
    json_put_raw(out, NULL, "{");
    json_put_string(out, "id", symbol_text(id));
    if (parent)
        json_put_string(out, "parent", symbol_text(parent));
    json_put_raw(out, NULL, body + 1);
}

/* Their copy of a frame is empty, and would hide what ours holds, so it goes underneath. */
static void put_versions(GString *out, const Merge *merge, Merged *merged) {
    const bool is_rival_below =
        merged->rival_body && object_is_backdrop(revision_object(merge->sides[OURS], merged->id));
    if (!is_rival_below)
        put_object(out, merged->id, merged->parent, merged->body);
    if (merged->rival_body) {
        merged->rival_id = rival_id(merge, merged->id);
        put_object(out, merged->rival_id, merged->rival_parent, merged->rival_body);
    }
    if (is_rival_below)
        put_object(out, merged->id, merged->parent, merged->body);
}

/* All of both sides: saving leaves out those that are no longer used. */
static void put_assets(GString *out, Merge *merge) {
    const Members *base = merge->sides[BASE]->assets, *ours = merge->sides[OURS]->assets,
                  *theirs = merge->sides[THEIRS]->assets;
    g_autoptr(GPtrArray) keys = members_keys_of_both(ours, theirs);
    json_put_raw(out, "assets", "{");
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i], *our = members_get(ours, key);
        const char *their = members_get(theirs, key);
        const bool takes_theirs = !our || (their && members_agree(base, ours, key));
        json_put_string(out, key, takes_theirs ? their : our);
        if (!takes_theirs && their && !members_agree(ours, theirs, key) &&
            !members_agree(base, theirs, key))
            merged_add_conflict(&merge->top, "asset \"%s\" differs; ours is kept", key);
    }
    json_close(out, '}');
}

/* Opens a transaction on each scene. Cancelling it gives back what that side's author saw. */
static void align_sides(Merge *merge) {
    uint32_t versions[SIDES];
    for (Side side = BASE; side < SIDES; side++) {
        scene_begin(merge_scene(merge, side));
        scene_hold(merge_scene(merge, side), HOLD_STACKS | HOLD_INSTANCES);
        versions[side] = scene_version(merge_scene(merge, side));
    }
    merge_names(merge);
    merge_places(merge);
    for (Side side = BASE; side < SIDES; side++)
        if (scene_version(merge_scene(merge, side)) != versions[side])
            revision_refresh(merge->sides[side]);
}

static void note_edits(const Merge *merge, Merged *merged) {
    for (Side side = OURS; side < SIDES; side++)
        merged->is_edited[side] |= revision_body(merge->sides[side], merged->id) &&
                                   (!revision_body(merge->sides[BASE], merged->id) ||
                                    merge_is_edited(merge, side, merged->id));
}

static GBytes *merged_file(Merge *merge) {
    GQueue order = G_QUEUE_INIT;
    merge_share_redactions(merge);
    align_sides(merge);
    for (guint i = 0; i < merge->objects->len; i++)
        note_edits(merge, merge->objects->pdata[i]);
    merge_properties(merge, &merge->top);
    merge_structure(merge);
    merge_stacking(merge, &order);
    GString *out = g_string_new_len(merge->top.body, (gssize)strlen(merge->top.body) - 1);
    json_put_raw(out, "objects", "[");
    for (const GList *link = order.head; link; link = link->next)
        put_versions(out, merge, link->data);
    json_close(out, ']');
    put_assets(out, merge);
    json_close(out, '}');
    for (Side side = BASE; side < SIDES; side++)
        scene_cancel(merge_scene(merge, side));
    return g_string_free_to_bytes(out);
}

static void report(const Merge *merge, const Merged *merged, GPtrArray *conflicts) {
    if (!merged->conflict)
        return;
    const Side side = revision_body(merge->sides[OURS], merged->id) ? OURS : THEIRS;
    g_autofree char *what =
        merged->id ? revision_describe(merge->sides[side], merged->id) : g_strdup("the drawing");
    g_auto(GStrv) each = g_strsplit(merged->conflict->str, "\n", -1);
    g_autofree char *causes = g_strjoinv("; ", each);
    g_ptr_array_add(conflicts, g_strdup_printf("conflict in %s: %s", what, causes));
}

static bool can_merge(const Revision *revision, bool may_be_empty, GError **error) {
    if (g_bytes_get_size(revision->bytes) == 0)
        return may_be_empty || format_fail(error, "%s: the file is empty", revision->name);
    return revision->drawing->is_native ||
           format_fail(error, "%s: only dyndraw's own drawings can be merged", revision->name);
}

GBytes *merge_revisions(Revision *base, Revision *ours, Revision *theirs, GPtrArray *conflicts,
                        GError **error) {
    if (!can_merge(base, true, error) || !can_merge(ours, false, error) ||
        !can_merge(theirs, false, error))
        return NULL;
    if (g_bytes_equal(base->bytes, ours->bytes))
        return g_bytes_ref(theirs->bytes);
    if (g_bytes_equal(base->bytes, theirs->bytes) || g_bytes_equal(ours->bytes, theirs->bytes))
        return g_bytes_ref(ours->bytes);

    g_auto(Merge) merge = merge_new(base, ours, theirs);
    g_autoptr(GBytes) file = merged_file(&merge);
    g_autoptr(Drawing) drawing = drawing_skim(file, "the merged drawing", error);
    if (!drawing)
        return NULL;
    merge_finish_drawing(&merge, drawing);
    report(&merge, &merge.top, conflicts);
    for (guint i = 0; i < merge.objects->len; i++)
        report(&merge, merge.objects->pdata[i], conflicts);
    g_autoptr(GBytes) saved = drawing_serialize(drawing);
    return drawing_would_reopen(drawing, saved, error) ? g_steal_pointer(&saved) : NULL;
}
