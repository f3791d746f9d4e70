/* Rewrites an SVG so that librsvg draws it as a browser does. */
#pragma once

#include "svg/sheet.h"

/* Rewrites the tree in place, and adds what cannot be rewritten to `losses`. Adapting the result
 * again changes nothing. */
void svg_adapt(xmlNode *root, const Sheet *sheet, Losses *losses);

/* Gives a root a size that has about `side` pixels, with the same picture. */
void svg_enlarge(xmlNode *root, double side);
