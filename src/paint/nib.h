/* The trail of a pen, which thins with speed and tapers at its ends. */
#pragma once

#include "paint/path.h"

/* The trail's bounds are within this many widths of those of its points. */
#define NIB_REACH 2

/* An area to fill. The points were sampled at a steady rate, so their spacing is the speed. One
 * point gives a dot. */
Path nib_trail(const Point *points, size_t count, double width);
