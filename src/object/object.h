/* What can be done with an object of any type, through its descriptor and property table. */
#pragma once

#include "object/draw.h"

const ObjectType *object_type(DynDraw object);

/* With its initial values, as a file with no keys gives it. */
BoxDraw object_new(const ObjectType *type);

/* As the user gets it from a tool. */
BoxDraw object_new_furnished(const ObjectType *type);

BoxDraw object_clone(DynDraw object);
bool object_equal(DynDraw a, DynDraw b);

/* NULL if the object's type has none of that name. */
const Property *object_property(DynDraw object, const char *name);

/* The property must exist. */
Value object_get(DynDraw object, const char *name);
void object_set(DynDraw object, const char *name, Value value);

/* Its property of the kind PROPERTY_POINTS, if it has one. Such an object's box is saved as the
 * places of those points. */
const Property *object_points_property(DynDraw object);

bool object_shows_image(DynDraw object);

/* A frame or an image: marks are made on it, and are not about all of it. */
bool object_is_backdrop(DynDraw object);
