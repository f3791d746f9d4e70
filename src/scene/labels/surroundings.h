/* What lies around a connector's label, and how bad it is to cover it. Private to scene/. */
#pragma once

#include "scene/scene.h"

typedef struct Surroundings Surroundings;

/* The labels of `unplaced`, a set which is borrowed, count for nothing until their turn is over. */
Surroundings *surroundings_new(Scene *scene, const Indexes *unplaced);
void surroundings_free(Surroundings *around);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Surroundings, surroundings_free)

/* Finds what is in `area` for the label of the connector, which is one of `unplaced`; they take
 * their turns in order. Returns false if the area is too crowded to be worth the time. */
bool surroundings_gather(Surroundings *around, size_t connector, Rect area);

/* Of a label at `box`, within the gathered area: 0 if it covers nothing, about 1 for each line, and
 * several times that for a box or another label. */
double surroundings_cost(const Surroundings *around, Rect box);

/* Where one of the object's labels is, in the document; nowhere if it is empty. */
Rect scene_label_box(const Scene *scene, size_t index, int part);
