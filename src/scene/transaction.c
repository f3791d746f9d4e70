#include "scene/resolve.h"
#include "scene/sequence/sequence.h"
#include "scene/storage.h"
#include "trait/shared.h"

#include <assert.h>

typedef enum { CHANGE_NODE, CHANGE_OBJECT, CHANGE_ENTRY, CHANGE_SPLICE, CHANGE_OUTER } ChangeKind;

/* The other state of one part of the scene. Changes are swapped in the order they were made, or
 * its reverse, so each finds the indexes as they were. */
typedef struct {
    ChangeKind kind;
    Id id;
    union {
        Node node;
        BoxDraw object;
        Entry entry;
        struct {
            Indexes *at;
            GArray *entries; /* empty while they are in the scene */
        };
        struct {
            void *place;
            BoxAny value;
        };
    };
} Change;

struct Transaction {
    const Scene *scene;
    GArray *changes;
    bool is_undone;
};

static void change_finish(void *element) {
    Change *change = element;
    if (change->kind == CHANGE_NODE) {
        node_finish(&change->node);
    } else if (change->kind == CHANGE_OBJECT) {
        box_drop(&change->object.any);
    } else if (change->kind == CHANGE_ENTRY) {
        entry_finish(&change->entry);
    } else if (change->kind == CHANGE_SPLICE) {
        g_array_unref(change->at);
        g_array_unref(change->entries);
    } else {
        box_drop(&change->value);
    }
}

static void swap_bytes(char *a, char *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

static void swap_node(Node *kept, Scene *scene, size_t index) {
    scene_touch(scene, index);
    const Node live = *scene_node(scene, index);
    g_array_index(scene->nodes, Node, index) = *kept;
    *kept = live;
}

static void swap_object(BoxDraw *kept, Scene *scene, size_t index) {
    scene_touch_object(scene, index);
    const BoxAny live = scene->objects.items[index];
    scene->objects.items[index] = kept->any;
    kept->any = live;
}

static void change_swap(Change *change, Scene *scene) {
    if (change->kind == CHANGE_OUTER) {
        swap_bytes(change->place, change->value.data, change->value.vtable->size);
        return;
    }
    if (change->kind == CHANGE_SPLICE) {
        (change->entries->len > 0 ? storage_insert : storage_remove)(scene, change->at,
                                                                     change->entries);
        return;
    }
    const size_t index = scene_find(scene, change->id);
    scene_note_edited(scene, change->id);
    if (change->kind == CHANGE_NODE) {
        swap_node(&change->node, scene, index);
    } else if (change->kind == CHANGE_OBJECT) {
        swap_object(&change->object, scene, index);
    } else {
        swap_node(&change->entry.node, scene, index);
        swap_object(&change->entry.object, scene, index);
    }
}

static bool change_is_empty(const Change *change, const Scene *scene) {
    const size_t index = scene_find(scene, change->id);
    if (change->kind == CHANGE_SPLICE || index == SCENE_NONE)
        return false;
    return change->kind == CHANGE_NODE
               ? node_equal(&change->node, scene_node(scene, index))
               : object_equal(change->object.ref, scene_object(scene, index));
}

static Change *change_at(const Transaction *transaction, size_t i) {
    return &g_array_index(transaction->changes, Change, i);
}

static void record(Scene *scene, Change change) {
    assert(!scene->open || !scene->open->is_undone);
    if (scene->open)
        g_array_append_val(scene->open->changes, change);
    else
        change_finish(&change);
}

static void note_change(Scene *scene, Id id) {
    scene_note_edited(scene, id);
    if (scene->open)
        scene_note_unresolved(scene, id, UNRESOLVED_IF_CHANGED);
}

/* An object that comes or goes is as it should be, but its parent's layout or box may not be. */
static void note_parents(Scene *scene, const Indexes *children) {
    for (guint i = 0; scene->open && i < children->len; i++) {
        const size_t parent = scene_parent(scene, INDEX_AT(children, i));
        if (parent != SCENE_NONE && !indexes_contain(children, parent))
            scene_note_unresolved(scene, scene_node(scene, parent)->id,
                                  scene_has_flag(scene, parent, WRAPS_CHILDREN)
                                      ? UNRESOLVED_WHOLLY
                                      : UNRESOLVED_IF_CHANGED);
    }
}

Node *scene_edit_node(Scene *scene, size_t index) {
    Node *node = &g_array_index(scene->nodes, Node, index);
    scene_touch(scene, index);
    note_change(scene, node->id);
    Tracking *tracking = scene_tracking(scene, node->id);
    if (scene->open && !tracking->node_saved) {
        tracking->node_saved = scene->open->changes->len + 1;
        record(scene, (Change){CHANGE_NODE, node->id, .node = node_clone(node)});
    }
    return node;
}

DynDraw scene_edit_object(Scene *scene, size_t index) {
    const Id id = scene_node(scene, index)->id;
    scene_touch_object(scene, index);
    note_change(scene, id);
    Tracking *tracking = scene_tracking(scene, id);
    if (scene->open && !tracking->object_saved) {
        tracking->object_saved = scene->open->changes->len + 1;
        Change change = {CHANGE_OBJECT, id, .object = object_clone(scene_object(scene, index))};
        change_swap(&change, scene);
        record(scene, change);
    }
    return scene_object(scene, index);
}

void scene_insert(Scene *scene, const Indexes *at, GArray *entries) {
    if (at->len == 0)
        return;
    storage_insert(scene, at, entries);
    note_parents(scene, at);
    if (scene->open) {
        sequences_note_inserted(scene, at);
        traffic_note_inserted(scene, at);
        relations_note_inserted(scene, at);
    }
    record(scene,
           (Change){CHANGE_SPLICE, .at = g_array_copy((Indexes *)at), .entries = entries_new()});
}

void scene_insert_one(Scene *scene, size_t at, Entry entry) {
    g_autoptr(Indexes) indexes = g_array_append_val(indexes_new(), at);
    g_autoptr(GArray) entries = g_array_append_val(entries_new(), entry);
    scene_insert(scene, indexes, entries);
}

void scene_remove(Scene *scene, const Indexes *indexes) {
    if (indexes->len == 0)
        return;
    note_parents(scene, indexes);
    if (scene->open) {
        traffic_note_removed(scene, indexes);
        relations_note_removed(scene, indexes);
    }
    Change change = {CHANGE_SPLICE, .at = g_array_copy((Indexes *)indexes),
                     .entries = entries_new()};
    change_swap(&change, scene);
    record(scene, change);
}

void scene_set_outer(Scene *scene, void *place, BoxAny value) {
    Change change = {CHANGE_OUTER, .place = place, .value = value};
    change_swap(&change, scene);
    record(scene, change);
}

static const AnyVTable color_vtable = VTABLE_HEAD_OF(Color, NULL);

void scene_set_outer_color(Scene *scene, Color *place, Color color) {
    scene_set_outer(scene, place, box_from(&color_vtable, &color));
}

void scene_begin(Scene *scene) {
    assert(!scene->open);
    scene->open = g_new0(Transaction, 1);
    scene->open->scene = scene;
    scene->open->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(scene->open->changes, change_finish);
}

bool scene_in_transaction(const Scene *scene) {
    return scene->open != NULL;
}

static Transaction *close_transaction(Scene *scene) {
    Transaction *transaction = g_steal_pointer(&scene->open);
    scene_forget_unresolved(scene);
    scene_tie_annotations(scene, NULL);
    g_hash_table_remove_all(scene->growths);
    g_hash_table_remove_all(scene->pinned);
    g_hash_table_remove_all(scene->ranks);
    scene->passes = scene->holds = 0;
    for (guint i = 0; i < transaction->changes->len; i++) {
        Tracking *tracking = scene_tracking(scene, change_at(transaction, i)->id);
        tracking->node_saved = tracking->object_saved = 0;
    }
    return transaction;
}

Transaction *scene_commit(Scene *scene) {
    Transaction *transaction = close_transaction(scene);
    for (guint i = 0; i < transaction->changes->len; i++)
        if (!change_is_empty(change_at(transaction, i), scene))
            return transaction;
    transaction_free(transaction);
    return NULL;
}

void scene_cancel(Scene *scene) {
    Transaction *transaction = close_transaction(scene);
    transaction_swap(transaction, scene);
    transaction_free(transaction);
}

void scene_rewind(Scene *scene) {
    g_autoptr(GArray) annotations = g_steal_pointer(&scene->annotations);
    scene_cancel(scene);
    scene_begin(scene);
    scene_tie_annotations(scene, annotations);
}

void scene_swap_open(Scene *scene) {
    transaction_swap(scene->open, scene);
}

bool scene_holds_clone(const Scene *scene, size_t index) {
    return scene_tracking(scene, scene_node(scene, index)->id)->object_saved != 0;
}

const Node *scene_node_before(const Scene *scene, size_t index) {
    const uint32_t saved = scene_tracking(scene, scene_node(scene, index)->id)->node_saved;
    return saved ? &change_at(scene->open, saved - 1)->node : scene_node(scene, index);
}

DynDraw scene_object_before(const Scene *scene, size_t index) {
    const uint32_t saved = scene_tracking(scene, scene_node(scene, index)->id)->object_saved;
    return saved ? change_at(scene->open, saved - 1)->object.ref : scene_object(scene, index);
}

bool scene_has_changed(const Scene *scene, size_t index, const Property *property) {
    if (property_is_of_node(property))
        return !property_equal(property, scene_node_before(scene, index), scene_node(scene, index));
    const DynDraw before = scene_object_before(scene, index), now = scene_object(scene, index);
    return before.data != now.data && before.vtable == now.vtable &&
           !property_equal(property, before.data, now.data);
}

static void make_whole(Change *change, const Scene *scene, bool (*is_wanted)(DynDraw object)) {
    if (change->kind != CHANGE_NODE && change->kind != CHANGE_OBJECT)
        return;
    const size_t index = scene_find(scene, change->id);
    if (!is_wanted(scene_object(scene, index)))
        return;
    const Entry entry = change->kind == CHANGE_NODE
                            ? (Entry){change->node, object_clone(scene_object(scene, index))}
                            : (Entry){node_clone(scene_node(scene, index)), change->object};
    *change = (Change){CHANGE_ENTRY, change->id, .entry = entry};
}

void transaction_swap_whole(Transaction *transaction, Scene *scene,
                            bool (*is_wanted)(DynDraw object)) {
    const guint count = transaction->changes->len;
    for (guint i = 0; i < count; i++) {
        Change *change = change_at(transaction, transaction->is_undone ? i : count - 1 - i);
        if (is_wanted)
            make_whole(change, scene, is_wanted);
        change_swap(change, scene);
    }
    transaction->is_undone = !transaction->is_undone;
}

void transaction_swap(Transaction *transaction, Scene *scene) {
    transaction_swap_whole(transaction, scene, NULL);
}

void transaction_each_entry(Transaction *transaction, void (*visit)(Entry *entry, void *context),
                            void *context) {
    for (guint i = 0; i < transaction->changes->len; i++) {
        Change *change = change_at(transaction, i);
        if (change->kind == CHANGE_ENTRY)
            visit(&change->entry, context);
        for (guint j = 0; change->kind == CHANGE_SPLICE && j < change->entries->len; j++)
            visit(ENTRY_AT(change->entries, j), context);
    }
}

void transaction_each_object(Transaction *transaction, void (*visit)(DynDraw object, void *context),
                             void *context) {
    for (guint i = 0; i < transaction->changes->len; i++) {
        const Change *change = change_at(transaction, i);
        if (change->kind == CHANGE_OBJECT || change->kind == CHANGE_ENTRY)
            visit(change->kind == CHANGE_OBJECT ? change->object.ref : change->entry.object.ref,
                  context);
        for (guint j = 0; change->kind == CHANGE_SPLICE && j < change->entries->len; j++)
            visit(ENTRY_AT(change->entries, j)->object.ref, context);
    }
}

const Scene *transaction_scene(const Transaction *transaction) {
    return transaction->scene;
}

/* With the texts and lists that it does not share with `live`, which may be NULL. */
static size_t object_weight(DynDraw object, const void *live) {
    size_t weight = object.any.vtable->size;
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        const void *block = property_is_shared(p) ? property_get(p, object.data).shared : NULL;
        if (block && !(live && property_get(p, live).shared == block))
            weight += shared_size(block);
    }
    return weight;
}

/* The data of the object that has taken the place of a changed one, if it is of the same type. */
static const void *live_twin(const Scene *scene, const Change *change) {
    const size_t index = scene_find(scene, change->id);
    return index != SCENE_NONE && scene_object(scene, index).vtable == change->object.vtable
               ? scene_object(scene, index).data
               : NULL;
}

size_t transaction_weight(const Transaction *transaction) {
    size_t weight = transaction->changes->len * sizeof(Change);
    for (guint i = 0; i < transaction->changes->len; i++) {
        const Change *change = change_at(transaction, i);
        if (change->kind == CHANGE_OBJECT)
            weight += object_weight(change->object.ref, live_twin(transaction->scene, change));
        for (guint j = 0; change->kind == CHANGE_SPLICE && j < change->entries->len; j++)
            weight += sizeof(Entry) + object_weight(ENTRY_AT(change->entries, j)->object.ref, NULL);
    }
    return weight;
}

void transaction_free(Transaction *transaction) {
    g_array_unref(transaction->changes);
    g_free(transaction);
}
