#include "scene/components/detach.h"

#include "scene/children.h"
#include "scene/components/instances.h"
#include "scene/components/parts.h"
#include "trait/shared.h"

#include <string.h>

static void set_override(Node *node, const char *name, bool is_overridden) {
    const Texts *old = node->overrides;
    node->overrides = texts_with(old, name, is_overridden);
    shared_unref(old);
}

/* The copy takes its origin's place: it copies what that did, and overrides what either did. */
static void lift(const Scene *scene, Entry *entry) {
    Node *node = &entry->node;
    const size_t origin = scene_find(scene, node->origin);
    const Node *above = origin == SCENE_NONE ? &(Node){0} : scene_node(scene, origin);
    const Property *master =
        property_find_purpose(object_type(entry->object.ref)->properties, PURPOSE_MASTER);
    const bool is_swapped = master && texts_contain(node->overrides, master->name);
    node->origin = above->origin == node->origin ? 0 : above->origin;
    for (size_t i = 0; !is_swapped && i < LIST_COUNT(above->overrides); i++)
        set_override(node, texts_at(above->overrides, i), true);
    if (node->origin)
        return;
    for (const Property *p = node_properties; master && node->overrides && p->name; p++)
        if (property_is_of_placing(p))
            set_override(node, p->name, false);
    if (master)
        set_override(node, master->name, false);
    else
        property_set(&node_properties[NODE_OVERRIDES], node, (Value){.texts = NULL});
}

static bool is_root(const Entry *entry) {
    const Property *master =
        property_find_purpose(object_type(entry->object.ref)->properties, PURPOSE_MASTER);
    return master && (!entry->node.origin || texts_contain(entry->node.overrides, master->name));
}

/* Lifts the entries that are clones of the objects from `first` up to `end`, which start at
 * `entry`. What a root among them holds has nothing to do with the instance that they leave. */
static void lift_range(const Scene *scene, Entry *entry, size_t first, size_t end) {
    for (size_t i = first; i < end;) {
        Entry *own = entry + (i - first);
        i = is_root(own) ? scene_subtree_end(scene, i) : i + 1;
        if (own->node.origin)
            lift(scene, own);
    }
}

GArray *scene_clone_subtrees(const Scene *scene, const Indexes *subtrees) {
    GArray *entries = entries_new();
    for (guint i = 0; i < subtrees->len; i++) {
        Entry entry = scene_clone_entry(scene, INDEX_AT(subtrees, i));
        if (!indexes_contain(subtrees, scene_parent(scene, INDEX_AT(subtrees, i))))
            entry.node.parent = 0;
        g_array_append_val(entries, entry);
    }
    for (guint i = 0; i < subtrees->len; i++) {
        const size_t index = INDEX_AT(subtrees, i);
        Entry *entry = ENTRY_AT(entries, i);
        for (int level = 0; !entry->node.parent && entry->node.origin && level <= SCENE_MAX_DEPTH;
             level++)
            lift_range(scene, entry, index, scene_subtree_end(scene, index));
    }
    return entries;
}

void entry_retype(Entry *entry, const ObjectType *type) {
    const BoxDraw fresh = object_new(type);
    for (const Property *p = type->properties; p->name; p++) {
        const Property *like = object_property(entry->object.ref, p->name);
        if (like && properties_are_alike(p, like))
            property_set(p, fresh.data, property_get(like, entry->object.data));
    }
    box_drop(&entry->object.any);
    entry->object = fresh;
}

void instances_detach(Scene *scene, const Indexes *instances, const ObjectType *plain) {
    g_autoptr(Indexes) all = indexes_new();
    g_autoptr(GArray) entries = entries_new();
    for (size_t i = 0, end = 0; i < instances->len; i++) {
        const size_t root = INDEX_AT(instances, i), first = entries->len;
        if (root < end)
            continue;
        end = scene_subtree_end(scene, root);
        indexes_add_range(all, root, end);
        for (size_t each = root; each < end; each++)
            g_array_append_vals(entries, (Entry[]){scene_clone_entry(scene, each)}, 1);
        Entry *entry = ENTRY_AT(entries, first);
        lift_range(scene, entry + 1, root + 1, end);
        entry_retype(entry, plain);
        property_set(&node_properties[NODE_OVERRIDES], &entry->node, (Value){.texts = NULL});
        if (!*entry->node.name && instance_master(scene, root) != SCENE_NONE)
            shared_set_text(&entry->node.name,
                            scene_node(scene, instance_master(scene, root))->name);
    }
    scene_remove(scene, all);
    scene_insert(scene, all, entries);
}

/* An instance that was swapped within another can only be freed along with that. */
static size_t outermost_needed(const Scene *scene, size_t root) {
    while (scene_node(scene, root)->origin && root_around(scene, root) != SCENE_NONE)
        root = root_around(scene, root);
    return root;
}

size_t instances_release(Scene *scene, const Indexes *doomed, const ObjectType *plain) {
    g_autoptr(Indexes) masters = scene_masters(scene);
    size_t count = 0;
    for (;;) {
        g_autoptr(Indexes) due = indexes_new();
        for (guint m = 0; m < masters->len; m++) {
            if (!indexes_contain(doomed, INDEX_AT(masters, m)))
                continue;
            g_autoptr(Indexes) instances = master_instances(scene, INDEX_AT(masters, m));
            for (guint i = 0; i < instances->len; i++)
                if (!indexes_contain(doomed, INDEX_AT(instances, i)))
                    g_array_append_vals(
                        due, &(size_t){outermost_needed(scene, INDEX_AT(instances, i))}, 1);
        }
        if (due->len == 0)
            return count;
        indexes_make_set(due);
        instances_detach(scene, due, plain);
        count += due->len;
    }
}

/* The object in the other master that has the same type and name, or else is as far into those of
 * its type; SCENE_NONE if there is none. */
static size_t counterpart(const Scene *scene, size_t origin, size_t from, size_t to) {
    const ObjectType *type = object_type(scene_object(scene, origin));
    const char *name = scene_node(scene, origin)->name;
    size_t earlier = 0, by_place = SCENE_NONE;
    for (size_t i = from + 1; i < origin; i++)
        earlier += object_type(scene_object(scene, i)) == type;
    for (size_t i = to + 1, end = scene_subtree_end(scene, to), met = 0; i < end; i++) {
        if (object_type(scene_object(scene, i)) != type)
            continue;
        if (*name && strcmp(scene_node(scene, i)->name, name) == 0)
            return i;
        by_place = met++ == earlier ? i : by_place;
    }
    return by_place;
}

void instance_swap(Scene *scene, size_t index, size_t master) {
    const size_t old = instance_master(scene, index);
    const bool was_root = instance_is_root(scene, index);
    for (size_t i = index + 1, end = scene_subtree_end(scene, index);
         was_root && old != SCENE_NONE && i < end; i++) {
        const size_t origin = scene_find(scene, scene_node(scene, i)->origin);
        const size_t like = origin != SCENE_NONE && master_around(scene, origin) == old
                                ? counterpart(scene, origin, old, master)
                                : SCENE_NONE;
        if (like != SCENE_NONE && scene_node(scene, i)->overrides && !instance_is_root(scene, i))
            scene_edit_node(scene, i)->origin = scene_node(scene, like)->id;
    }
    scene_put(
        scene, index,
        property_find_purpose(object_type(scene_object(scene, index))->properties, PURPOSE_MASTER),
        (Value){.id = scene_node(scene, master)->id});
}
