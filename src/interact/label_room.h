/* A shape grows downward until its label fits, and its connectors follow.
 * A label that scrolls or does not wrap is left alone, and so is an object that sizes itself. */
#pragma once

#include "scene/scene.h"

/* For after a change to the labels or their fonts. Any objects may be given, and none shrinks.
 * Connectors follow a resized text too. */
void labels_make_room(Scene *scene, const Indexes *indexes);

/* The same for one, but it starts again from `least`, a box that the object had earlier. */
void label_make_room_from(Scene *scene, size_t index, Rect least);

/* Whether nothing is left to see of the object, as of a text that was emptied. */
bool label_leaves_no_ink(const Scene *scene, size_t index);
