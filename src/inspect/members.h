/* The members of a type's struct as the compiler laid them out, listed as properties or not. */
#pragma once

#include "object/draw.h"

typedef struct {
    const char *name; /* such as "fill", or "flip.x" */
    size_t offset, size;
} Member;

/* A GArray of Member, which lasts for good, with those of an inner struct in its place. NULL unless
 * debug information has exactly one struct that best fits the type's size and properties. */
const GArray *members_of(const ObjectType *type);
