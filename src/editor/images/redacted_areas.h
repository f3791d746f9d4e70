/* Which pixels a redaction takes: those that its box touches, in each image that is seen there.
 *
 * Only another image or a frame's edge spares a pixel. Someone who redacts over a shape means what
 * lies under it. */
#pragma once

#include "scene/scene.h"

typedef struct {
    size_t index;
    Rect pixels;
} RedactedArea;

#define REDACTED_AREA_AT(areas, i) (&g_array_index(areas, RedactedArea, i))

/* What a box in the document would redact, as an array of RedactedArea for the caller to free. */
GArray *redacted_areas(Scene *scene, Rect box);

/* Redacts the box's redacted_areas, and also all under the box of an image that looks like one that
 * is seen there. Returns whether another picture, of which nothing is seen there, has been left
 * under the box. */
bool redact_under(Scene *scene, Rect box);
