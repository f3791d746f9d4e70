#include "editor/layout/components.h"

#include "catalog/builtins.h"
#include "editor/edits/arrange.h"
#include "editor/edits/names.h"
#include "editor/edits/transform.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"
#include "scene/components/detach.h"
#include "scene/components/inherit.h"
#include "scene/components/instances.h"
#include "scene/components/nesting.h"
#include "scene/layout/sizing.h"
#include "scene/layout/stacks.h"
#include "scene/query.h"

/* Panels ask in every pass, so the start of a large selection speaks for it. */
enum { MOST_SEEN = 2000 };

static const double MASTER_GAP = 80;

bool can_make_component(const Editor *editor) {
    if (!can_wrap(editor))
        return false;
    const Scene *scene = editor->scene;
    g_autoptr(Indexes) all = selection_subtrees(editor);
    for (guint i = 0; i < all->len; i++)
        if (scene_has_flag(scene, INDEX_AT(all, i), IS_MASTER | IS_SCREEN))
            return false;
    return master_around(scene, INDEX_AT(all, 0)) == SCENE_NONE &&
           master_around(scene, INDEX_AT(all, all->len - 1)) == SCENE_NONE;
}

static void retype(Scene *scene, size_t index, const ObjectType *type) {
    g_autoptr(GArray) entries = scene_take_subtree(scene, index);
    entry_retype(ENTRY_AT(entries, 0), type);
    scene_put_subtree(scene, index, ENTRY_AT(entries, 0)->node.parent, entries);
}

/* What spans the component stretches with it, and what lies at its far edge keeps to that. */
static void guess_pins(Scene *scene, size_t master) {
    const Rect box = scene_node(scene, master)->box;
    for (size_t i = master + 1, end = scene_subtree_end(scene, master); i < end;
         i = scene_subtree_end(scene, i)) {
        const Rect own = scene_footprint(scene, i);
        const double left = own.x - box.x, right = box.x + box.w - own.x - own.w;
        const bool is_text = is_free_text(scene, i);
        if (scene_node(scene, i)->size_x != SIZE_FIXED || scene_node(scene, i)->pin_x != PIN_START)
            continue;
        if (own.w >= 0.8 * box.w && !is_text && !scene_has_flag(scene, i, WRAPS_CHILDREN) &&
            !object_shows_image(scene_object(scene, i)))
            scene_edit_node(scene, i)->size_x = SIZE_FILL;
        else if (left > box.w / 2)
            scene_edit_node(scene, i)->pin_x = PIN_END;
        else if (left > 2 && fabs(left - right) <= 2)
            scene_edit_node(scene, i)->pin_x = PIN_CENTER;
    }
}

void component_make(Editor *editor) {
    Scene *scene = editor->scene;
    size_t master = selection_only(editor);
    if (master != SCENE_NONE && type_can_flow(object_type(scene_object(scene, master))) &&
        !scene_has_flag(scene, master, IS_INSTANCE)) {
        retype(scene, master, &component_type);
    } else {
        Entry entry = {node_new(id_new(), selection_bounds(editor)), object_new(&component_type)};
        if (master != SCENE_NONE && scene_node(scene, master)->size_x == SIZE_FILL)
            entry.node.size_x = SIZE_FILL;
        arrange_wrap(editor, entry);
        if ((master = scene_find(scene, entry.node.id)) == SCENE_NONE)
            return;
        guess_pins(scene, master);
    }
    if (!*scene_node(scene, master)->name)
        names_number(scene, master);
    editor_notify(editor, "Duplicate it, or find it in the palette, to add an instance");
}

static Indexes *selected_instances(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    Indexes *instances = indexes_new();
    for (guint i = 0; i < roots->len; i++)
        if (scene_has_flag(editor->scene, INDEX_AT(roots, i), IS_INSTANCE) &&
            !scene_node(editor->scene, INDEX_AT(roots, i))->origin)
            g_array_append_val(instances, INDEX_AT(roots, i));
    return instances;
}

bool can_detach(const Editor *editor) {
    g_autoptr(Indexes) instances = selected_instances(editor);
    return instances->len > 0;
}

void selection_detach(Editor *editor) {
    g_autoptr(Indexes) instances = selected_instances(editor);
    instances_detach(editor->scene, instances, &stack_type);
}

bool can_reset_overrides(const Editor *editor) {
    const Scene *scene = editor->scene;
    for (size_t i = 0, seen = 0; i < editor->selection->len && seen < MOST_SEEN; i++, seen++) {
        const size_t first = scene_find(scene, g_array_index(editor->selection, Id, i));
        if (first == SCENE_NONE ||
            !(scene_node(scene, first)->origin || scene_has_flag(scene, first, IS_INSTANCE)))
            continue;
        for (size_t each = first, end = scene_subtree_end(scene, first); each < end; each++, seen++)
            if (scene_node(scene, each)->overrides)
                return true;
    }
    return false;
}

void selection_reset_overrides(Editor *editor) {
    g_autoptr(Indexes) all = selection_subtrees(editor);
    for (guint i = 0; i < all->len; i++)
        copy_reset(editor->scene, INDEX_AT(all, i), NULL);
}

bool selection_overrides(const Editor *editor, const char *name) {
    for (guint i = 0; i < MIN(editor->selection->len, MOST_SEEN); i++) {
        const size_t index = scene_find(editor->scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE && texts_contain(scene_node(editor->scene, index)->overrides, name))
            return true;
    }
    return false;
}

void selection_reset_override(Editor *editor, const char *name) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    for (guint i = 0; i < roots->len; i++) {
        const Property *property = scene_property(editor->scene, INDEX_AT(roots, i), name);
        if (property)
            copy_reset(editor->scene, INDEX_AT(roots, i), property);
    }
}

/* What the object comes from in the end. */
static size_t original_of(const Scene *scene, size_t index) {
    if (index == SCENE_NONE || scene_has_flag(scene, index, IS_INSTANCE))
        return index == SCENE_NONE ? SCENE_NONE : instance_master(scene, index);
    size_t original = SCENE_NONE;
    for (int level = 0; index != SCENE_NONE && level < SCENE_MAX_DEPTH; level++)
        if ((index = scene_find(scene, scene_node(scene, index)->origin)) != SCENE_NONE)
            original = index;
    return original;
}

bool can_go_to_master(const Editor *editor) {
    return original_of(editor->scene, selection_only(editor)) != SCENE_NONE;
}

static void show_beside_drawing(Scene *scene, size_t master) {
    const Rect all = scene_content_bounds(scene), box = scene_footprint(scene, master);
    g_autoptr(Indexes) objects = indexes_new();
    indexes_add_range(objects, master, scene_subtree_end(scene, master));
    if (!rect_is_nowhere(all) && !scene_node(scene, master)->parent)
        transform_move(scene, objects,
                       (Point){round(all.x - box.x), round(all.y - MASTER_GAP - box.h - box.y)});
    scene_edit_node(scene, master)->hidden = false;
}

void selection_go_to_master(Editor *editor) {
    Scene *scene = editor->scene;
    const size_t original = original_of(scene, selection_only(editor));
    const size_t master =
        scene_has_flag(scene, original, IS_MASTER) ? original : master_around(scene, original);
    if (master != SCENE_NONE && scene_node(scene, master)->hidden)
        show_beside_drawing(scene, master);
    selection_set_one(editor, scene_node(scene, original)->id);
    editor_reveal(editor, scene_footprint(scene, master == SCENE_NONE ? original : master));
}

const char *master_title(const Scene *scene, size_t master) {
    const char *name = scene_node(scene, master)->name;
    return *name ? name : object_type(scene_object(scene, master))->title;
}

Indexes *masters_to_swap_in(const Editor *editor) {
    const Scene *scene = editor->scene;
    const size_t host = master_around(scene, selection_only(editor));
    Indexes *masters = scene_masters(scene);
    for (guint i = masters->len; host != SCENE_NONE && i-- > 0;)
        if (master_uses(scene, INDEX_AT(masters, i), host))
            g_array_remove_index(masters, i);
    return masters;
}
