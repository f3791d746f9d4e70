/* Sharp renderings of images that have artwork, such as SVGs, cached in square tiles. */
#pragma once

#include "paint/image.h"

enum { ARTWORK_TILE_SIDE = 1024 };

/* An export waits for a tile. The window does not: the tile is made on another thread. */
typedef enum { PATIENCE_FULL, PATIENCE_NONE } Patience;

/* The `part` of the image, were all of it `whole` pixels large. NULL if that is not ready, or
 * cannot be made. Any thread may ask. */
Image *artwork_tile_get(Image *image, Size whole, Rect part, Patience patience);

/* The largest tile at hand that holds all of the image, or else the image itself. */
Image *artwork_stand_in(Image *image);

/* How often this thread has asked for a tile that was not ready. */
unsigned artwork_tiles_missed(void);

/* A count that changes when a tile is finished, so that it is worth asking again. */
unsigned artwork_tiles_done(void);
