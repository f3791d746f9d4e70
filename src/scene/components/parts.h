/* What the files behind inherit.h share. */
#pragma once

#include "scene/components/inherit.h"

/* An instance takes from its master, a copy from its origin, and a swapped one from both: where it
 * stands from the origin, and the rest from the master. */
typedef struct {
    size_t placing, rest; /* either may be SCENE_NONE */
} Sources;

Sources sources_of(const Scene *scene, size_t index);

/* Whether the property says where an object stands, or which it is, rather than how it looks. */
bool property_is_of_placing(const Property *property);

/* Whether the property is a side or a corner of the box, or the angle. */
bool is_geometry(const Property *property);

/* What the copy would be with no overrides, but for its box and angle. Its pointers are borrowed
 * from the scene, or from `mapped`. */
typedef struct {
    Sources sources;
    Entry mapped; /* the source with its links led to their copies, if it has any */
} Inheritance;

Inheritance inheritance_of(const Scene *scene, size_t index);
void inheritance_finish(Inheritance *inheritance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inheritance, inheritance_finish)

/* Returns whether the property is inherited, and if so gives its value and its binding. */
bool inherited(const Scene *scene, const Inheritance *from, const Property *property, Value *value,
               const char **binding);

/* The object that the copy's place is measured from: its container or, in a group that a stack
 * moves, that group's first member. SCENE_NONE if a stack places it. */
size_t anchor_of(const Scene *scene, size_t index);

/* Sets the copy's box and angle. */
void inherit_geometry(Scene *scene, size_t index, Sources sources);
