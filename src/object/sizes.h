/* Sizes: the trait of objects that come in standard sizes, which the property panel offers. */
#pragma once

#include "object/draw.h"

typedef struct {
    const char *name;
    Size size;
} NamedSize;

typedef struct {
    AnyVTable any;
    /* The standard sizes, up to one with no name. */
    const NamedSize *(*list)(const void *self);
} SizesVTable;

DECLARE_DYN(Sizes);

extern const Trait sizes_trait;

/* The object's standard sizes, borrowed; NULL if its type lacks the trait. */
const NamedSize *standard_sizes(DynDraw object);
