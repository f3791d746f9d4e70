/* Answers many questions about one cover, from tiles that it paints as they are needed. They are
 * fixed in the drawing, so no answer depends on what else was asked. */
#pragma once

#include "paint/culling/uncovered.h"

typedef struct CoverMap CoverMap;

/* Borrows the cover's data. */
CoverMap *cover_map_new(Cover cover);
void cover_map_free(CoverMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoverMap, cover_map_free)

/* Whether every point of the area is covered. Its time grows with the area. */
bool cover_map_hides(CoverMap *map, Rect area);

typedef enum { COVERED_NOWHERE, COVERED_PERHAPS, COVERED_WHOLLY } Coverage;

/* What can be said at once of an area of any size. */
Coverage cover_map_glance(const CoverMap *map, Rect area);

/* Whether all within `margin` of the filled path is covered. It may say no for a vast one. */
bool cover_map_hides_fill(CoverMap *map, const Path *path, double margin);
