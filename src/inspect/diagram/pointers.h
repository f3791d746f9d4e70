/* The facts that an object's pointer diagram shows. None comes from the object's data, so none is
 * a secret. */
#pragma once

#include "scene/scene.h"

/* One element of the scene's vector. */
typedef struct {
    size_t index;
    uintptr_t data; /* never followed */
    const AnyVTable *vtable;
} Cell;

Cell cell_of(size_t index, DynDraw object);

enum { NEIGHBOURS_SHOWN = 2, SHARERS_SHOWN = 2 };

typedef struct {
    Cell own;
    /* In order: the object's own cell, its neighbours, and the nearest that share its vtable. */
    Cell cells[1 + NEIGHBOURS_SHOWN + SHARERS_SHOWN];
    size_t cell_count;
    size_t sharers;     /* of its vtable, with itself */
    const Trait *trait; /* that it is viewed as */
    Cell before;        /* what its cell held before the last change; all zero if that is unknown */
    bool is_plays_clone;
} Pointers;

/* If `trait` is NULL, or the object's type lacks it, the object is viewed as Draw. */
Pointers pointers_of(const Scene *scene, size_t index, const Trait *trait, bool is_playing,
                     Cell before);

bool pointers_equal(const Pointers *a, const Pointers *b);

/* The object's vtable for the trait that it is viewed as. */
const AnyVTable *pointers_table(const Pointers *pointers);
