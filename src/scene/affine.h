/* Carrying an object by any affine map, as if it were drawn on something that is so changed. */
#pragma once

#include "scene/scene.h"

typedef enum { LENGTHS_STAY, LENGTHS_SCALE } Lengths; /* of strokes, fonts and corners */

/* Each changes one object's box, within the limits of a drawing. A group has none to change. */
void scene_set_box(Scene *scene, size_t index, Rect box);
void scene_move_object(Scene *scene, size_t index, Point by);

/* Maps one object, without its descendants. Text stays readable in a mirror. A box cannot be
 * sheared, so it becomes the box around its sheared self, and covers at least what it did. */
void scene_map_object(Scene *scene, size_t index, Transform by, Lengths lengths);

/* The map that takes what `from` places to where `to` places it. Differences that saving could
 * cause, over `area` of the document, are ignored: a move stays a plain move. */
Transform motion_between(Transform from, Transform to, Rect area);

bool motion_is_translation(Transform motion);
bool motion_is_none(Transform motion);
