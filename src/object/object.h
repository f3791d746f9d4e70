/* What can be done with an object of any type, through its descriptor and property table. */
#pragma once

#include "object/draw.h"

const ObjectType *object_type(DynDraw object);

/* A new object with its initial values, as a file with no keys gives it. */
BoxDraw object_new(const ObjectType *type);

/* A new object as the user gets it from a tool: its type's `furnish` has run. */
BoxDraw object_new_furnished(const ObjectType *type);

BoxDraw object_clone(DynDraw object);
bool object_equal(DynDraw a, DynDraw b);

/* The property with that name; NULL if the object's type has none. */
const Property *object_property(DynDraw object, const char *name);

/* Get and set a property by name, as property_get and property_set do. The property must exist. */
Value object_get(DynDraw object, const char *name);
void object_set(DynDraw object, const char *name, Value value);

/* The object's property of the kind PROPERTY_POINTS, if it has one. Such an object's box is saved
 * as the places of those points. */
const Property *object_points_property(DynDraw object);

/* Its property for PURPOSE_VIA, if it has one. */
const Property *object_via_property(DynDraw object);

/* Sets one of the object's lists of points. All of them are fractions of one box, so this fits
 * `box` round them all. It was turned by `angle`, and ends upright; the other list stays put. */
void object_place_points(DynDraw object, const Property *property, const Point *at, size_t count,
                         Rect *box, double angle);

bool object_shows_image(DynDraw object);

/* Whether the object is a frame or an image: an annotation on it points at a spot, not at all of
 * it. */
bool object_is_backdrop(DynDraw object);

/* Whether the object has a flag with that purpose, and it is set. */
bool object_flag_for(DynDraw object, PropertyPurpose purpose);
