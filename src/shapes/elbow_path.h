/* The line of an elbow: round at its corners, and with a hop wherever it crosses another. */
#pragma once

#include "paint/path.h"

typedef struct {
    double straight[2]; /* how much of its first and last legs the heads need */
    const char *hops;   /* their distances along its legs, in order, with spaces between */
    double hop_radius;
} ElbowStyle;

Path elbow_path(const Point *points, size_t count, ElbowStyle style);
