/* Takes out of a path the stretches that lie well under a cover, so that what is left looks the
 * same and does not tell where they went. A path with no node there tells nothing, and stays whole.
 */
#pragma once

#include "paint/culling/cover_map.h"

/* `stroke` is NULL for a fill or a clip, and `place` maps the path to the drawing. Returns false if
 * the path stays whole. Otherwise `left` is for the caller to finish. */
bool path_trim(const Path *path, const Stroke *stroke, Transform place, CoverMap *map, Path *left);
