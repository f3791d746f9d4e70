/* Where objects are, in document coordinates. */
#pragma once

#include "scene/scene.h"

/* The object's box at the size it takes, before turning. A group's is that around its members. */
Rect scene_box(const Scene *scene, size_t index);

/* Maps the object's own coordinates to the document. */
Transform scene_transform(const Scene *scene, size_t index);

/* The upright rectangle around the turned box. */
Rect scene_footprint(const Scene *scene, size_t index);

/* `bounds`, grown to hold the footprint. Text that is surely inside them is not measured. */
Rect scene_including_footprint(Scene *scene, size_t index, Rect bounds);

/* The object's outline in the document, for the caller to finish. */
Path scene_outline(const Scene *scene, size_t index);

/* The object's caption, from the object's lower edge on; nowhere if it has none. */
Rect scene_caption_box(const Scene *scene, size_t index);

/* What a connector stops at: the outline, and any caption. */
Path scene_outline_with_caption(const Scene *scene, size_t index);

/* Appends the groups that the object is in, at any depth. That leaves `groups` unsorted. */
void scene_list_groups_above(const Scene *scene, size_t index, Indexes *groups);

/* Whether neither the object nor an ancestor is hidden. */
bool scene_is_shown(const Scene *scene, size_t index);

/* What the object's ancestors let be seen of `own`, an area in the object's coordinates. */
Rect scene_shown_part(const Scene *scene, size_t index, Rect own);

/* Like scene_shown_part, as if nothing were hidden. */
Rect scene_clipped_part(const Scene *scene, size_t index, Rect own);

/* The shown objects that may have ink in the area. */
Indexes *scene_query(Scene *scene, Rect area);

/* Whether scene_query would find more than `count`, in a time that does not grow with how many
 * more. */
bool scene_has_more_than(Scene *scene, Rect area, size_t count);

/* The screens and clipping containers that may have ink in the area, with no look at the rest. */
Indexes *scene_query_frames(Scene *scene, Rect area);

/* Where the object may have ink, as the last query found it. */
Rect scene_extent(const Scene *scene, size_t index);

/* Whether the point is outside a frame that clips the object. */
bool scene_is_clipped_at(const Scene *scene, size_t index, Point point);

bool scene_hits(const Scene *scene, size_t index, Point point, double reach);

/* Whether the point is in the object's turned box, inked or not. */
bool scene_box_contains(const Scene *scene, size_t index, Point point);

/* The topmost shown object that is hit, or SCENE_NONE. */
size_t scene_pick(Scene *scene, Point point, double reach);

/* The object's own drawing, for the caller to unref. */
Picture *scene_record(const Scene *scene, size_t index);

/* Whether the object paints nothing at all, as free text does once it is emptied. */
bool scene_paints_nothing(const Scene *scene, size_t index);

/* Just encloses all the ink that is shown; nowhere if there is none. */
Rect scene_content_bounds(Scene *scene);

/* Like scene_content_bounds, for some of the objects. */
Rect scene_ink_bounds(Scene *scene, const Indexes *objects);

/* scene_ink_bounds_without skips each object for which this test, unless it is NULL, is true. */
typedef bool InkTest(const Scene *scene, size_t index, const Picture *own);
Rect scene_ink_bounds_without(Scene *scene, const Indexes *objects, InkTest *is_left_out);
