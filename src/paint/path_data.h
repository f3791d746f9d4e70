/* Paths as SVG writes them. */
#pragma once

#include "paint/path.h"

/* Appends what path_parse gives. It fails at bad syntax, or a number beyond a million. */
bool path_read(Path *path, const char *data);

/* Painters fill by the non-zero rule. This turns each contour against the one around it, which
 * gives what the even-odd rule would, unless contours cross. Its time is the product of the numbers
 * of contours and nodes. */
Path path_from_even_odd(const Path *path);
