/* Works out which object is which, where ids cannot say. An id that is made on loading comes from
 * the object's place in the file, so one added line renumbers all that follow. */
#include "catalog/placeholder.h"
#include "formats/diff/revision.h"
#include "formats/image/file.h"

#include <string.h>

enum { DIGEST_DIGITS = 10 };

typedef struct {
    const Revision *earlier;
    Revision *later;
    GHashTable *renames; /* an id in `later` to the one that it should have */
    GHashTable *taken;   /* the values of that */
} Matching;

static Id id_at(const Revision *revision, size_t index) {
    return scene_node(revision->drawing->scene, index)->id;
}

static const char *type_at(const Revision *revision, size_t index) {
    return object_saved_type(scene_object(revision->drawing->scene, index));
}

static bool has(GHashTable *ids, Id id) {
    return g_hash_table_contains(ids, GUINT_TO_POINTER(id));
}

static Id renamed(Id id, void *renames) {
    const Id other = GPOINTER_TO_UINT(g_hash_table_lookup(renames, GUINT_TO_POINTER(id)));
    return other ? other : id;
}

static void pair(Matching *matching, Id later, Id earlier) {
    g_hash_table_insert(matching->renames, GUINT_TO_POINTER(later), GUINT_TO_POINTER(earlier));
    g_hash_table_add(matching->taken, GUINT_TO_POINTER(earlier));
}

/* What two objects may have in common, for the caller to free; NULL if this one lacks it. */
typedef char *Likeness(const Matching *matching, const Revision *revision, size_t index);

static char *by_body(const Matching *matching, const Revision *revision, size_t index) {
    (void)matching;
    return g_strdup(revision->bodies->pdata[index]);
}

/* Saving writes made ids out, and they then stay with their objects. */
static char *by_saved_id(const Matching *matching, const Revision *revision, size_t index) {
    const Id id = id_at(revision, index);
    return has(matching->earlier->made_ids, id) && has(matching->later->made_ids, id)
               ? NULL
               : g_strdup_printf("%s %u", type_at(revision, index), id);
}

static char *by_title(const Matching *matching, const Revision *revision, size_t index) {
    (void)matching;
    const char *title = revision_title(revision, index);
    return *title ? g_strconcat(type_at(revision, index), " ", title, NULL) : NULL;
}

static char *by_position(const Matching *matching, const Revision *revision, size_t index) {
    (void)matching;
    const Node *node = scene_node(revision->drawing->scene, index);
    return g_strdup_printf("%s %a %a", type_at(revision, index), node->x, node->y);
}

static void free_queue(void *queue) {
    g_queue_free(queue);
}

/* Those that are alike are paired in their order. */
static void pair_alike(Matching *matching, Likeness *likeness) {
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_queue);
    for (size_t i = 0; i < matching->earlier->bodies->len; i++) {
        const Id id = id_at(matching->earlier, i);
        g_autofree char *key =
            has(matching->taken, id) ? NULL : likeness(matching, matching->earlier, i);
        if (!key)
            continue;
        if (!g_hash_table_contains(waiting, key))
            g_hash_table_insert(waiting, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, key), GUINT_TO_POINTER(id));
    }
    for (size_t i = 0; i < matching->later->bodies->len; i++) {
        const Id id = id_at(matching->later, i);
        g_autofree char *key =
            has(matching->renames, id) ? NULL : likeness(matching, matching->later, i);
        GQueue *alike = key ? g_hash_table_lookup(waiting, key) : NULL;
        if (alike && alike->length > 0)
            pair(matching, id, GPOINTER_TO_UINT(g_queue_pop_head(alike)));
    }
}

/* From its content, so that two branches that add different objects give them different ids. */
static Id fresh_id(const Matching *matching, size_t index, GHashTable *repeats) {
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, matching->later->bodies->pdata[index], -1);
    void *key = GUINT_TO_POINTER(symbol_intern(digest));
    for (guint number = GPOINTER_TO_UINT(g_hash_table_lookup(repeats, key));; number++) {
        g_autofree char *text = g_strdup_printf("o%.*s%u", DIGEST_DIGITS, digest, number);
        const Id id = symbol_intern(text);
        g_hash_table_insert(repeats, key, GUINT_TO_POINTER(number + 1));
        if (!revision_body(matching->earlier, id) && !revision_body(matching->later, id))
            return id;
    }
}

/* What is left was edited in place if it follows the same object and has the same type. */
static void pair_the_rest(Matching *matching) {
    const Revision *earlier = matching->earlier;
    g_autoptr(GHashTable) repeats = g_hash_table_new(NULL, NULL);
    size_t next = 0;
    for (size_t i = 0; i < matching->later->bodies->len; i++) {
        const Id id = id_at(matching->later, i);
        if (!has(matching->renames, id)) {
            const bool is_edit = next < earlier->bodies->len &&
                                 !has(matching->taken, id_at(earlier, next)) &&
                                 has(earlier->made_ids, id_at(earlier, next)) &&
                                 strcmp(type_at(earlier, next), type_at(matching->later, i)) == 0;
            pair(matching, id, is_edit ? id_at(earlier, next) : fresh_id(matching, i, repeats));
        }
        const size_t match = scene_find(earlier->drawing->scene, renamed(id, matching->renames));
        if (match != SCENE_NONE)
            next = match + 1;
    }
}

static void apply_renames(Revision *revision, GHashTable *renames) {
    Scene *old = revision->drawing->scene;
    GHashTable *made_ids = g_hash_table_new(NULL, NULL);
    revision->drawing->scene = scene_new(scene_theme(old));
    for (size_t i = 0; i < scene_count(old); i++) {
        Entry entry = scene_clone_entry(old, i);
        if (has(revision->made_ids, entry.node.id))
            g_hash_table_add(made_ids, GUINT_TO_POINTER(renamed(entry.node.id, renames)));
        entry.node.id = renamed(entry.node.id, renames);
        entry.node.parent = renamed(entry.node.parent, renames);
        entry_map_links(&entry.node, entry.object.ref, renamed, renames);
        scene_insert_one(revision->drawing->scene, i, entry);
    }
    scene_free(old);
    g_hash_table_unref(revision->made_ids);
    revision->made_ids = made_ids;
    revision_refresh(revision);
}

void revision_match_ids(const Revision *earlier, Revision *later) {
    static Likeness *const surest_first[] = {by_body, by_title, by_saved_id, by_position};
    if (g_hash_table_size(earlier->made_ids) + g_hash_table_size(later->made_ids) == 0)
        return;
    g_autoptr(GHashTable) renames = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Matching matching = {earlier, later, renames, taken};
    for (size_t i = 0; i < later->bodies->len; i++) {
        const Id id = id_at(later, i);
        if (!has(later->made_ids, id) && !has(earlier->made_ids, id))
            pair(&matching, id, id);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(surest_first); i++)
        pair_alike(&matching, surest_first[i]);
    pair_the_rest(&matching);
    apply_renames(later, renames);
}

/* The image under a key of its own; NULL if its key means nothing else in `earlier`. */
static Image *rekeyed(const Revision *earlier, const Revision *later, const Image *image) {
    const ImageSource *source = image_source(image);
    if (!members_get(earlier->assets, source->key) || !members_get(later->assets, source->key) ||
        members_agree(earlier->assets, later->assets, source->key))
        return NULL;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, source->bytes);
    g_autofree char *key = g_strdup_printf("%s-%.*s", source->key, DIGEST_DIGITS, digest);
    return image_skim(source->bytes, key, NULL);
}

void revision_match_assets(const Revision *earlier, Revision *later) {
    Scene *scene = later->drawing->scene;
    g_autoptr(GHashTable) by_key = image_table_new();
    bool has_changed = false;
    for (size_t i = 0; i < scene_count(scene); i++)
        for (const Property *p = object_type(scene_object(scene, i))->properties; p->name; p++) {
            const Image *image = p->kind == PROPERTY_IMAGE
                                     ? property_get(p, scene_object(scene, i).data).image
                                     : NULL;
            if (!image)
                continue;
            const char *key = image_source(image)->key;
            if (!g_hash_table_contains(by_key, key))
                g_hash_table_insert(by_key, g_strdup(key), rekeyed(earlier, later, image));
            Image *other = g_hash_table_lookup(by_key, key);
            if (other)
                property_set(p, scene_edit_object(scene, i).data, (Value){.image = other});
            has_changed |= other != NULL;
        }
    if (has_changed)
        revision_refresh(later);
}
