#include "editor/clipboard/support.h"

#include "catalog/builtins.h"
#include "formats/nesting.h"
#include "interact/names.h"
#include "scene/children.h"
#include "scene/components/detach.h"
#include "scene/components/instances.h"
#include "scene/resolve.h"
#include "scene/variables/accent.h"
#include "scene/variables/variables.h"

#include <string.h>

typedef struct {
    Scene *scene;
    const Indexes *copied;
    bool has_variables;
    GHashTable *met;
    Indexes *roots;
} Gathering;

static void need(Gathering *gathering, size_t index) {
    if (index == SCENE_NONE || indexes_contain(gathering->copied, index) ||
        !g_hash_table_add(gathering->met, GSIZE_TO_POINTER(index)))
        return;
    g_array_append_val(gathering->roots, index);
}

static void gather_for(Gathering *gathering, size_t index) {
    Scene *scene = gathering->scene;
    need(gathering, instance_master(scene, index));
    if (!gathering->has_variables)
        return;
    g_autoptr(GPtrArray) names = names_used_by(scene, index);
    for (guint i = 0; i < names->len; i++)
        need(gathering, variable_named(scene, names->pdata[i]));
    const Steps *steps = scene_node(scene, index)->on_click;
    for (size_t i = 0; i < LIST_COUNT(steps); i++) {
        const size_t target = scene_find(scene, steps->at[i].target);
        if (target != SCENE_NONE && scene_is_variable(scene, target))
            need(gathering, target);
    }
}

/* `also` is a master that is needed anyway, or SCENE_NONE. */
static GArray *support_entries(Scene *scene, const Indexes *copied, size_t also) {
    g_autoptr(Indexes) variables = scene_variables(scene), roots = indexes_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    Gathering gathering = {scene, copied, variables->len > 0, met, roots};
    need(&gathering, also);
    need(&gathering, variable_named(scene, ACCENT_NAME));
    for (guint i = 0; i < copied->len; i++)
        gather_for(&gathering, INDEX_AT(copied, i));
    for (guint r = 0; r < roots->len; r++) /* which grows */
        for (size_t i = INDEX_AT(roots, r), end = scene_subtree_end(scene, i); i < end; i++)
            gather_for(&gathering, i);
    indexes_sort(roots);
    g_autoptr(Indexes) all = subtrees_of(scene, roots);
    indexes_make_set(all);
    GArray *entries = scene_clone_subtrees(scene, all);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = ENTRY_AT(entries, i);
        entry->node.hidden |= type_has_flag(object_type(entry->object.ref), IS_MASTER);
    }
    return entries;
}

Drawing *drawing_with_support(Scene *scene, const Indexes *subtrees) {
    g_autoptr(GArray) own = scene_clone_subtrees(scene, subtrees),
                      support = support_entries(scene, subtrees, SCENE_NONE);
    Drawing *drawing = drawing_new();
    entries_move_to(own, drawing->scene);
    entries_move_to(support, drawing->scene);
    return drawing;
}

static void name_master(Entry *entry, Id master) {
    property_set(property_find_purpose(instance_type.properties, PURPOSE_MASTER),
                 entry->object.data, (Value){.id = master});
}

Drawing *drawing_of_instance(Scene *scene, size_t master) {
    g_autoptr(Indexes) none = indexes_new();
    g_autoptr(GArray) entries = support_entries(scene, none, master);
    Entry instance = {node_new(id_new(), (Rect){0}), object_new(&instance_type)};
    name_master(&instance, scene_node(scene, master)->id);
    Drawing *drawing = drawing_new();
    entries_fill_scene(g_array_prepend_val(entries, instance), drawing->scene);
    return drawing;
}

static bool is_support(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    return !node->parent && (scene_is_variable(scene, index) ||
                             (node->hidden && scene_has_flag(scene, index, IS_MASTER)));
}

Indexes *without_support(const Scene *scene) {
    Indexes *rest = indexes_new();
    for (size_t i = 0, end = 0; i < scene_count(scene); i = end) {
        end = scene_subtree_end(scene, i);
        if (!is_support(scene, i))
            indexes_add_range(rest, i, end);
    }
    return rest;
}

/* Ids that were written by hand may mean something else here, so the name must agree too. */
size_t master_like(const Scene *scene, const Node *master) {
    const size_t own = scene_find(scene, master->id);
    return own != SCENE_NONE && scene_has_flag(scene, own, IS_MASTER) &&
                   strcmp(scene_node(scene, own)->name, master->name) == 0
               ? own
               : SCENE_NONE;
}

static bool has_master(const Scene *scene, const Node *master) {
    return master_like(scene, master) != SCENE_NONE;
}

/* The ids that objects have once they are pasted. Origins and masters go by `sources`, which has
 * only the masters that come along as masters, and their parts. */
typedef struct {
    GHashTable *all, *sources;
} NewIds;

static Id find_id(GHashTable *ids, Id id, Id otherwise) {
    const Id found = GPOINTER_TO_UINT(g_hash_table_lookup(ids, GUINT_TO_POINTER(id)));
    return found ? found : otherwise;
}

static void give_id(NewIds ids, Id old, Id new, bool is_source) {
    g_hash_table_insert(ids.all, GUINT_TO_POINTER(old), GUINT_TO_POINTER(new));
    if (is_source)
        g_hash_table_insert(ids.sources, GUINT_TO_POINTER(old), GUINT_TO_POINTER(new));
}

static Id renamed_or_kept(Id id, void *ids) {
    return find_id(ids, id, id);
}

/* Steps that lead out of the copies keep their targets, but an end that is attached there lets go.
 */
static void rename_entries(GArray *entries, NewIds ids) {
    BoxDraw no_links = object_new(&group_type);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = ENTRY_AT(entries, i);
        entry->node.id = find_id(ids.all, entry->node.id, 0);
        entry->node.parent = find_id(ids.all, entry->node.parent, 0);
        entry->node.origin = renamed_or_kept(entry->node.origin, ids.sources);
        entry_map_links(&entry->node, no_links.ref, renamed_or_kept, ids.all);
        for (const Property *p = object_type(entry->object.ref)->properties; p->name; p++) {
            const Id id = p->kind == PROPERTY_ID ? property_get(p, entry->object.data).id : 0;
            if (id)
                property_set(p, entry->object.data,
                             (Value){.id = p->purpose == PURPOSE_MASTER
                                               ? renamed_or_kept(id, ids.sources)
                                               : find_id(ids.all, id, 0)});
        }
    }
    box_drop(&no_links.any);
}

/* Masters keep their ids if they can, so that the next paste finds them. The accent is the
 * drawing's own, and only an empty one takes another's. */
static GArray *missing_support(const Scene *scene, const Scene *source, NewIds ids) {
    g_autoptr(Indexes) missing = indexes_new();
    for (size_t root = 0, end = 0; source != scene && root < scene_count(source); root = end) {
        end = scene_subtree_end(source, root);
        const Node *node = scene_node(source, root);
        if (!is_support(source, root) || has_master(scene, node))
            continue;
        const size_t namesake =
            scene_is_variable(source, root) ? variable_named(scene, node->name) : SCENE_NONE;
        if (namesake != SCENE_NONE)
            give_id(ids, node->id, scene_node(scene, namesake)->id, false);
        if (namesake != SCENE_NONE ||
            (root == variable_named(source, ACCENT_NAME) && scene_count(scene) > 0))
            continue;
        indexes_add_range(missing, root, end);
        for (size_t i = root; i < end; i++) {
            const Id id = scene_node(source, i)->id;
            give_id(ids, id, scene_find(scene, id) == SCENE_NONE ? id : id_new(), true);
        }
    }
    return scene_clone_subtrees(source, missing);
}

static void make_instance(Entry *master, const Entry *end) {
    entry_retype(master, &instance_type);
    name_master(master, master->node.id);
    property_set(&node_properties[NODE_NAME], &master->node, (Value){.text = ""});
    for (Entry *part = master + 1; part < end; part++) {
        part->node.origin = part->node.id;
        property_set(&node_properties[NODE_OVERRIDES], &part->node, (Value){.texts = NULL});
    }
}

GArray *entries_to_paste(Scene *scene, const Scene *source, const Indexes *subtrees) {
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL),
                          sources = g_hash_table_new(NULL, NULL);
    const NewIds ids = {all, sources};
    g_autoptr(GArray) support = missing_support(scene, source, ids);
    GArray *entries = scene_clone_subtrees(source, subtrees);
    for (size_t i = 0, master_end = 0; i < entries->len; i++) {
        const size_t index = INDEX_AT(subtrees, i);
        Entry *entry = ENTRY_AT(entries, i);
        if (scene_has_flag(source, index, IS_MASTER)) {
            const size_t count = scene_subtree_end(source, index) - index;
            if (has_master(scene, &entry->node))
                make_instance(entry, entry + count);
            else
                master_end = i + count;
        }
        give_id(ids, entry->node.id, id_new(), i < master_end);
    }
    rename_entries(support, ids);
    rename_entries(entries, ids);
    entries_move_to(support, scene);
    return entries;
}
