/* What can be seen of each object, for formats that would otherwise keep what cannot.
 *
 * A glyph or an image's pixel is left out if it is clipped away, wholly transparent, or under
 * opaque objects, whether one or several; so is a shape, once all its ink is. Nothing that is left
 * depends on it. */
#pragma once

#include "scene/progress.h"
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

/* Says that the page ends at `area`. */
void visible_limit(Visible *visible, Rect area);

/* The object's own drawing, as from draw_record, less what cannot be seen. NULL if it is hidden.
 * It is for the caller to unref. */
Picture *visible_picture(const Visible *visible, size_t index);

/* The same for another picture in that object's place, such as one of its other states. */
Picture *visible_part(const Visible *visible, size_t index, const Picture *own);

/* Whether any of `own`, an area in the object's coordinates, can be seen. */
bool visible_within(const Visible *visible, size_t index, Rect own);

/* Paints each object's visible picture in its place. */
void visible_paint(const Visible *visible, DynPainter painter, Progress *progress);
