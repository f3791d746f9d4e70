/* Stands for an object whose type this program lacks, so that it is seen, moved and saved back. */
#pragma once

#include "object/draw.h"

extern const ObjectType placeholder_type;

BoxDraw placeholder_new(const char *missing_type);
bool object_is_placeholder(DynDraw object);

/* The name that the object is saved under: for a placeholder, that of the type it stands for. */
const char *object_saved_type(DynDraw object);
