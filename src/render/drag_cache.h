/* While the same few objects change again and again, as in a drag, all that lies under them and all
 * that lies over them stays still. A crowded tile keeps those two as images, so that each step
 * paints only the few. */
#pragma once

#include "render/patches.h"

/* One tile's cached images. All zero: they have not been made yet. */
typedef struct {
    bool are_made;
    Picture *under, *over; /* in the document; NULL where there is nothing */
    bool are_drafts;
} DragCache;

typedef struct {
    Scene *scene;
    PictureCache *pictures;
    double scale;
    int side; /* of a tile */
    IndexRange live;
    bool is_dark;
} DragCacheContext;

/* Replaces what the collected patches hold outside the live range with cached images, where that
 * pays. `cache` has the DragCache of each patch's tile, which is filled if need be. */
void drag_cache_substitute(DragCache *const *cache, Patch *patches, size_t count,
                           const DragCacheContext *context);

void drag_cache_finish(DragCache *cache);
