/* The scene as the rows of a list: topmost first, with children under their parent.
 *
 * No list is kept, so none can go stale or grow with the drawing. Read from the bottom, the rows
 * are the scene in postorder, and as a subtree is a range, a row's object can be worked out from a
 * few searches. */
#pragma once

#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    GArray *gaps; /* the runs of rows that folding hides */
    size_t count; /* of the rows that are left */
} LayerTree;

/* `folded` is a set of Id. The tree holds until the scene's order changes. */
LayerTree layer_tree_of(const Scene *scene, GHashTable *folded);
void layer_tree_finish(LayerTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LayerTree, layer_tree_finish)

size_t layer_tree_index_at(const LayerTree *tree, size_t row);

/* The object's row or, if it is folded away, the row that hides it. */
size_t layer_tree_row_of(const LayerTree *tree, size_t index);

/* How many ancestors the object has. */
size_t layer_tree_depth(const Scene *scene, size_t index);

/* As scene_subtree_end, in logarithmic time. */
size_t layer_tree_subtree_end(const Scene *scene, size_t index);

bool layer_tree_has_children(const Scene *scene, size_t index);

/* A place to move objects to, as arrange_relocate takes it, and where to show it. */
typedef struct {
    Id parent;
    size_t before;
    size_t row;     /* the line goes above it */
    size_t depth;   /* and is indented by this */
    bool is_inside; /* there is no line: the row itself is the parent */
} Drop;

/* Where a drag would drop. `y` is in rows and `x` in levels of indentation, which at the end of a
 * parent's children chooses between staying in it and leaving it. */
Drop layer_tree_drop_at(const LayerTree *tree, double x, double y);
