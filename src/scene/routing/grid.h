/* A spatial hash: finds which of some numbered items are in an area. It wraps round, so its size
 * goes by the number of items, however far apart they are. */
#pragma once

#include "scene/routing/axes.h"

typedef struct Grid Grid;

/* Items are numbered from 0 in the order of adding. A cell keeps only its first `cell_limit`, so
 * that a search of a heap of thousands is quick, if incomplete. */
Grid *grid_new(size_t expected, unsigned cell_limit);
void grid_free(Grid *grid);
void grid_clear(Grid *grid);

void grid_add(Grid *grid, Bounds bounds);

/* Adds an item that need only be found near its edges. */
void grid_add_outline(Grid *grid, Bounds bounds);

/* Borrowed until the grid is next used. */
typedef struct {
    const unsigned *items;
    size_t count;
} Found;

/* Adds the number of entries that it looked at to `work`. */
Found grid_find(Grid *grid, Bounds area, size_t *work);
