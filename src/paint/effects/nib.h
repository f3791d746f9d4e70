/* The trail of a pen, which thins with speed and tapers at its ends. */
#pragma once

#include "paint/path.h"

/* The trail's bounds are within this many widths of those of its points. */
#define NIB_REACH 2

/* The trail, as an area to fill. The points were sampled at a steady rate, so their spacing is the
 * speed. One point gives a dot. */
Path nib_trail(const Point *points, size_t count, double width);

/* Like nib_trail, for a pen that is as wide at each point as `widths` says, and does not taper. */
Path nib_trail_of_widths(const Point *points, const double *widths, size_t count);

/* The width at each point, from a list of percentages of `width`, for the caller to free. The last
 * one holds for any points that have none. */
double *nib_widths(const char *percentages, size_t count, double width);
