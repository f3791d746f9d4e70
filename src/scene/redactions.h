/* A redaction holds for every copy of an image in a scene, so each copy lists the same ones. */
#pragma once

#include "scene/scene.h"

/* These two take an object that has an image (object/pixels.h). `area` is in its pixels. */
void redactions_add(Scene *scene, size_t index, Rect area);
void redactions_clear(Scene *scene, size_t index);

/* Has the objects in the range, which are new, share their redactions with their copies. */
void redactions_share(Scene *scene, size_t first, size_t end);

/* The same for all objects, but only among those whose images have one key. It decodes nothing. */
void redactions_share_by_key(Scene *scene);

/* Gives the copies in `to` the redactions that `from` has. Returns whether that changed any. */
bool redactions_carry(const Scene *from, Scene *to);
