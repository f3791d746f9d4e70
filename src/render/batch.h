/* Chooses what to paint next, so that a crowded view is painted in pieces that each take only a few
 * milliseconds. Private to render/. */
#pragma once

#include "render/level.h"

/* Collected patches, each with the tile that it is a part of. */
typedef struct {
    size_t count;
    Patch *patches;
    Tile **tiles;
} Batch;

typedef struct {
    Scene *scene;
    PictureCache *pictures;
    const Level *level;
    Rect shown; /* in the scaled document */
    bool is_panning;
    bool is_all_or_none; /* no part of a crowded view is wanted */
} BatchSource;

/* The next patches to paint. The batch is empty if there are none. */
Batch batch_next(const BatchSource *source);
void batch_finish(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_finish)
