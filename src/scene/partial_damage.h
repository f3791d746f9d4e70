/* A small change to a large object, such as a key in a long text, damages only what it alters. */
#pragma once

#include "scene/scene.h"

typedef struct {
    Id id;
    Transform place;
    Picture *picture;
    GArray *earlier_damage;
} PartialDamage;

/* Between these two the object may be edited or redrawn, but for its opacity and its being shown.
 */
PartialDamage partial_damage_begin(Scene *scene, size_t index);

/* Where the object now draws differently, as Rects in its own coordinates. */
GArray *partial_damage_difference(const PartialDamage *partial, const Scene *scene);

/* Damages only those areas, unless the object has moved or another has changed too. */
void partial_damage_end(PartialDamage *partial, Scene *scene, const GArray *areas);
