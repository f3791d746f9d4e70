/* The one rule for what can be seen, which everything that leaves the program goes by.
 *
 * A glyph or an image's pixel is left out if it is hidden or clipped away, or if less than
 * FAINTEST_SEEN of it gets through its own transparency and all that lies over it. So is a fill or
 * a stroke, once all its ink is. A pen stroke or a many-pointed line also loses the stretches that
 * are well hidden. A thin line hides no glyph and no shape. Nothing that is left depends on what is
 * left out. */
#pragma once

#include "base/progress.h"
#include "paint/culling/seen_pixels.h"
#include "scene/scene.h"

typedef struct Visible Visible;

/* `objects` are those on one page, in paint order; hidden ones may be among them.
 *
 * `switchable` is NULL, or says for each index of the scene whether the reader can hide or reveal
 * that object. Such an object, with its descendants, is kept though hidden, and covers nothing
 * outside itself. The scene must not change meanwhile. */
Visible *visible_new(const Scene *scene, const Indexes *objects, const bool *switchable,
                     Progress *progress);
void visible_free(Visible *visible);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Visible, visible_free)

/* Says, for each index of the scene, whether the reader can scroll that frame, which must be
 * switchable. It then cuts nothing off below, and nothing outside it covers what is in it. The
 * array is borrowed. */
void visible_let_scroll(Visible *visible, const bool *scrolls);

/* Says that the page ends at `area`. */
void visible_limit(Visible *visible, Rect area);

/* Has this page's images keep the pixels that the file's other pages show, and theirs those that
 * this one does. Call it for every page, after any limit, before asking any page for a picture. */
void visible_share_pixels(const Visible *visible, SeenPixels *pixels);

/* The object's own drawing, as from draw_record, less what cannot be seen. NULL if it is hidden.
 * It is for the caller to unref. */
Picture *visible_picture(const Visible *visible, size_t index);

/* Like visible_picture, for another picture in that object's place, such as one of its other
 * states. */
Picture *visible_part(const Visible *visible, size_t index, const Picture *own);

/* What is left of a line in that object's place, given in the drawing's coordinates. It is for the
 * caller to finish. */
Path visible_line(const Visible *visible, size_t index, const Path *placed, Stroke stroke);

/* Whether any of `own`, an area in the object's coordinates, can be seen. */
bool visible_within(const Visible *visible, size_t index, Rect own);

/* Like visible_within, were the object opaque: a click may reach one that is not. */
bool visible_is_reachable(const Visible *visible, size_t index, Rect own);

/* Whether all of `own` can be seen. */
bool visible_is_clear(const Visible *visible, size_t index, Rect own);

/* Covers each point of the mask at which the object could not be seen, and flushes it. The mask
 * then borrows `visible`. */
void visible_mask(const Visible *visible, size_t index, Mask *mask);

/* Whether the object's points may spell something, so that those which are hidden must go. Those of
 * a shape, a straight line or an attached arrow tell nothing. */
bool is_drawn_freely(const Scene *scene, size_t index);

/* The box around the ink of those objects that are neither hidden nor too faint. */
Rect visible_bounds(Scene *scene, const Indexes *objects);

/* Paints each object's visible picture in its place. */
void visible_paint(const Visible *visible, DynPainter painter, Progress *progress);
