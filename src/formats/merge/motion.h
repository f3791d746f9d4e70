/* How a side has moved a carrier: a frame, a group or an image, which other objects go with. */
#pragma once

#include "scene/scene.h"

bool is_carrier(const Scene *scene, size_t index);

/* Maps to the document from the image's original pixels, before any were cropped away and saved. */
Transform original_pixels_to_document(const Node *node, DynDraw image);

/* The part of the original pixels that the object shows. */
Rect shown_pixels(DynDraw image);

/* Whether two versions of an object show one picture, perhaps cut in different ways. It goes by
 * keys and sizes, and decodes nothing. */
bool show_one_picture(DynDraw a, DynDraw b);

/* The map that takes what the carrier holds in `base` to where it belongs in `side`. */
Transform carrier_motion(const Scene *base, const Scene *side, Id id);

/* Like carrier_motion, for a carrier that both sides have moved, once its keys are merged. If they
 * conflict, ours wins. Returns false for a group that has no single motion. */
bool carrier_joint_motion(const Scene *base, const Scene *ours, const Scene *theirs, Id id,
                          Transform *motion);
