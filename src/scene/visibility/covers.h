/* Which objects must come along with others, since they hide some of their ink. */
#pragma once

#include "scene/scene.h"

/* Adds each object that hides some ink of those listed, within `area`, and what hides some of that.
 * A thin line counts over text and images, but not where it only crosses a shape. */
void scene_add_covers(Scene *scene, Indexes *objects, Rect area);

/* scene_add_covers, an object at a time. The scene and the list are borrowed, and are not to be
 * changed. */
typedef struct CoverSearch CoverSearch;

CoverSearch *cover_search_new(Scene *scene, Indexes *objects, Rect area);
void cover_search_free(CoverSearch *search);

/* Does one object's share of the search. Returns false once the list is complete. */
bool cover_search_step(CoverSearch *search);

/* Whether any object hides some of this one's ink, as scene_add_covers judges it. */
bool scene_is_overlaid(Scene *scene, size_t index);
