/* What must hold of a type's tables before it is safe to make an object of it. */
#pragma once

#include "object/draw.h"

/* Reads the tables, and calls nothing in them. Returns NULL, or the first fault in words for the
 * caller to free. */
char *object_type_find_fault(const ObjectType *type);

/* Whether every object in a file may have the key, whatever its type. */
bool key_is_common(const char *key);
