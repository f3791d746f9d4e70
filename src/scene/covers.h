/* Which objects hide the ink of which. */
#pragma once

#include "paint/sheets.h"
#include "paint/uncovered.h"
#include "scene/scene.h"

/* Whether the cover lies on all the ink that `own`, the object's drawing, has within `area`. */
bool ink_is_covered(const Scene *scene, size_t index, const Picture *own, Rect area, Cover cover);

/* Adds each object that hides some ink of those listed, within `area`. */
void scene_add_covers(Scene *scene, Indexes *objects, Rect area);

/* The same, an object at a time. The scene and the list are borrowed, and are not to be changed. */
typedef struct CoverSearch CoverSearch;

CoverSearch *cover_search_new(Scene *scene, Indexes *objects, Rect area, Patience patience);
void cover_search_free(CoverSearch *search);

/* Returns false once the list is complete. */
bool cover_search_step(CoverSearch *search);
