#include "editor/edits/arrange.h"

#include "catalog/builtins.h"
#include "editor/edits/names.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "scene/children.h"
#include "scene/components/detach.h"
#include "scene/components/instances.h"
#include "scene/components/nesting.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/parents.h"
#include "scene/images/annotations.h"
#include "scene/images/redactions.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/variables/variables.h"

static size_t end_of_children(const Scene *scene, Id parent) {
    return parent ? scene_subtree_end(scene, scene_find(scene, parent)) : scene_count(scene);
}

/* Whether the subtrees can go under an object at `depth` and still make a file that opens. */
static bool fits_under(const Scene *scene, const Indexes *roots, int depth) {
    for (guint r = 0; r < roots->len; r++) {
        const size_t root = INDEX_AT(roots, r), end = scene_subtree_end(scene, root);
        for (size_t i = root; i < end; i++)
            if (depth + 1 + scene_depth(scene, i) - scene_depth(scene, root) > SCENE_MAX_DEPTH)
                return false;
    }
    return true;
}

size_t arrange_add(Scene *scene, Entry entry, Id parent) {
    entry.node.parent =
        scene_depth(scene, scene_find(scene, parent)) < SCENE_MAX_DEPTH ? parent : 0;
    const size_t index = end_of_children(scene, entry.node.parent);
    scene_insert_one(scene, index, entry);
    redactions_share(scene, index, index + 1);
    return index;
}

bool are_any_copies(const Scene *scene, const Indexes *objects) {
    for (guint i = 0; i < objects->len; i++)
        if (scene_node(scene, INDEX_AT(objects, i))->origin)
            return true;
    return false;
}

bool selection_has_no_copies(const Editor *editor) {
    for (guint i = 0; i < editor->selection->len; i++) {
        const size_t index = scene_find(editor->scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE && scene_node(editor->scene, index)->origin)
            return false;
    }
    return true;
}

/* What an instance holds is for its master to say. */
static bool is_closed(const Scene *scene, size_t container) {
    return container != SCENE_NONE &&
           (scene_node(scene, container)->origin || scene_has_flag(scene, container, IS_INSTANCE));
}

void arrange_place_in_stack(Scene *scene, Id id, Point at) {
    g_autoptr(Indexes) root =
        g_array_append_vals(indexes_new(), &(size_t){scene_find(scene, id)}, 1);
    const size_t stack = scene_parent(scene, INDEX_AT(root, 0));
    if (!scene_is_stacked(scene, INDEX_AT(root, 0)))
        return;
    const size_t place = scene_drop_place(scene, stack, root, at);
    size_t like = SCENE_NONE; /* a new field of a form is as wide as the others */
    for (size_t i = stack + 1; i < INDEX_AT(root, 0) && (i <= place || like == SCENE_NONE);
         i = scene_subtree_end(scene, i))
        like = object_type(scene_object(scene, i)) ==
                       object_type(scene_object(scene, INDEX_AT(root, 0)))
                   ? i
                   : like;
    if (like != SCENE_NONE && scene_node(scene, like)->size_x == SIZE_FILL)
        scene_edit_node(scene, INDEX_AT(root, 0))->size_x = SIZE_FILL;
    scene_relocate(scene, root, scene_node(scene, stack)->id, place);
}

/* Relocates the subtrees, unless they cannot go there. */
static bool try_relocate(Scene *scene, const Indexes *roots, Id parent, size_t before) {
    g_autoptr(Indexes) moved = subtrees_of(scene, roots);
    const size_t above = scene_find(scene, parent);
    if (indexes_contain(moved, above) || !fits_under(scene, roots, scene_depth(scene, above)) ||
        are_any_copies(scene, roots) || is_closed(scene, above) ||
        would_nest_wrongly(scene, roots, above))
        return false;
    scene_relocate(scene, roots, parent, before);
    return true;
}

bool arrange_has_room_under(const Scene *scene, size_t index) {
    return scene_depth(scene, index) < SCENE_MAX_DEPTH;
}

static bool are_all_lanes(const Scene *scene, const Indexes *roots) {
    for (guint i = 0; i < roots->len; i++)
        if (!scene_is_zone(scene, INDEX_AT(roots, i)) ||
            scene_band(scene, INDEX_AT(roots, i)) == BAND_NONE)
            return false;
    return true;
}

/* A lane that is dropped among others joins them, rather than going into one. */
static Id receiver(const Scene *scene, const Indexes *roots, Id frame) {
    if (are_all_lanes(scene, roots))
        for (size_t i = scene_find(scene, frame); i != SCENE_NONE; i = scene_parent(scene, i))
            if (scene_has_flag(scene, i, HOLDS_LANES))
                return scene_node(scene, i)->id;
    size_t container = scene_find(scene, frame);
    while (would_nest_wrongly(scene, roots, container)) /* such as an instance on its own master */
        container = scene_boxed_parent(scene, container);
    return container == SCENE_NONE ? 0 : scene_node(scene, container)->id;
}

void arrange_roots_into(Editor *editor, const Indexes *roots, Id frame) {
    arrange_roots_at(editor, roots, frame, rect_center(selection_bounds(editor)));
}

void arrange_roots_at(Editor *editor, const Indexes *roots, Id frame, Point at) {
    Scene *scene = editor->scene;
    frame = receiver(scene, roots, frame);
    const size_t container = scene_find(scene, frame);
    const bool reorders = frame && scene_orders_children(scene, container);
    g_autoptr(Indexes) movable = indexes_new();
    for (guint i = 0; i < roots->len; i++) {
        const size_t index = INDEX_AT(roots, i), parent = scene_parent(scene, index);
        if (scene_has_flag(scene, index, IS_SCREEN) || scene_node(scene, index)->origin ||
            scene_is_variable(scene, index) ||
            (parent == container && reorders && scene_node(scene, index)->floats) ||
            (parent == container && !reorders) ||
            (parent != SCENE_NONE && !scene_has_flag(scene, parent, TAKES_DROPS)))
            continue;
        g_array_append_val(movable, index);
        if (scene_is_lane(scene, index) &&
            !(frame && scene_has_flag(scene, container, HOLDS_LANES)))
            container_set_band(container_of(scene_edit_object(scene, index)), BAND_NONE);
    }
    if (movable->len == 0)
        return;
    g_autoptr(Indexes) moved =
        roots_with_annotations(scene, movable, selection_annotations(editor));
    try_relocate(scene, moved, frame,
                 reorders ? scene_drop_place(scene, container, moved, at)
                          : end_of_children(scene, frame));
}

void arrange_into_frame(Editor *editor, Id frame) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    arrange_roots_into(editor, roots, frame);
}

/* Behind what it only partly covers, which its fill would hide. */
static void sink_frame(Scene *scene, size_t frame) {
    const Rect box = scene_footprint(scene, frame);
    const Id parent = scene_node(scene, frame)->parent;
    for (size_t i = parent ? scene_find(scene, parent) + 1 : 0; i < frame;
         i = scene_subtree_end(scene, i)) {
        const Rect other = scene_footprint(scene, i);
        if (rect_overlaps(other, box) && !rect_encloses(other, box)) {
            g_autoptr(Indexes) moved = g_array_append_val(indexes_new(), frame);
            scene_relocate(scene, moved, parent, i);
            return;
        }
    }
}

/* An arrow belongs to a new container if both its ends do. */
static void check_arrows(Scene *scene, size_t container) {
    g_autoptr(Indexes) held = indexes_new();
    indexes_add_range(held, container, scene_subtree_end(scene, container));
    g_autoptr(Indexes) arrows = connectors_of(scene, held);
    for (guint i = 0; i < arrows->len; i++)
        if (is_attached_connector(scene, INDEX_AT(arrows, i)))
            connector_check_parent(scene, INDEX_AT(arrows, i), true);
}

void arrange_adopt_enclosed(Editor *editor, size_t frame) {
    Scene *scene = editor->scene;
    const Id id = scene_node(scene, frame)->id;
    if (scene_has_flag(scene, frame, IS_SCREEN))
        names_number(scene, frame);
    g_autoptr(Indexes) within = pick_within(editor, scene_footprint(scene, frame));
    g_autoptr(Indexes) enclosed = indexes_new();
    for (guint i = 0; i < within->len; i++) {
        const size_t index = INDEX_AT(within, i);
        if (index != frame && scene_parent(scene, index) == scene_parent(scene, frame) &&
            (scene_has_flag(scene, frame, IS_SCREEN) || !scene_has_flag(scene, index, IS_SCREEN)))
            g_array_append_val(enclosed, index);
    }
    g_autoptr(Indexes) subtrees = subtrees_of(scene, enclosed);
    g_autoptr(GArray) annotations = scene_annotations(scene, subtrees);
    g_autoptr(Indexes) adopted = roots_with_annotations(scene, enclosed, annotations);
    try_relocate(scene, adopted, id, frame + 1);
    sink_frame(scene, scene_find(scene, id));
    check_arrows(scene, scene_find(scene, id));
}

static void remove_objects(Scene *scene, const Indexes *doomed) {
    connectors_release(scene, doomed);
    scene_remove(scene, doomed);
}

/* A group with no members, or lanes with none, could be neither seen nor picked. */
static void remove_empty_groups(Scene *scene) {
    for (bool may_be_more = true; may_be_more;) {
        g_autoptr(Indexes) empty = indexes_new();
        for (size_t i = 0; i < scene_count(scene); i++)
            if ((scene_has_flag(scene, i, WRAPS_CHILDREN) ||
                 scene_has_flag(scene, i, HOLDS_LANES)) &&
                (i + 1 == scene_count(scene) || scene_parent(scene, i + 1) != i))
                g_array_append_val(empty, i);
        may_be_more = empty->len > 0;
        if (may_be_more)
            remove_objects(scene, empty);
    }
}

bool arrange_relocate(Scene *scene, const Indexes *roots, Id parent, size_t before) {
    if (!try_relocate(scene, roots, parent, before))
        return false;
    remove_empty_groups(scene);
    return true;
}

/* A copy would only come back, so it is hidden. */
void arrange_remove_selection(Editor *editor) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) roots = selection_roots(editor), own = indexes_new();
    for (guint i = 0; i < roots->len; i++)
        if (scene_node(scene, INDEX_AT(roots, i))->origin)
            scene_edit_node(scene, INDEX_AT(roots, i))->hidden = true;
        else
            g_array_append_val(own, INDEX_AT(roots, i));
    g_autoptr(Indexes) doomed = subtrees_of(scene, own);
    const size_t detached = instances_release(scene, doomed, &stack_type);
    if (detached > 0)
        editor_notify(editor, "Detached %zu instance%s, which had that master", detached,
                      detached == 1 ? "" : "s");
    else if (own->len < roots->len)
        editor_notify(editor, "Hidden in this instance. Reset brings it back");
    remove_objects(scene, doomed);
    remove_empty_groups(scene);
    selection_set_one(editor, 0);
}

/* The selection, with those annotations that are beside it in the tree. An image that goes up the
 * order without them would cover them; any others are above its parent, and stay so. */
static Indexes *with_sibling_annotations(const Editor *editor) {
    const Scene *scene = editor->scene;
    g_autoptr(Indexes) roots = selection_roots(editor);
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < roots->len; i++)
        g_hash_table_add(parents, GUINT_TO_POINTER(scene_node(scene, INDEX_AT(roots, i))->parent));
    Indexes *all = selection_annotated(editor);
    guint kept = 0;
    for (guint i = 0; i < all->len; i++)
        if (g_hash_table_contains(parents,
                                  GUINT_TO_POINTER(scene_node(scene, INDEX_AT(all, i))->parent)))
            INDEX_AT(all, kept++) = INDEX_AT(all, i);
    return g_array_set_size(all, kept);
}

void arrange_wrap(Editor *editor, Entry container) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) members = with_sibling_annotations(editor);
    const size_t topmost = INDEX_AT(members, members->len - 1),
                 at = scene_subtree_end(scene, topmost);
    if (!fits_under(scene, members, scene_depth(scene, topmost))) {
        editor_notify(editor, "Groups cannot nest more than %d deep", SCENE_MAX_DEPTH);
        entry_finish(&container);
        return;
    }
    container.node.parent = scene_node(scene, topmost)->parent;
    scene_insert_one(scene, at, container);
    scene_relocate(scene, members, container.node.id, at + 1);
    if (scene_is_zone(scene, scene_find(scene, container.node.id))) {
        scene_resolve(scene);
        sink_frame(scene, scene_find(scene, container.node.id));
        check_arrows(scene, scene_find(scene, container.node.id));
    }
    remove_empty_groups(scene);
    selection_set_one(editor, container.node.id);
}

void arrange_group(Editor *editor) {
    arrange_wrap(editor, (Entry){node_new(id_new(), (Rect){0}), object_new(&group_type)});
}

Indexes *children_of(const Scene *scene, Id parent) {
    Indexes *children = indexes_new();
    const size_t end = end_of_children(scene, parent);
    for (size_t i = parent ? scene_find(scene, parent) + 1 : 0; i < end;
         i = scene_subtree_end(scene, i))
        g_array_append_val(children, i);
    return children;
}

bool can_ungroup_object(const Scene *scene, size_t index) {
    const bool is_plain_stack = type_can_flow(object_type(scene_object(scene, index))) &&
                                !scene_has_flag(scene, index, IS_SCREEN | IS_MASTER | IS_INSTANCE);
    return !scene_node(scene, index)->origin &&
           (scene_has_flag(scene, index, WRAPS_CHILDREN) || is_plain_stack ||
            (scene_is_zone(scene, index) && !scene_is_lane(scene, index)));
}

void arrange_ungroup(Editor *editor) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) roots = selection_roots(editor);
    g_autoptr(GArray) selected = ids_of(scene, roots);
    GArray *freed = ids_new();
    for (guint i = 0; i < selected->len; i++) {
        const Id id = g_array_index(selected, Id, i);
        const size_t index = scene_find(scene, id);
        if (!can_ungroup_object(scene, index)) {
            g_array_append_val(freed, id);
            continue;
        }
        g_autoptr(Indexes) members = children_of(scene, id);
        g_autoptr(GArray) member_ids = ids_of(scene, members);
        g_array_append_vals(freed, member_ids->data, member_ids->len);
        scene_relocate(scene, members, scene_node(scene, index)->parent, index);
        g_autoptr(Indexes) emptied =
            g_array_append_vals(indexes_new(), &(size_t){scene_find(scene, id)}, 1);
        if (!scene_has_flag(scene, INDEX_AT(emptied, 0), WRAPS_CHILDREN))
            remove_objects(scene, emptied);
    }
    remove_empty_groups(scene);
    selection_take(editor, freed);
}

/* Where the moved siblings go: before this index. */
static size_t restack_place(const Scene *scene, const Indexes *moved, Id parent, Restack how) {
    g_autoptr(Indexes) siblings = children_of(scene, parent);
    const size_t end = end_of_children(scene, parent);
    if (how == TO_BACK || how == TO_FRONT)
        return how == TO_BACK ? INDEX_AT(siblings, 0) : end;
    if (how == FORWARD) {
        const size_t next = scene_subtree_end(scene, INDEX_AT(moved, moved->len - 1));
        return next < end ? scene_subtree_end(scene, next) : end;
    }
    guint below = 0;
    while (below + 1 < siblings->len && INDEX_AT(siblings, below + 1) < INDEX_AT(moved, 0))
        below++;
    return INDEX_AT(siblings, below);
}

static bool is_already_at(const Scene *scene, const Indexes *roots, size_t place) {
    g_autoptr(Indexes) all = subtrees_of(scene, roots);
    const size_t first = INDEX_AT(all, 0), end = INDEX_AT(all, all->len - 1) + 1;
    return end - first == all->len && place >= first && place <= end;
}

void arrange_restack(Editor *editor, Restack how) {
    Scene *scene = editor->scene;
    g_autoptr(GHashTable) parents_done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < editor->selection->len; i++) {
        const Id parent =
            scene_node(scene, scene_find(scene, g_array_index(editor->selection, Id, i)))->parent;
        if (!g_hash_table_add(parents_done, GUINT_TO_POINTER(parent)))
            continue;
        g_autoptr(Indexes) moved = with_sibling_annotations(editor);
        guint kept = 0;
        for (guint r = 0; r < moved->len; r++)
            if (scene_node(scene, INDEX_AT(moved, r))->parent == parent)
                INDEX_AT(moved, kept++) = INDEX_AT(moved, r);
        if (g_array_set_size(moved, kept)->len == 0 || are_any_copies(scene, moved))
            continue;
        const size_t place = restack_place(scene, moved, parent, how);
        if (!is_already_at(scene, moved, place))
            scene_relocate(scene, moved, parent, place);
    }
}
