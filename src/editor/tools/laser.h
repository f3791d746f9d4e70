/* The laser pointer's trail. It is no part of the drawing, and fades by itself. */
#pragma once

#include "paint/painter.h"
#include "render/view.h"

/* All zero is no trail. */
typedef struct {
    GArray *spots;
} Laser;

/* Forgets what has faded. */
void laser_fade(Laser *laser, int64_t now);
bool laser_is_lit(const Laser *laser);
void laser_paint(const Laser *laser, const View *view, int64_t now, DynPainter painter);
void laser_finish(Laser *laser);
