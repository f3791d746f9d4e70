/* Rectangles and regions of whole pixels. */
#pragma once

#include "paint/geometry.h"

#include <cairo.h>

typedef cairo_rectangle_int_t PixelRect;

/* The whole pixels that `r` touches, within `limit`. Its width is 0 if there are none. */
PixelRect pixel_rect(Rect r, Rect limit);

size_t region_pixels(const cairo_region_t *region);

void clip_to_region(cairo_t *cr, const cairo_region_t *region);

/* The region's top left rectangle. Its width is 0 if the region is empty. */
PixelRect region_first(const cairo_region_t *region);

/* Antialiasing and snapping put ink up to this many pixels outside an object's bounds. */
enum { INK_SPILL = 2 };

/* Adds the pixels that ink within `area` can touch. */
void damage_add(cairo_region_t *damage, Rect area, Rect limit);
