#include "scene/routing/grid.h"

#include <stdint.h>

static const double CELL_SIZE = 128;

enum { FEWEST_COLUMNS = 8, MOST_COLUMNS = 128 };

/* An item that covers more cells than this is kept in one extra cell, which every search reads. */
enum { MOST_CELLS = 2 * MOST_COLUMNS };

typedef struct {
    unsigned *items;
    unsigned count;
} Cell;

typedef struct {
    Bounds bounds;
    size_t found_by; /* the last search that met it */
} Item;

struct Grid {
    unsigned columns, cell_limit; /* there are as many rows as columns: a power of two */
    Cell *cells;
    GArray *items;
    GArray *found;
    size_t searches;
};

typedef struct {
    unsigned first, count;
} CellRange;

static Cell *extra_cell(const Grid *grid) {
    return &grid->cells[(size_t)grid->columns * grid->columns];
}

Grid *grid_new(size_t expected, unsigned cell_limit) {
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){FEWEST_COLUMNS, cell_limit, .items = g_array_new(FALSE, FALSE, sizeof(Item)),
                   .found = g_array_new(FALSE, FALSE, sizeof(unsigned))};
    while (grid->columns < MOST_COLUMNS && (size_t)grid->columns * grid->columns < 8 * expected)
        grid->columns *= 2;
    grid->cells = g_new0(Cell, (size_t)grid->columns * grid->columns + 1);
    return grid;
}

void grid_free(Grid *grid) {
    for (Cell *cell = grid->cells; cell <= extra_cell(grid); cell++)
        g_free(cell->items);
    g_free(grid->cells);
    g_array_unref(grid->items);
    g_array_unref(grid->found);
    g_free(grid);
}

void grid_clear(Grid *grid) {
    for (Cell *cell = grid->cells; cell <= extra_cell(grid); cell++)
        cell->count = 0;
    g_array_set_size(grid->items, 0);
}

static int64_t column_at(double place) {
    const double limit = 1e12; /* which is added so that the cast rounds down */
    return (int64_t)((clamp(place, -limit, limit) + limit) / CELL_SIZE);
}

static CellRange range_of(const Grid *grid, Interval interval) {
    const int64_t first = column_at(interval.low), last = column_at(interval.high);
    return (CellRange){(unsigned)(first & (grid->columns - 1)),
                       (unsigned)CLAMP(last - first + 1, 0, grid->columns)};
}

static Cell *cell_at(const Grid *grid, unsigned column, unsigned row) {
    const unsigned mask = grid->columns - 1;
    return &grid->cells[(row & mask) * grid->columns + (column & mask)];
}

static void add_to_cell(const Grid *grid, Cell *cell) {
    enum { FIRST_ROOM = 4 };
    if (cell->count == grid->cell_limit)
        return;
    if (!cell->items || (cell->count >= FIRST_ROOM && (cell->count & (cell->count - 1)) == 0))
        cell->items = g_renew(unsigned, cell->items, MAX(2 * cell->count, FIRST_ROOM));
    cell->items[cell->count++] = grid->items->len;
}

static void add_to_cells(const Grid *grid, Bounds bounds) {
    const CellRange x = range_of(grid, bounds.on[AXIS_X]), y = range_of(grid, bounds.on[AXIS_Y]);
    if (x.count * y.count > MOST_CELLS) {
        add_to_cell(grid, extra_cell(grid));
        return;
    }
    for (unsigned row = y.first; row < y.first + y.count; row++)
        for (unsigned column = x.first; column < x.first + x.count; column++)
            add_to_cell(grid, cell_at(grid, column, row));
}

static void add_item(Grid *grid, Bounds bounds) {
    g_array_append_vals(grid->items, &(Item){.bounds = bounds}, 1);
    if (grid->found->len <= grid->items->len) /* a search writes one past what it keeps */
        g_array_set_size(grid->found, 2 * grid->items->len);
}

void grid_add(Grid *grid, Bounds bounds) {
    add_to_cells(grid, bounds);
    add_item(grid, bounds);
}

void grid_add_outline(Grid *grid, Bounds bounds) {
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const Interval across = bounds.on[axis_across(axis)];
        add_to_cells(grid, bounds_along(axis, bounds.on[axis], (Interval){across.low, across.low}));
        add_to_cells(grid,
                     bounds_along(axis, bounds.on[axis], (Interval){across.high, across.high}));
    }
    add_item(grid, bounds);
}

static size_t find_in_cell(const Grid *grid, const Cell *cell, Bounds area, size_t count) {
    for (unsigned i = 0; i < cell->count; i++) {
        Item *item = &g_array_index(grid->items, Item, cell->items[i]);
        g_array_index(grid->found, unsigned, count) = cell->items[i];
        count += (item->found_by != grid->searches) & bounds_meet(item->bounds, area);
        item->found_by = grid->searches;
    }
    return count;
}

Found grid_find(Grid *grid, Bounds area, size_t *work) {
    if (grid->items->len == 0)
        return (Found){0};
    grid->searches++;
    const CellRange x = range_of(grid, area.on[AXIS_X]), y = range_of(grid, area.on[AXIS_Y]);
    size_t count = find_in_cell(grid, extra_cell(grid), area, 0);
    size_t entries = extra_cell(grid)->count;
    for (unsigned row = y.first; row < y.first + y.count; row++)
        for (unsigned column = x.first; column < x.first + x.count; column++) {
            const Cell *cell = cell_at(grid, column, row);
            count = find_in_cell(grid, cell, area, count);
            entries += 1 + cell->count;
        }
    *work += entries;
    return (Found){(const unsigned *)grid->found->data, count};
}
