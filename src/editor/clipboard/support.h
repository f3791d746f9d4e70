/* What copied objects rely on without showing it: the masters of their instances, and the variables
 * that they name. These travel with them, the masters hidden, and a paste adds those that it lacks.
 */
#pragma once

#include "formats/drawing.h"

/* A drawing of clones of the subtrees, and of their support. */
Drawing *drawing_with_support(Scene *scene, const Indexes *subtrees);

/* The same for a new instance of the master. */
Drawing *drawing_of_instance(Scene *scene, size_t master);

/* The objects of such a drawing that are not support. */
Indexes *without_support(const Scene *scene);

/* Adds to `scene` the support in `source` that it lacks, and returns clones of the subtrees with
 * ids of their own, led to that support. A master that `scene` has already comes as an instance of
 * it. */
GArray *entries_to_paste(Scene *scene, const Scene *source, const Indexes *subtrees);

/* The scene's own version of another drawing's master, or SCENE_NONE. */
size_t master_like(const Scene *scene, const Node *master);
