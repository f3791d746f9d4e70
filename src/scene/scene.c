#include "scene/storage.h"

#include <assert.h>

Scene *scene_new(const Theme *theme) {
    Scene *scene = g_new0(Scene, 1);
    scene->nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    scene->extents = g_array_new(FALSE, FALSE, sizeof(Extent));
    scene->runs = g_array_new(FALSE, FALSE, sizeof(Extent));
    scene->frames = g_hash_table_new(NULL, NULL);
    scene->tracking = id_table_new();
    scene->stale = g_array_new(FALSE, FALSE, sizeof(Id));
    scene->edited = g_array_new(FALSE, FALSE, sizeof(Id));
    scene->damage = g_array_new(FALSE, FALSE, sizeof(Rect));
    scene->attached = attached_new();
    scene->strays = g_hash_table_new(NULL, NULL);
    scene->unresolved = g_array_new(FALSE, FALSE, sizeof(Id));
    scene->growths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    scene->traffic = traffic_new();
    scene->pinned = g_hash_table_new(NULL, NULL);
    scene->ranks = g_hash_table_new(NULL, NULL);
    scene->theme = scene->plain_theme = theme;
    return scene;
}

static Node *node_at(const Scene *scene, size_t index) {
    assert(index < scene->nodes->len);
    return &g_array_index(scene->nodes, Node, index);
}

void scene_free(Scene *scene) {
    g_clear_pointer(&scene->open, transaction_free);
    for (size_t i = 0; i < scene_count(scene); i++)
        node_finish(node_at(scene, i));
    vec_finish(&scene->objects);
    g_array_unref(scene->nodes);
    g_array_unref(scene->extents);
    g_array_unref(scene->runs);
    g_hash_table_unref(scene->frames);
    g_ptr_array_unref(scene->tracking);
    g_array_unref(scene->stale);
    g_array_unref(scene->edited);
    g_array_unref(scene->damage);
    attached_free(scene->attached);
    g_hash_table_unref(scene->strays);
    g_array_unref(scene->unresolved);
    traffic_finish(&scene->traffic);
    g_clear_pointer(&scene->annotations, g_array_unref);
    g_hash_table_unref(scene->growths);
    g_hash_table_unref(scene->pinned);
    g_hash_table_unref(scene->ranks);
    g_clear_pointer(&scene->relations, relations_free);
    g_free(scene);
}

const Vec *scene_vector(const Scene *scene) {
    return &scene->objects;
}

size_t scene_count(const Scene *scene) {
    return scene->objects.length;
}

DynDraw scene_object(const Scene *scene, size_t index) {
    assert(index < scene_count(scene));
    return (DynDraw){.any = scene->objects.items[index].ref};
}

const Node *scene_node(const Scene *scene, size_t index) {
    return node_at(scene, index);
}

const Theme *scene_theme(const Scene *scene) {
    return scene->theme;
}

bool scene_is_container(const Scene *scene, size_t index) {
    return type_is_container(object_type(scene_object(scene, index)));
}

bool scene_has_flag(const Scene *scene, size_t index, ContainerFlag flag) {
    return type_has_flag(object_type(scene_object(scene, index)), flag);
}

Tracking *scene_tracking(const Scene *scene, Id id) {
    return id_table_at(scene->tracking, id, sizeof(Tracking));
}

size_t scene_find(const Scene *scene, Id id) {
    const uint32_t position = scene_tracking(scene, id)->position;
    return position ? position - 1 : SCENE_NONE;
}

size_t scene_parent(const Scene *scene, size_t index) {
    const Id parent = node_at(scene, index)->parent;
    return parent ? scene_find(scene, parent) : SCENE_NONE;
}

int scene_depth(const Scene *scene, size_t index) {
    int depth = 0;
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        depth++;
    return depth;
}

size_t scene_subtree_end(const Scene *scene, size_t index) {
    size_t end = index + 1;
    while (end < scene_count(scene) && scene_parent(scene, end) != SCENE_NONE &&
           scene_parent(scene, end) >= index)
        end++;
    return end;
}

const Property *scene_property(const Scene *scene, size_t index, const char *name) {
    return entry_property(scene_object(scene, index), name);
}

Value scene_get(const Scene *scene, size_t index, const Property *property) {
    return property_get(property, property_is_of_node(property) ? scene_node(scene, index)
                                                                : scene_object(scene, index).data);
}

void scene_put(Scene *scene, size_t index, const Property *property, Value value) {
    property_set(property,
                 property_is_of_node(property) ? scene_edit_node(scene, index)
                                               : scene_edit_object(scene, index).data,
                 value);
}

Entry scene_clone_entry(const Scene *scene, size_t index) {
    return (Entry){node_clone(node_at(scene, index)), object_clone(scene_object(scene, index))};
}

void scene_note_edited(Scene *scene, Id id) {
    Tracking *tracking = scene_tracking(scene, id);
    if (!tracking->is_edited)
        g_array_append_val(scene->edited, id);
    tracking->is_edited = true;
    if (scene->relations)
        relations_note(scene, id);
}

GArray *scene_take_edited(Scene *scene) {
    GArray *ids = scene->edited;
    scene->edited = g_array_new(FALSE, FALSE, sizeof(Id));
    for (guint i = 0; i < ids->len; i++)
        scene_tracking(scene, g_array_index(ids, Id, i))->is_edited = false;
    return ids;
}

bool scene_has_edited(const Scene *scene) {
    return scene_edited_count(scene) > 0;
}

size_t scene_edited_count(const Scene *scene) {
    return scene->edited->len;
}

static void put(Scene *scene, size_t index, Entry entry, Extent extent) {
    scene->objects.items[index] = entry.object.any;
    *node_at(scene, index) = entry.node;
    g_array_index(scene->extents, Extent, index) = extent;
    scene_tracking(scene, entry.node.id)->position = (uint32_t)index + 1;
}

static Entry take(Scene *scene, size_t index) {
    scene_tracking(scene, node_at(scene, index)->id)->position = 0;
    return (Entry){*node_at(scene, index), {.any = box_take(&scene->objects.items[index])}};
}

static void move(Scene *scene, size_t from, size_t to) {
    put(scene, to, take(scene, from), g_array_index(scene->extents, Extent, from));
}

static void resize(Scene *scene, size_t count) {
    vec_resize(&scene->objects, count);
    g_array_set_size(scene->nodes, (guint)count);
    g_array_set_size(scene->extents, (guint)count);
    scene->version++;
}

void storage_insert(Scene *scene, const Indexes *at, GArray *entries) {
    assert(at->len == entries->len);
    scene_note_changed(scene, (IndexRange){INDEX_AT(at, 0), SIZE_MAX});
    scene_forget_runs(scene, INDEX_AT(at, 0));
    gsize left = 0;
    g_autofree Entry *moved = g_array_steal(entries, &left);
    resize(scene, scene_count(scene) + left);
    for (size_t to = scene_count(scene); left > 0;) {
        if (--to != INDEX_AT(at, left - 1)) {
            move(scene, to - left, to);
            continue;
        }
        const Entry entry = moved[--left];
        assert(entry.node.id && scene_find(scene, entry.node.id) == SCENE_NONE);
        put(scene, to, entry, EXTENT_NOWHERE);
        if (!scene->relations && has_relations(&entry.node, entry.object.ref))
            scene->relations = relations_new();
        scene_note_edited(scene, entry.node.id);
        if (scene_has_flag(scene, to, IS_SCREEN | CLIPS_CHILDREN | IS_MASTER))
            g_hash_table_add(scene->frames, GUINT_TO_POINTER(entry.node.id));
    }
    for (guint i = 0; i < at->len; i++)
        scene_touch_object(scene, INDEX_AT(at, i));
}

void storage_remove(Scene *scene, const Indexes *at, GArray *entries) {
    guint removed = 0;
    scene_note_changed(scene, (IndexRange){INDEX_AT(at, 0), SIZE_MAX});
    scene_forget_runs(scene, INDEX_AT(at, 0));
    for (size_t from = INDEX_AT(at, 0); from < scene_count(scene); from++) {
        if (removed == at->len || from != INDEX_AT(at, removed)) {
            move(scene, from, from - removed);
            continue;
        }
        scene_damage(scene, scene_extent(scene, from));
        const Entry entry = take(scene, from);
        g_hash_table_remove(scene->frames, GUINT_TO_POINTER(entry.node.id));
        scene_note_edited(scene, entry.node.id);
        g_array_append_val(entries, entry);
        removed++;
    }
    resize(scene, scene_count(scene) - removed);
}

static void redraw_if_changed(Scene *scene, Id before, Id after) {
    if (before == after)
        return;
    scene_redraw(scene, before);
    scene_redraw(scene, after);
}

void scene_set_interaction(Scene *scene, Interaction interaction) {
    redraw_if_changed(scene, scene->interaction.hovered, interaction.hovered);
    redraw_if_changed(scene, scene->interaction.pressed, interaction.pressed);
    redraw_if_changed(scene, scene->interaction.focused, interaction.focused);
    redraw_if_changed(scene, scene->interaction.edited, interaction.edited);
    scene->interaction = interaction;
}

DrawContext scene_context(const Scene *scene, size_t index) {
    const Node *node = node_at(scene, index);
    const Interaction *now = &scene->interaction;
    return (DrawContext){
        .size = rect_size(node->box),
        .theme = node->accent ? theme_with_accent(scene->theme, node->accent) : scene->theme,
        .look = (Look)node->look,
        /* An id's number depends on what was loaded before it; its text does not. */
        .seed = node->look == LOOK_SKETCH ? g_str_hash(symbol_text(node->id)) : 0,
        .hovered = node->id == now->hovered,
        .pressed = node->id == now->pressed,
        .focused = node->id == now->focused,
        .pointer = now->pointer,
        .scroll =
            now->scrolls ? g_hash_table_lookup(now->scrolls, GUINT_TO_POINTER(node->id)) : NULL,
        .cursor = node->id == now->edited ? now->cursor : NULL,
        .fault = now->faults ? g_hash_table_lookup(now->faults, GUINT_TO_POINTER(node->id)) : NULL,
    };
}

void scene_redraw(Scene *scene, Id id) {
    const size_t index = scene_find(scene, id);
    if (index != SCENE_NONE)
        scene_touch_object(scene, index);
}

void scene_isolate(Scene *scene, Id id) {
    if (id == scene->isolated)
        return;
    scene->isolated = id;
    scene_note_changed(scene, (IndexRange){0, SIZE_MAX});
    scene->version++;
    scene_damage(scene, rect_grown((Rect){0}, 4 * COORDINATE_LIMIT));
}

void scene_confine(Scene *scene, Id id) {
    scene->confined = id;
}

void scene_live_range(const Scene *scene, size_t *first, size_t *end) {
    const size_t root = scene_find(scene, scene->confined);
    if (root == SCENE_NONE) {
        scene_shown_range(scene, first, end);
        return;
    }
    *first = root + 1;
    *end = scene_subtree_end(scene, root);
}

void scene_shown_range(const Scene *scene, size_t *first, size_t *end) {
    const size_t root = scene_find(scene, scene->isolated);
    *first = root == SCENE_NONE ? 0 : root;
    *end = root == SCENE_NONE ? scene_count(scene) : scene_subtree_end(scene, root);
}
