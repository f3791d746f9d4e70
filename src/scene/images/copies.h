/* Whether two objects show one picture. Saving burns redactions in, leaves cropped pixels out and
 * gives what is left another key, so it takes their pixels to tell. Each object has an image. */
#pragma once

#include "object/pixels.h"

/* Whether the two show copies of one image. It decodes only images whose sizes and origins allow
 * it. */
bool objects_show_copies(DynDraw a, DynDraw b);

/* Whether, if they are copies, they have the same part of the picture. It decodes nothing. */
bool images_coincide(DynDraw a, DynDraw b);

/* The object's redactions that do not touch its copy. For the caller to unref. */
const Rects *redactions_beside(DynDraw object, DynDraw copy);

/* Redactions that are in the pixels of `from`, as they lie on its copy. For the caller to unref. */
const Rects *redactions_on_copy(const Rects *redactions, DynDraw from, DynDraw to);

/* A list of redactions can be cleared once they are burnt in. This gives the area of `after` around
 * the black that it has gained and does not list; nowhere if it is another picture. */
Rect unlisted_burns(DynDraw before, DynDraw after);
