#include "scene/relations.h"

#include "scene/components/instances.h"
#include "scene/layout/sizing.h"
#include "scene/storage.h"
#include "scene/variables/variables.h"

#include <string.h>

/* Each table maps a key to a set of Ids. */
struct Relations {
    bool is_built;
    GArray *unindexed; /* of Id */
    GHashTable *copies, *named, *users;
    GHashTable *variables, *masters, *unsettled; /* plain sets */
    GHashTable *parsed;
};

static void free_set(void *set) {
    g_hash_table_unref(set);
}

static void free_expression(void *expression) {
    if (expression)
        expression_free(expression);
}

Relations *relations_new(void) {
    const Relations relations = {
        .unindexed = g_array_new(FALSE, FALSE, sizeof(Id)),
        .copies = g_hash_table_new_full(NULL, NULL, NULL, free_set),
        .named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_set),
        .users = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_set),
        .variables = g_hash_table_new(NULL, NULL),
        .masters = g_hash_table_new(NULL, NULL),
        .unsettled = g_hash_table_new(NULL, NULL),
        .parsed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_expression),
    };
    return g_memdup2(&relations, sizeof relations);
}

void relations_free(Relations *relations) {
    g_array_unref(relations->unindexed);
    GHashTable *const tables[] = {relations->copies,    relations->named,   relations->users,
                                  relations->variables, relations->masters, relations->unsettled,
                                  relations->parsed};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_free(relations);
}

bool has_relations(const Node *node, DynDraw object) {
    const ObjectType *type = object_type(object);
    return node->bind || node->origin || type->is_variable ||
           type_has_flag(type, IS_MASTER | IS_INSTANCE);
}

void relations_note(const Scene *scene, Id id) {
    Tracking *tracking = scene_tracking(scene, id);
    if (!tracking->is_unindexed && scene->relations->is_built) {
        g_array_append_val(scene->relations->unindexed, id);
        tracking->is_unindexed = true;
    }
}

const Expression *relations_parse(const Scene *scene, const char *source) {
    void *expression = NULL;
    if (!g_hash_table_lookup_extended(scene->relations->parsed, source, NULL, &expression)) {
        expression = expression_parse(source, NULL);
        g_hash_table_insert(scene->relations->parsed, g_strdup(source), expression);
    }
    return expression;
}

void relations_trim(const Scene *scene) {
    enum { SPARE = 1000 };
    if (g_hash_table_size(scene->relations->parsed) > 4 * scene_count(scene) + SPARE)
        g_hash_table_remove_all(scene->relations->parsed);
}

GHashTable *relations_unsettled(const Scene *scene) {
    return scene->relations->unsettled;
}

static void add_by_id(GHashTable *table, Id key, Id id) {
    GHashTable *set = key ? g_hash_table_lookup(table, GUINT_TO_POINTER(key)) : NULL;
    if (key && !set)
        g_hash_table_insert(table, GUINT_TO_POINTER(key), set = g_hash_table_new(NULL, NULL));
    if (set)
        g_hash_table_add(set, GUINT_TO_POINTER(id));
}

static void add_by_name(GHashTable *table, const char *name, Id id) {
    GHashTable *set = g_hash_table_lookup(table, name);
    if (!set)
        g_hash_table_insert(table, g_strdup(name), set = g_hash_table_new(NULL, NULL));
    g_hash_table_add(set, GUINT_TO_POINTER(id));
}

static void index_object(const Scene *scene, size_t index) {
    Relations *relations = scene->relations;
    const Node *node = scene_node(scene, index);
    add_by_id(relations->copies, node->origin, node->id);
    add_by_id(relations->copies, instance_master_id(scene, index), node->id);
    if (*node->name && scene_has_value(scene, index))
        add_by_name(relations->named, node->name, node->id);
    if (scene_is_variable(scene, index))
        g_hash_table_add(relations->variables, GUINT_TO_POINTER(node->id));
    if (scene_has_flag(scene, index, IS_MASTER))
        g_hash_table_add(relations->masters, GUINT_TO_POINTER(node->id));
    for (size_t i = 1; i < LIST_COUNT(node->bind); i += 2) {
        const Expression *expression = relations_parse(scene, texts_at(node->bind, i));
        size_t count = 0;
        const NameUse *uses = expression ? expression_names(expression, &count) : NULL;
        for (size_t use = 0; use < count; use++)
            add_by_name(relations->users, uses[use].name, node->id);
    }
}

/* Returns whether there is an index. */
static bool catch_up(const Scene *scene) {
    Relations *relations = scene->relations;
    if (!relations)
        return false;
    for (size_t i = 0; !relations->is_built && i < scene_count(scene); i++)
        index_object(scene, i);
    relations->is_built = true;
    for (guint i = 0; i < relations->unindexed->len; i++) {
        const Id id = g_array_index(relations->unindexed, Id, i);
        scene_tracking(scene, id)->is_unindexed = false;
        if (scene_find(scene, id) != SCENE_NONE)
            index_object(scene, scene_find(scene, id));
    }
    g_array_set_size(relations->unindexed, 0);
    return true;
}

typedef bool StillHolds(const Scene *scene, size_t index, const void *key);

static void list(const Scene *scene, GHashTable *set, StillHolds *holds, const void *key,
                 Indexes *found) {
    if (!set)
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, set);
    for (void *id = NULL; g_hash_table_iter_next(&each, &id, NULL);) {
        const size_t index = scene_find(scene, GPOINTER_TO_UINT(id));
        if (index != SCENE_NONE && holds(scene, index, key))
            g_array_append_val(found, index);
        else
            g_hash_table_iter_remove(&each);
    }
}

static bool is_copy_of(const Scene *scene, size_t index, const void *id) {
    return scene_node(scene, index)->origin == GPOINTER_TO_UINT(id) ||
           instance_master_id(scene, index) == GPOINTER_TO_UINT(id);
}

static bool is_named(const Scene *scene, size_t index, const void *name) {
    return strcmp(scene_node(scene, index)->name, name) == 0 && scene_has_value(scene, index);
}

static bool is_bound(const Scene *scene, size_t index, const void *unused) {
    (void)unused;
    return scene_node(scene, index)->bind != NULL;
}

static bool is_variable(const Scene *scene, size_t index, const void *unused) {
    (void)unused;
    return scene_is_variable(scene, index);
}

static bool is_master(const Scene *scene, size_t index, const void *unused) {
    (void)unused;
    return scene_has_flag(scene, index, IS_MASTER);
}

void relations_list_copies(const Scene *scene, Id id, Indexes *found) {
    const void *key = GUINT_TO_POINTER(id);
    if (catch_up(scene))
        list(scene, g_hash_table_lookup(scene->relations->copies, key), is_copy_of, key, found);
}

void relations_list_named(const Scene *scene, const char *name, Indexes *found) {
    if (catch_up(scene))
        list(scene, g_hash_table_lookup(scene->relations->named, name), is_named, name, found);
}

void relations_list_users(const Scene *scene, const char *name, Indexes *found) {
    if (catch_up(scene))
        list(scene, g_hash_table_lookup(scene->relations->users, name), is_bound, NULL, found);
}

void relations_list_variables(const Scene *scene, Indexes *found) {
    if (catch_up(scene))
        list(scene, scene->relations->variables, is_variable, NULL, found);
}

void relations_list_masters(const Scene *scene, Indexes *found) {
    if (catch_up(scene))
        list(scene, scene->relations->masters, is_master, NULL, found);
}

static void note_parents(Scene *scene, const Indexes *children) {
    size_t noted = SCENE_NONE;
    for (guint i = 0; scene->relations && i < children->len; i++) {
        const size_t parent = scene_parent(scene, INDEX_AT(children, i));
        if (parent != SCENE_NONE && parent != noted && !indexes_contain(children, parent))
            instances_note_restructured(scene, noted = parent);
    }
}

void relations_note_inserted(Scene *scene, const Indexes *at) {
    note_parents(scene, at);
    for (guint i = 0; i < at->len; i++) {
        const size_t index = INDEX_AT(at, i);
        const Node *node = scene_node(scene, index);
        if (scene_flows(scene, index) || node->size_x == SIZE_HUG || node->size_y == SIZE_HUG)
            scene_note_unresolved(scene, node->id, UNRESOLVED_IF_CHANGED);
        if (node->bind || scene_is_variable(scene, index))
            scene_note_unresolved(scene, node->id, UNRESOLVED_WHOLLY);
        if (scene->relations && scene_has_flag(scene, index, IS_INSTANCE | IS_MASTER))
            instances_note_restructured(scene, index);
    }
}

void relations_note_removed(Scene *scene, const Indexes *at) {
    note_parents(scene, at);
    g_autoptr(Indexes) users = indexes_new();
    for (guint i = 0; scene->relations && i < at->len; i++)
        if (scene_is_variable(scene, INDEX_AT(at, i)))
            relations_list_users(scene, scene_node(scene, INDEX_AT(at, i))->name, users);
    for (guint i = 0; i < users->len; i++)
        scene_note_unresolved(scene, scene_node(scene, INDEX_AT(users, i))->id, UNRESOLVED_WHOLLY);
}
