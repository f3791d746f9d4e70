/* A scene's pixels, cached in tiles that are fixed to the document. Panning only copies them, and
 * a change repaints only the pixels that it touched. Those of the last zoom level are kept, so
 * going back to it is a copy too. */
#pragma once

#include "render/patches.h"
#include "render/view.h"

typedef struct Tiles Tiles;

/* The scene is borrowed. `background` is opaque, or none for a layer over another. */
Tiles *tiles_new(Scene *scene, Color background);
void tiles_free(Tiles *tiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tiles, tiles_free)

void tiles_set_backdrop(Tiles *tiles, Backdrop backdrop);

/* How long an update goes on. One that stops early leaves old pixels, or a scaled preview. */
typedef enum {
    PACE_COMPLETE,
    PACE_RESPONSIVE, /* a few milliseconds */
    PACE_ONE_PATCH,  /* one patch, as PACE_RESPONSIVE gives on the slowest machine */
} Pace;

/* Paints what the view shows and the tiles lack. Adds the window pixels that changed to `damage`.
 */
void tiles_update(Tiles *tiles, const View *view, Pace pace, cairo_region_t *damage);

/* Whether the last update painted all that it had to. */
bool tiles_are_settled(const Tiles *tiles);

/* Copies the tiles to the window, within the clip of `cr`. */
void tiles_show(const Tiles *tiles, cairo_t *cr);

/* How many pixels the last update painted. */
size_t tiles_painted_pixels(const Tiles *tiles);

/* Adds the window pixels that the last update painted. */
void tiles_add_painted(const Tiles *tiles, cairo_region_t *region);

typedef enum {
    TILE_BLANK,  /* it is all background, so it has no pixels */
    TILE_REUSED, /* the last update left its pixels alone */
    TILE_DRAWN,
} TileState;

typedef struct {
    Rect area; /* in the window's pixels */
    TileState state;
} TileFact;

typedef struct {
    GArray *tiles;   /* of TileFact, for the caller to free */
    size_t bytes;    /* of their pixels, of the last level's, and of the spare surfaces */
    size_t pictures; /* objects whose drawing is recorded */
    size_t painted_pixels;
} TileUse;

TileUse tiles_use(const Tiles *tiles);

/* Whether an update will soon have an SVG to show more sharply. */
bool tiles_have_drafts(const Tiles *tiles);
