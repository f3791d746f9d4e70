/* Takes out of an SVG all that does not make its picture. */
#pragma once

#include <glib.h>

/* The file may be gzipped. What is left has no comments, metadata, editors' data, script or links
 * out of itself, and neither have the images within it. Cleaning that again changes nothing. */
GBytes *svg_clean(GBytes *file, GError **error);
