/* A row of figures for each vtable that a scene's objects point to. */
#pragma once

#include "inspect/tracer.h"
#include "scene/scene.h"

typedef enum {
    CENSUS_NAME,
    CENSUS_COUNT,
    CENSUS_SIZE,
    CENSUS_ALIGN,
    CENSUS_BYTES, /* count times size: not what the objects own */
    CENSUS_CALLS,
    CENSUS_DRAW_TIME, /* nanoseconds in the draw slot */
    CENSUS_COLUMNS,
} CensusColumn;

typedef struct {
    const DrawVTable *vtable;
    size_t figures[CENSUS_COLUMNS]; /* the name has none */
} CensusRow;

/* All zero is a census that has not been taken. */
typedef struct {
    GArray *rows; /* of CensusRow */
    size_t objects;
    uint32_t generation, version;
    size_t scans; /* how often the scene was gone through */
} Census;

/* Rescans the scene only if its set of objects may have changed. `generation` tells one scene from
 * the next. While `is_mid_edit`, as in a drag, only a change in their number counts. */
void census_update(Census *census, const Scene *scene, uint32_t generation, bool is_mid_edit,
                   const Tracer *tracer);

/* Sorts the rows by a column, and ties by name. */
void census_sort(Census *census, CensusColumn column, bool descends);

void census_finish(Census *census);
