/* Replays a picture, and keeps only the shapes, glyphs and pixels that can be seen: those
 * that are within its clips, not too faint, and not under its cover. */
#pragma once

#include "paint/culling/seen_pixels.h"
#include "paint/picture.h"

typedef struct Sieve Sieve;

/* `place` maps what is painted to the drawing. Borrows the cover's data and `pixels`. */
Sieve *sieve_new(Transform place, Cover cover, SeenPixels *pixels);
void sieve_free(Sieve *sieve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sieve, sieve_free)

/* Takes a clip, in the drawing's coordinates, that is not passed on. */
void sieve_add_clip(Sieve *sieve, Path clip);

/* Tells its SeenPixels what the picture's images show. */
void sieve_note(Sieve *sieve, const Picture *picture);

/* What can be seen of the picture, for the caller to unref. */
Picture *sieve_sift(Sieve *sieve, const Picture *picture);

/* Covers what is under the sieve's cover, or outside its clips. It borrows the sieve. */
Cover sieve_cover(const Sieve *sieve);
