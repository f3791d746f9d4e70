/* Where a path goes, found with no memory allocated, since a crowded drawing asks very often. */
#pragma once

#include "paint/path.h"

/* Whether the line meets the area or, if `is_filled`, goes around it. It may also say yes for a
 * curve that only comes near. */
bool path_reaches(const Path *path, bool is_filled, Rect area);

/* Visits boxes that together hold the transformed line, closed if `is_filled`. The shorter
 * side of each is `height` at most. */
void path_visit_pieces(const Path *path, bool is_filled, Transform transform, double height,
                       void (*visit)(void *data, Rect piece), void *data);

/* A point of the line, from its start (0) to its end (1). Each segment gets an equal share. */
Point path_sample(const Path *path, double fraction);
