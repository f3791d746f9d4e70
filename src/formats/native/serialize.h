/* The parts of a native file, for those who compare drawings as they would be saved. */
#pragma once

#include "formats/native/assets.h"

/* The members of the top object that come before "objects". */
void drawing_put_head(GString *out, const Drawing *drawing);

/* Appends one object as JSON. A node with no id is written without one. */
void drawing_put_object(GString *out, const Node *node, DynDraw object, Assets *stored);

/* A map from key to URI of each asset that is in use. The keys are borrowed from the two
 * arguments. */
GTree *drawing_saved_assets(const Drawing *drawing, Assets *stored);

/* As drawing_serialize, but with all cropped pixels, so each object is written as it is held. */
GBytes *drawing_serialize_untrimmed(const Drawing *drawing);

/* Whether drawing_serialize may drop cropped pixels that drawing_serialize_untrimmed keeps. */
bool scene_is_trimmed_on_saving(const Scene *scene);
