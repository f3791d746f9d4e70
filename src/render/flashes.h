/* Lights up what was repainted, and lets it fade. */
#pragma once

#include "render/tiles.h"

enum { MAX_FLASHES = 48, FLASH_MS = 400 };

#define FLASH_DRAWN ((Color)0xf43f5eff) /* drawn afresh, into a tile */
/* Put together in the window, from tiles and decorations. */
#define FLASH_COPIED ((Color)0x12b886ff)

typedef struct {
    PixelRect area; /* of the window */
    Color color;
    int64_t lit_at;
} Flash;

/* All zero: none is lit. */
typedef struct {
    Flash lit[MAX_FLASHES]; /* oldest first */
    size_t count;
} Flashes;

void flashes_add(Flashes *flashes, const cairo_region_t *region, Color color, int64_t now);

/* Forgets the flashes that have faded, and records the rest in screen coordinates. */
Picture *flashes_record(Flashes *flashes, const View *screen, int64_t now);
