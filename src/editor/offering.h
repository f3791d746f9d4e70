/* What the editor puts on the clipboard. */
#pragma once

#include "formats/drawing.h"
#include "interact/clipboard.h"

/* Takes the drawing. Its forms are the native format, also as text, and a PNG. None of them holds
 * pixels that are cropped or redacted. */
BoxOffer offer_of_drawing(Drawing *drawing);

/* That drawing, as it was given; NULL for any other offer. */
Drawing *offered_drawing(DynOffer offer);

/* Of those subtrees, or with NULL of everything. A screenshot with marks keeps its own pixels. */
GBytes *png_to_paste(Drawing *drawing, const Indexes *only, GError **error);
