/* Cuts a font down to a web font. */
#pragma once

#include <glib.h>
#include <hb.h>

/* A WOFF file with what it takes to shape those characters. NULL if the font forbids that or cannot
 * be cut, or if HarfBuzz's subsetter is not installed. */
GBytes *woff_subset(hb_face_t *font, const hb_set_t *characters);
