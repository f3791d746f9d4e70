/* What the window shows during a blocking task: a title, a bar and a button. The blocking task may
 * be using the scene, symbols and the app's fonts, so this is painted without any of them. */
#pragma once

#include "editor/blocking_task.h"
#include "paint/color.h"

#include <cairo.h>

/* Dims all of the window, as under a dialog. A window that shows nothing yet gets a ground. */
void wait_card_dim(cairo_surface_t *window, const Theme *theme, bool is_blank);

/* Paints the card over the last one, so it can be called for each frame. */
void wait_card_paint(cairo_surface_t *window, double scale, const Theme *theme, TaskStatus status);

/* Where Cancel is, in logical pixels. */
Rect wait_card_button(cairo_surface_t *window, double scale);
