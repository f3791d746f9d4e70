#include "editor/selection.h"

#include "scene/images/annotations.h"
#include "scene/query.h"
#include "scene/resolve.h"

/* What each frame asks of the selection, kept until it or the scene changes. */
typedef struct SelectionFacts {
    uint32_t version; /* the scene's */
    bool has_bounds, has_lock;
    Rect bounds;
    bool is_locked;
    /* These outlast a change, or an image that is nudged along would gather all that it passed
     * under. They are found again when objects come or go. */
    GArray *annotations;
    size_t object_count;
} SelectionFacts;

static SelectionFacts *facts_of(const Editor *editor) {
    SelectionFacts *facts = editor->selection_facts;
    if (facts->version != scene_version(editor->scene))
        facts->has_bounds = facts->has_lock = false;
    facts->version = scene_version(editor->scene);
    return facts;
}

GArray *ids_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Id));
}

GArray *ids_of(const Scene *scene, const Indexes *indexes) {
    GArray *ids = ids_new();
    for (guint i = 0; i < indexes->len; i++)
        g_array_append_val(ids, scene_node(scene, INDEX_AT(indexes, i))->id);
    return ids;
}

void selection_finish(Editor *editor) {
    g_clear_pointer(&editor->selection, g_array_unref);
    if (editor->selection_facts)
        g_clear_pointer(&editor->selection_facts->annotations, g_array_unref);
    g_clear_pointer(&editor->selection_facts, g_free);
}

void selection_take(Editor *editor, GArray *ids) {
    selection_finish(editor);
    scene_tie_annotations(editor->scene, NULL); /* they were those of the old selection */
    editor->selection = ids;
    editor->selection_facts = g_new0(SelectionFacts, 1);
}

void selection_set_one(Editor *editor, Id id) {
    selection_take(editor, g_array_append_vals(ids_new(), &id, id != 0));
}

static guint position_of(const GArray *ids, Id id) {
    guint position = 0;
    while (position < ids->len && g_array_index(ids, Id, position) != id)
        position++;
    return position;
}

bool selection_has(const Editor *editor, Id id) {
    return position_of(editor->selection, id) < editor->selection->len;
}

void selection_toggle(Editor *editor, Id id) {
    GArray *ids = g_array_copy(editor->selection);
    const guint position = position_of(ids, id);
    selection_take(editor, position < ids->len ? g_array_remove_index(ids, position)
                                               : g_array_append_val(ids, id));
}

size_t selection_first(const Editor *editor) {
    const GArray *ids = editor->selection;
    return ids->len > 0 ? scene_find(editor->scene, g_array_index(ids, Id, 0)) : SCENE_NONE;
}

size_t selection_only(const Editor *editor) {
    return editor->selection->len == 1 ? selection_first(editor) : SCENE_NONE;
}

Indexes *roots_among(const Scene *scene, const GArray *ids) {
    Indexes *roots = indexes_new();
    for (guint i = 0; i < ids->len; i++) {
        const size_t index = scene_find(scene, g_array_index(ids, Id, i));
        if (index != SCENE_NONE)
            g_array_append_val(roots, index);
    }
    indexes_sort(roots);
    guint kept = 0;
    for (size_t i = 0, covered = 0; i < roots->len; i++)
        if (INDEX_AT(roots, i) >= covered) {
            covered = scene_subtree_end(scene, INDEX_AT(roots, i));
            INDEX_AT(roots, kept++) = INDEX_AT(roots, i);
        }
    return g_array_set_size(roots, kept);
}

Indexes *selection_roots(const Editor *editor) {
    return roots_among(editor->scene, editor->selection);
}

Indexes *selection_subtrees(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    return subtrees_of(editor->scene, roots);
}

const GArray *selection_annotations(const Editor *editor) {
    SelectionFacts *facts = facts_of(editor);
    if (facts->object_count != scene_count(editor->scene) && !editor_is_mid_edit(editor))
        g_clear_pointer(&facts->annotations, g_array_unref);
    if (!facts->annotations) {
        g_autoptr(Indexes) selected = selection_subtrees(editor);
        facts->annotations = scene_annotations(editor->scene, selected);
        facts->object_count = scene_count(editor->scene);
    }
    return facts->annotations;
}

Indexes *selection_annotated(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    return roots_with_annotations(editor->scene, roots, selection_annotations(editor));
}

static Rect find_bounds(const Editor *editor) {
    Rect bounds = RECT_NOWHERE;
    for (guint i = 0; i < editor->selection->len; i++) {
        const size_t index = scene_find(editor->scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE)
            bounds = scene_including_footprint(editor->scene, index, bounds);
    }
    return bounds;
}

Rect selection_bounds(const Editor *editor) {
    SelectionFacts *facts = facts_of(editor);
    if (!facts->has_bounds)
        facts->bounds = find_bounds(editor);
    facts->has_bounds = true;
    return facts->bounds;
}

void selection_assume_dragged_to(Editor *editor, Rect bounds) {
    SelectionFacts *facts = facts_of(editor);
    facts->has_bounds = facts->has_lock = true;
    facts->bounds = bounds;
    facts->is_locked = false;
}

bool object_is_locked(const Scene *scene, size_t index) {
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        if (scene_node(scene, index)->locked)
            return true;
    return false;
}

static bool find_lock(const Editor *editor) {
    for (guint i = 0; i < editor->selection->len; i++)
        if (object_is_locked(editor->scene,
                             scene_find(editor->scene, g_array_index(editor->selection, Id, i))))
            return true;
    return false;
}

bool selection_is_locked(const Editor *editor) {
    SelectionFacts *facts = facts_of(editor);
    if (!facts->has_lock)
        facts->is_locked = find_lock(editor);
    facts->has_lock = true;
    return facts->is_locked;
}
