/* In Play, a click on nothing lights up for a moment what can be clicked. */
#pragma once

#include "render/view.h"
#include "scene/scene.h"

/* All zero is unlit. */
typedef struct {
    GArray *boxes; /* of Rect, in the document */
    int64_t lit_at;
} Hotspots;

void hotspots_flash(Hotspots *hotspots, const Scene *scene, const View *view, int64_t now);
void hotspots_fade(Hotspots *hotspots, int64_t now);
void hotspots_paint(const Hotspots *hotspots, const View *view, int64_t now, DynPainter painter);
void hotspots_finish(Hotspots *hotspots);
