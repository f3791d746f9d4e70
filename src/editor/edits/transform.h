/* Changes to the place, size and direction of objects. Each runs within an open edit. */
#pragma once

#include "editor/editor.h"

void transform_move(Scene *scene, const Indexes *objects, Point by);

/* Maps the objects' boxes from one rectangle to the other. Text rewraps. */
void transform_stretch(Scene *scene, const Indexes *objects, Rect from, Rect to);

/* Like transform_stretch, between rectangles of one shape, but free text grows too. */
void transform_magnify(Scene *scene, const Indexes *objects, Rect from, Rect to);

void transform_rotate(Scene *scene, const Indexes *objects, Point center, double degrees);
void transform_flip(Scene *scene, const Indexes *objects, Point center, bool left_to_right);

/* What resizing the selection resizes: a frame on its own leaves its children as they are. */
Indexes *selection_resized(const Editor *editor);

/* Whether the object decides its own height, as free text does. */
bool is_free_text(const Scene *scene, size_t index);
