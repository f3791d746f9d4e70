/* What the window shows during a chore: a title, and a bar that sweeps to and fro. The chore may
 * be using the scene, symbols and the app's fonts, so this is painted without any of them. */
#pragma once

#include "paint/color.h"

#include <cairo.h>

/* Dims all of the window, as under a dialog. A window that shows nothing yet gets a ground. */
void wait_card_dim(cairo_surface_t *window, const Theme *theme, bool is_blank);

/* Covers the last card, so it can be called for each frame. */
void wait_card_paint(cairo_surface_t *window, double scale, const Theme *theme, const char *title,
                     double seconds, bool can_stop);
