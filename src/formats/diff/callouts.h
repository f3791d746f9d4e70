/* Callouts: the outlines and notes that diff and merge put on a drawing. They are ordinary objects,
 * so every format shows them and the editor can delete them. */
#pragma once

#include "scene/scene.h"

/* A free id: `wanted`, with a number after it if the scene has that id already. */
Id callout_id(const Scene *scene, const char *wanted);

/* Adds the object on top, and returns its index, as the other callouts do. `parent` may be 0. */

size_t callout_add(Scene *scene, Id parent, BoxDraw object, Rect box);

/* A rounded outline, lightly filled. */
size_t callout_outline(Scene *scene, Id parent, Rect box, Color color, Dash dash);

size_t callout_text(Scene *scene, Id parent, Point at, const char *text, Color color);
