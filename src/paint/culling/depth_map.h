/* For each point of a pile of numbered layers, the lowest layer that shows there.
 *
 * Asking what lies over each layer in turn would paint the pile once for each. This paints it once,
 * from the top down, a tile at a time and only where it is asked about. */
#pragma once

#include "paint/culling/mask.h"

/* A closure over the layers. Those with higher numbers are on top. */
typedef struct {
    void *data;
    /* An array of size_t, in rising order: those that may have ink in the area. */
    GArray *(*within)(void *data, Rect area);
    /* The box around a layer's ink in the area; nowhere if it turns out to have none. */
    Rect (*bounds)(void *data, size_t number, Rect area);
    void (*paint)(void *data, size_t number, Mask *mask);
} Pile;

typedef struct DepthMap DepthMap;

/* A map with `density` points to a unit. `fading` is as a Mask's. */
DepthMap *depth_map_new(Pile pile, double density, double fading);
void depth_map_free(DepthMap *map);

/* Covers the points at which the layer of that number cannot be seen. It borrows the map. */
Probe depth_map_probe(DepthMap *map, size_t number);
