/* Replays a picture, and keeps only the shapes, glyphs and pixels that can be seen: those
 * that are within its clips, not too faint, and not under its cover. */
#pragma once

#include "paint/culling/seen_pixels.h"
#include "paint/picture.h"

typedef struct CullingPainter CullingPainter;

/* `place` maps what is painted to the drawing. Borrows the cover's data and `pixels`. */
CullingPainter *culling_painter_new(Transform place, Cover cover, SeenPixels *pixels);
void culling_painter_free(CullingPainter *culler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CullingPainter, culling_painter_free)

/* Takes a clip, in the drawing's coordinates, that is not passed on. */
void culling_add_clip(CullingPainter *culler, Path clip);

/* Makes the painter also take out the covered stretches of paths that show in part. */
void culling_trim_paths(CullingPainter *culler);

/* Tells its SeenPixels what the picture's images show. */
void culling_note(CullingPainter *culler, const Picture *picture);

/* What can be seen of the picture, for the caller to unref. */
Picture *culling_replay(CullingPainter *culler, const Picture *picture);

/* Covers what is under the culling painter's cover, or outside its clips. It borrows the culling
 * painter. */
Cover culling_cover(const CullingPainter *culler);
