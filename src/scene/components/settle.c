/* Adds, removes and reorders the copies in instances, to match their masters. All the instances of
 * one level of nesting are done in one splice, and inner levels first. */
#include "scene/components/inherit.h"
#include "scene/components/instances.h"
#include "scene/components/nesting.h"
#include "scene/connectors/connectors.h"
#include "scene/resolve.h"
#include "scene/storage.h"

/* One object that an instance should have. Either index may be SCENE_NONE. */
typedef struct {
    size_t origin, present;
    size_t parent; /* its place in the plan; SCENE_NONE for the instance */
} Wanted;

typedef struct {
    const Scene *scene;
    size_t root;
    GHashTable *by_origin; /* the indexes of its copies */
    GArray *wanted;
} Plan;

static size_t want(Plan *plan, Wanted wanted) {
    g_array_append_val(plan->wanted, wanted);
    return plan->wanted->len - 1;
}

/* Keeps the object's children, with all that they hold; or only those that are no copies. */
static void keep_children(Plan *plan, size_t present, size_t place, bool keeps_copies) {
    const size_t end = scene_subtree_end(plan->scene, present);
    for (size_t i = present + 1; i < end; i = scene_subtree_end(plan->scene, i))
        if (keeps_copies || !scene_node(plan->scene, i)->origin)
            keep_children(plan, i, want(plan, (Wanted){SCENE_NONE, i, place}), true);
}

static void want_children(Plan *plan, size_t origin, size_t present, size_t place) {
    const Scene *scene = plan->scene;
    const size_t end = scene_subtree_end(scene, origin);
    for (size_t i = origin + 1; i < end; i = scene_subtree_end(scene, i)) {
        void *found =
            g_hash_table_lookup(plan->by_origin, GUINT_TO_POINTER(scene_node(scene, i)->id));
        const size_t copy = found ? GPOINTER_TO_SIZE(found) : SCENE_NONE;
        const size_t own = want(plan, (Wanted){i, copy, place});
        if (found && instance_is_root(scene, copy) && scene_has_flag(scene, i, IS_INSTANCE))
            keep_children(plan, copy, own, true);
        else
            want_children(plan, i, copy, own);
    }
    if (present != SCENE_NONE)
        keep_children(plan, present, place, false);
}

static void make_plan(Plan *plan, size_t root) {
    const Scene *scene = plan->scene;
    plan->root = root;
    g_hash_table_remove_all(plan->by_origin);
    g_array_set_size(plan->wanted, 0);
    for (size_t i = root + 1, end = scene_subtree_end(scene, root); i < end;) {
        const Id origin = scene_node(scene, i)->origin;
        if (origin)
            g_hash_table_insert(plan->by_origin, GUINT_TO_POINTER(origin), GSIZE_TO_POINTER(i));
        i = origin && !instance_is_root(scene, i) ? i + 1 : scene_subtree_end(scene, i);
    }
    want_children(plan, instance_master(scene, root), root, SCENE_NONE);
}

static bool can_stay(const Scene *scene, const Wanted *wanted) {
    return wanted->present != SCENE_NONE &&
           (wanted->origin == SCENE_NONE || object_type(scene_object(scene, wanted->origin)) ==
                                                object_type(scene_object(scene, wanted->present)));
}

static bool is_fulfilled(const Plan *plan) {
    const size_t first = plan->root + 1;
    for (guint i = 0; i < plan->wanted->len; i++) {
        const Wanted *wanted = &g_array_index(plan->wanted, Wanted, i);
        if (!can_stay(plan->scene, wanted) || wanted->present != first + i ||
            scene_parent(plan->scene, wanted->present) !=
                (wanted->parent == SCENE_NONE ? plan->root : first + wanted->parent))
            return false;
    }
    return scene_subtree_end(plan->scene, plan->root) == first + plan->wanted->len;
}

/* From the instance's and the origin's, so that two branches of a drawing agree on it. */
static Id copy_id(const Scene *scene, size_t root, size_t origin, GHashTable *made) {
    g_autoptr(GString) text = g_string_new(symbol_text(scene_node(scene, root)->id));
    g_string_append(g_string_append_c(text, '/'), symbol_text(scene_node(scene, origin)->id));
    Id id = symbol_intern(text->str);
    while (scene_find(scene, id) != SCENE_NONE || !g_hash_table_add(made, GUINT_TO_POINTER(id)))
        id = symbol_intern(g_string_append_c(text, '+')->str);
    return id;
}

/* A copy whose origin has changed its type keeps its node, and such overrides as still apply. */
static Entry new_copy(const Plan *plan, const Wanted *wanted, GHashTable *made) {
    const Scene *scene = plan->scene;
    Entry entry = scene_clone_entry(scene, wanted->origin);
    if (wanted->present == SCENE_NONE) {
        const Rect from = scene_node(scene, instance_master(scene, plan->root))->box;
        entry.node.origin = entry.node.id;
        entry.node.id = copy_id(scene, plan->root, wanted->origin, made);
        entry.node.box =
            rect_moved(entry.node.box, point_sub(rect_origin(scene_node(scene, plan->root)->box),
                                                 rect_origin(from)));
        property_set(&node_properties[NODE_OVERRIDES], &entry.node, (Value){.texts = NULL});
        return entry;
    }
    node_finish(&entry.node);
    entry.node = node_clone(scene_node(scene, wanted->present));
    const DynDraw old = scene_object(scene, wanted->present);
    for (const Property *p = object_type(entry.object.ref)->properties; p->name; p++) {
        const Property *like = object_property(old, p->name);
        if (like && properties_are_alike(p, like) && texts_contain(entry.node.overrides, p->name))
            property_set(p, entry.object.data, property_get(like, old.data));
    }
    return entry;
}

/* What goes and what comes, for all the instances of a wave. */
typedef struct {
    Indexes *gone, *lost; /* the lost do not come back */
    Indexes *at;
    GArray *entries;
    GHashTable *made; /* the new Ids */
} Splice;

static void add_to_splice(Splice *splice, const Plan *plan) {
    const Scene *scene = plan->scene;
    const size_t first = plan->root + 1, end = scene_subtree_end(scene, plan->root);
    const size_t start = splice->entries->len, to = first + start - splice->gone->len;
    g_autofree bool *stays = g_new0(bool, end - first + 1);
    for (guint i = 0; i < plan->wanted->len; i++) {
        const Wanted *wanted = &g_array_index(plan->wanted, Wanted, i);
        Entry entry = can_stay(scene, wanted) ? scene_clone_entry(scene, wanted->present)
                                              : new_copy(plan, wanted, splice->made);
        entry.node.parent = wanted->parent == SCENE_NONE
                                ? scene_node(scene, plan->root)->id
                                : ENTRY_AT(splice->entries, start + wanted->parent)->node.id;
        g_array_append_val(splice->entries, entry);
        if (wanted->present != SCENE_NONE)
            stays[wanted->present - first] = true;
    }
    for (size_t i = first; i < end; i++)
        if (!stays[i - first])
            g_array_append_val(splice->lost, i);
    indexes_add_range(splice->gone, first, end);
    indexes_add_range(splice->at, to, to + plan->wanted->len);
}

/* Those of the roots that lie within another of them stay unsettled. */
static void settle_wave(Scene *scene, const Indexes *roots) {
    g_autoptr(GHashTable) by_origin = g_hash_table_new(NULL, NULL),
                          made = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(Wanted)), entries = entries_new();
    g_autoptr(GArray) done = g_array_new(FALSE, FALSE, sizeof(Id));
    g_autoptr(Indexes) gone = indexes_new(), lost = indexes_new(), at = indexes_new();
    Plan plan = {.scene = scene, .by_origin = by_origin, .wanted = wanted};
    Splice splice = {gone, lost, at, entries, made};
    for (size_t i = 0, end = 0; i < roots->len; i++) {
        const size_t root = INDEX_AT(roots, i);
        if (root < end)
            continue;
        end = scene_subtree_end(scene, root);
        make_plan(&plan, root);
        if (!is_fulfilled(&plan))
            add_to_splice(&splice, &plan);
        g_array_append_vals(done, &scene_node(scene, root)->id, 1);
    }
    if (lost->len > 0)
        connectors_release(scene, lost);
    scene_remove(scene, gone);
    scene_insert(scene, at, entries);
    for (guint i = 0; i < done->len; i++) {
        const size_t root = scene_find(scene, g_array_index(done, Id, i));
        g_hash_table_remove(relations_unsettled(scene),
                            GUINT_TO_POINTER(g_array_index(done, Id, i)));
        for (size_t copy = root, end = scene_subtree_end(scene, root); copy < end; copy++)
            copy_inherit(scene, copy);
    }
}

/* Replaces each unsettled master by its instances, and returns the instances that have a master. */
static Indexes *unsettled_roots(Scene *scene, GHashTable *known, const char **fault) {
    GHashTable *unsettled = relations_unsettled(scene);
    g_autoptr(Indexes) noted = indexes_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, unsettled);
    for (void *id = NULL; g_hash_table_iter_next(&each, &id, NULL);)
        if (scene_find(scene, GPOINTER_TO_UINT(id)) != SCENE_NONE)
            g_array_append_vals(noted, &(size_t){scene_find(scene, GPOINTER_TO_UINT(id))}, 1);
    g_hash_table_remove_all(unsettled);
    Indexes *roots = indexes_new();
    for (guint i = 0; i < noted->len; i++) {
        const size_t index = INDEX_AT(noted, i);
        if (scene_has_flag(scene, index, IS_MASTER)) {
            g_autoptr(Indexes) instances = master_instances(scene, index);
            g_array_append_vals(roots, instances->data, instances->len);
            *fault = *fault ? *fault : master_expansion(scene, index, known).fault;
        } else if (instance_is_root(scene, index) && instance_master(scene, index) != SCENE_NONE) {
            g_array_append_val(roots, index);
        }
    }
    indexes_make_set(roots);
    return roots;
}

/* Takes the roots whose masters nest least, and leaves the others unsettled. */
static Indexes *next_wave(Scene *scene, const char **fault) {
    g_autoptr(GHashTable) known = expansions_new();
    g_autoptr(Indexes) roots = unsettled_roots(scene, known, fault);
    Indexes *wave = indexes_new();
    int level = INT_MAX;
    double gained = 0;
    for (guint i = 0; i < roots->len && !*fault; i++) {
        const size_t root = INDEX_AT(roots, i);
        const Expansion full = master_expansion(scene, instance_master(scene, root), known);
        gained += MAX(full.count - (double)(scene_subtree_end(scene, root) - root - 1), 0);
        *fault = full.fault            ? full.fault
                 : gained > COPY_LIMIT ? "the instances would need over a million more objects"
                 : scene_depth(scene, root) + full.depth > SCENE_MAX_DEPTH
                     ? "components nest too deep"
                     : NULL;
        g_hash_table_add(relations_unsettled(scene), GUINT_TO_POINTER(scene_node(scene, root)->id));
        if (full.level < level)
            g_array_set_size(wave, 0);
        level = MIN(level, full.level);
        if (full.level == level)
            g_array_append_val(wave, root);
    }
    return wave;
}

const char *instances_settle(Scene *scene) {
    if (!scene->relations || g_hash_table_size(relations_unsettled(scene)) == 0)
        return NULL;
    const bool is_outside = !scene->open;
    if (is_outside)
        scene_begin(scene);
    scene_resolve(scene);
    scene->passes++; /* what moves from here on is no edit of the user's */
    const char *fault = NULL;
    while (!fault && g_hash_table_size(relations_unsettled(scene)) > 0) {
        g_autoptr(Indexes) wave = next_wave(scene, &fault);
        if (!fault)
            settle_wave(scene, wave);
        scene_resolve(scene);
    }
    g_hash_table_remove_all(relations_unsettled(scene));
    Transaction *changes = is_outside ? scene_commit(scene) : NULL;
    g_clear_pointer(&changes, transaction_free);
    return fault;
}
