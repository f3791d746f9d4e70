/* What the editor puts on the clipboard.
 *
 * Another window of ours gets whole objects. Other programs get a PNG or plain text of what can be
 * seen of them where they lie, in their frames and under their covers. */
#pragma once

#include "editor/editor.h"

/* An offer that takes `objects`, which are copies of `subtrees` of the source. */
BoxOffer offer_of_objects(Drawing *objects, Drawing *source, const Indexes *subtrees);

/* An offer of only a PNG: of `subtrees`, or of everything if that is NULL. An annotated screenshot
 * keeps its own pixels. It is made at once, and the offer is all zero if that fails. */
BoxOffer offer_of_picture(Drawing *source, const Indexes *subtrees, GError **error);

/* The drawing that offer_of_objects was given, borrowed; NULL for any other offer. */
Drawing *offered_drawing(DynOffer offer);

/* If the clipboard holds our offer, redacts its images as the editor's now are. */
void offering_follow_redactions(Editor *editor);
