/* The step of scene_resolve that wraps and places connectors' labels. Private to scene/. */
#pragma once

#include "scene/scene.h"

/* Wraps the labels of the connectors, a set, and finds each a clear place along its line. One that
 * the user slid is only wrapped. The result does not depend on where they were. */
void labels_place(Scene *scene, const Indexes *connectors);

/* Whether labels_place has anything to do for the object. */
bool label_is_placeable(const Scene *scene, size_t index);

/* Appends the connectors whose labels were placed, and now lie on the object. */
void labels_list_under(Scene *scene, size_t index, Indexes *connectors);
