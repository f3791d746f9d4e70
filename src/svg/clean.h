/* Takes out of an SVG all that does not make its picture. */
#pragma once

#include "formats/losses.h"

#include <glib.h>

/* Returns a cleaned copy of the file, which may be gzipped. The copy has no comments, metadata,
 * editors' data, script or links out of itself, and neither have the images within it. Cleaning
 * that again changes nothing. It is adapted to librsvg first, and what its picture then lacks is
 * added to `losses`. */
GBytes *svg_clean(GBytes *file, Losses *losses, GError **error);
