/* A Painter that passes on to another only the glyphs and pixels that can be seen: those that are
 * within its clips, and not under its cover. */
#pragma once

#include "paint/uncovered.h"

typedef struct Sieve Sieve;

/* `place` maps what is painted to the drawing. Borrows `inner` and the cover's data. */
Sieve *sieve_new(DynPainter inner, Transform place, Cover cover);
void sieve_free(Sieve *sieve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sieve, sieve_free)

/* Takes a clip, in the drawing's coordinates, that the inner painter is not told of. */
void sieve_add_clip(Sieve *sieve, Path clip);

/* Borrows the sieve. */
DynPainter sieve_painter(Sieve *sieve);

/* Whether anything that is painted in the area now could be seen. */
bool sieve_passes(const Sieve *sieve, Rect area);
