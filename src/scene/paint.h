/* Paint traversal: puts an object's drawing in its place, under its ancestors' clips and opacity.
 */
#pragma once

#include "scene/scene.h"

/* The object's own opacity, times that of each ancestor. */
double scene_opacity(const Scene *scene, size_t index);

/* Whether `own`, the object's recorded drawing, needs only scene_transform. */
bool scene_paints_plainly(const Scene *scene, size_t index, const Picture *own);

void scene_paint_object(const Scene *scene, size_t index, const Picture *own, DynPainter painter);

/* Paints all that is shown in the area, with nothing cached. */
void scene_paint(Scene *scene, Rect area, DynPainter painter);
