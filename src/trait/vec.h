/* Vec<Box<dyn Trait>>: a growing array of fat pointers that owns the objects they point to. */
#pragma once

#include "trait/dyn.h"

/* All zero is an empty vector. */
typedef struct {
    BoxAny *items;
    size_t length;
    size_t capacity;
} Vec;

/* Appends `box`, and takes ownership of it. */
void vec_push(Vec *vec, BoxAny box);

/* Grows with empty boxes, or shrinks by dropping the last ones. */
void vec_resize(Vec *vec, size_t length);

/* Gives back the memory past the last element. */
void vec_shrink_to_fit(Vec *vec);

/* Drops every box and frees the array. */
void vec_finish(Vec *vec);
