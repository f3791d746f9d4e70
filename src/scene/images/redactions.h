/* A redaction holds for every copy of an image in a scene (scene/images/copies.h), so each copy
 * lists those that fall on it. */
#pragma once

#include "scene/scene.h"

/* Add or clear the redactions of an object that has an image. `area` is in its pixels. */
void redactions_add(Scene *scene, size_t index, Rect area);
void redactions_clear(Scene *scene, size_t index);

/* Has the objects in the range, which are new, share their redactions with their copies. */
void redactions_share(Scene *scene, size_t first, size_t end);

/* Shares redactions among the copies in a scene that has just been read. Only copies of one size
 * share, since a drawing may well hold an image beside a redacted part of it. */
void redactions_pool(Scene *scene);

/* Like redactions_pool, but only among images that have one key. It decodes nothing. */
void redactions_pool_by_key(Scene *scene);

/* Gives the copies in `to` the redactions that `from` has. Returns whether that changed any. */
bool redactions_carry(const Scene *from, Scene *to);
