/* Cuts paths to a clip, which Excalidraw has no element for. All paths here are flattened. */
#pragma once

#include "paint/path.h"

/* Whether the clip leaves all of the path's nodes. */
bool clip_spares(const Path *clip, const Path *path);

/* The stretches of the lines that are in the clip. */
Path clip_lines(const Path *clip, const Path *lines);

/* The area as one ring of nodes, cut to the clip. The clip's dents cut nothing. */
Path clip_area(const Path *clip, const Path *ring);
