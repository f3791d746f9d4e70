/* The registered types, by name. */
#pragma once

#include "object/object.h"

size_t catalog_count(void);
const ObjectType *catalog_at(size_t position);

/* NULL if no type has that name. */
const ObjectType *catalog_find(const char *name);

/* Adds a type, unless it is unsound. Returns NULL, or why not, for the caller to free. */
char *catalog_register(const ObjectType *type);

/* Takes some types out and adds others, or else changes nothing and says why. Each list ends with
 * a NULL, or is NULL. */
char *catalog_replace(const ObjectType *const *old, const ObjectType *const *fresh);
