#include "scene/routing/board.h"

#include "scene/routing/search.h"

enum { LEGS_PER_CELL = 96, OBSTACLES_PER_CELL = 256 };

/* Legs that share less than this only touch. */
static const double LEAST_OVERLAP = 6;

static const double LEAST_EXPLORED = 64;

static Layer layer_new(size_t expected) {
    return (Layer){g_array_new(FALSE, FALSE, sizeof(Leg)), grid_new(expected, LEGS_PER_CELL)};
}

static void layer_finish(Layer *layer) {
    g_array_unref(layer->legs);
    grid_free(layer->grid);
}

Board *board_blank(size_t objects, size_t loose_wires, Explorer *explore, void *explorer) {
    Board *board = g_new(Board, 1);
    *board = (Board){.explore = explore,
                     .explorer = explorer,
                     .explored = {{{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}},
                     .obstacles = g_array_new(FALSE, FALSE, sizeof(Obstacle)),
                     .obstacle_grid = grid_new(objects, OBSTACLES_PER_CELL),
                     .still = layer_new(objects),
                     .loose = layer_new(4 * loose_wires),
                     .loads = g_hash_table_new(NULL, NULL),
                     .found_legs = g_ptr_array_new()};
    return board;
}

void board_free(Board *board) {
    g_array_unref(board->obstacles);
    grid_free(board->obstacle_grid);
    layer_finish(&board->still);
    layer_finish(&board->loose);
    g_hash_table_unref(board->loads);
    g_ptr_array_unref(board->found_legs);
    g_clear_pointer(&board->search, search_free);
    g_free(board);
}

void board_add_obstacle(Board *board, Obstacle obstacle) {
    g_array_append_val(board->obstacles, obstacle);
    (obstacle.kind == OBSTACLE_AREA ? grid_add_outline : grid_add)(board->obstacle_grid,
                                                                   obstacle.bounds);
}

/* What is explored grows by a share of its size, so that it need not grow often. */
static void explore(Board *board, Bounds area) {
    if (bounds_enclose(board->explored, area))
        return;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        Interval *known = &board->explored.on[axis];
        const double extra = MAX(interval_length(*known) / 8, LEAST_EXPLORED);
        if (area.on[axis].low < known->low)
            known->low = area.on[axis].low - extra;
        if (area.on[axis].high > known->high)
            known->high = area.on[axis].high + extra;
    }
    board->explore(board->explorer, board->explored);
}

Found board_find_obstacles(Board *board, Bounds area) {
    explore(board, area);
    return grid_find(board->obstacle_grid, area, &board->work);
}

bool wire_ignores(const Wire *wire, const Obstacle *obstacle) {
    if (obstacle->kind == OBSTACLE_AREA)
        return false;
    for (guint i = 0; wire->via && i < wire->via->len; i++)
        if (bounds_contain(obstacle->bounds, g_array_index(wire->via, Point, i)))
            return true;
    return bounds_contain(obstacle->bounds, bounds_center(wire->ends[END_FROM].bounds)) ||
           bounds_contain(obstacle->bounds, bounds_center(wire->ends[END_TO].bounds));
}

Leg wire_leg(Wire *wire, size_t number) {
    const Point a = wire_points(wire)[number], b = wire_points(wire)[number + 1];
    const Axis axis = fabs(a.x - b.x) >= fabs(a.y - b.y) ? AXIS_X : AXIS_Y;
    return (Leg){wire,
                 wire->generation,
                 (unsigned)number,
                 axis,
                 coordinate(a, axis_across(axis)),
                 interval_between(coordinate(a, axis), coordinate(b, axis))};
}

static void *load_key(Id target, Heading side, ConnectorEnd end) {
    return GSIZE_TO_POINTER(((size_t)target * HEADINGS + side) * 2 + end);
}

unsigned board_load(const Board *board, Id target, Heading side, ConnectorEnd end) {
    return (unsigned)MAX(
        GPOINTER_TO_INT(g_hash_table_lookup(board->loads, load_key(target, side, end))), 0);
}

unsigned board_side_load(const Board *board, const Wire *wire, ConnectorEnd end) {
    const Heading side = wire_heading_from(wire, end);
    return board_load(board, wire->targets[end], side, END_FROM) +
           board_load(board, wire->targets[end], side, END_TO);
}

static void add_loads(Board *board, const Wire *wire, int by) {
    for (ConnectorEnd end = END_FROM; end <= END_TO && wire_leg_count(wire) > 0; end++) {
        const Heading side = wire_heading_from(wire, end);
        const int load = (int)board_load(board, wire->targets[end], side, end);
        if (wire->targets[end])
            g_hash_table_insert(board->loads, load_key(wire->targets[end], side, end),
                                GINT_TO_POINTER(load + by));
    }
}

static void add_legs(Layer *layer, Wire *wire) {
    const Point *at = wire_points(wire);
    for (size_t i = 0; i < wire_leg_count(wire); i++) {
        if (!points_are_aligned(at[i], at[i + 1]))
            continue;
        const Leg leg = wire_leg(wire, i);
        g_array_append_val(layer->legs, leg);
        grid_add(layer->grid, bounds_between(at[i], at[i + 1]));
    }
}

void board_lay(Board *board, Wire *wire) {
    add_legs(wire->is_loose ? &board->loose : &board->still, wire);
    add_loads(board, wire, 1);
}

void board_lift(Board *board, Wire *wire) {
    wire->generation++;
    add_loads(board, wire, -1);
}

void board_lay_afresh(Board *board, const GPtrArray *wires) {
    g_array_set_size(board->loose.legs, 0);
    grid_clear(board->loose.grid);
    for (guint i = 0; i < wires->len; i++)
        add_legs(&board->loose, wires->pdata[i]);
}

const GPtrArray *board_find_legs(Board *board, Bounds area) {
    explore(board, area);
    const Layer *layers[] = {&board->still, &board->loose};
    const Found found[] = {grid_find(board->still.grid, area, &board->work),
                           grid_find(board->loose.grid, area, &board->work)};
    GPtrArray *legs = board->found_legs;
    g_ptr_array_set_size(legs, 0);
    for (size_t layer = 0; layer < G_N_ELEMENTS(layers); layer++)
        for (size_t i = 0; i < found[layer].count; i++) {
            Leg *leg = &g_array_index(layers[layer]->legs, Leg, found[layer].items[i]);
            if (leg->generation == leg->wire->generation)
                g_ptr_array_add(legs, leg);
        }
    return legs;
}

bool legs_share_a_side(const Leg *a, const Leg *b) {
    for (ConnectorEnd own = END_FROM; own <= END_TO; own++)
        for (ConnectorEnd other = END_FROM; other <= END_TO; other++)
            if (legs_to(a, own) == 0 && legs_to(b, other) == 0 &&
                a->wire->targets[own] == b->wire->targets[other])
                return true;
    return false;
}

bool board_has_overlap(Board *board, Wire *wire) {
    for (size_t i = 0; i < wire_leg_count(wire); i++) {
        const Leg own = wire_leg(wire, i);
        const Interval near =
            interval_grown((Interval){own.level, own.level}, LEAST_WIRE_GAP - 0.1);
        const GPtrArray *legs = board_find_legs(board, bounds_along(own.axis, own.span, near));
        for (guint j = 0; j < legs->len; j++) {
            const Leg *leg = legs->pdata[j];
            if (leg->wire != wire && leg->axis == own.axis &&
                !shifts_agree(leg->wire->shift, wire->shift) &&
                interval_length(interval_common(leg->span, own.span)) >
                    (legs_share_a_side(leg, &own) ? 0 : LEAST_OVERLAP) &&
                !wires_fan(wire, leg->wire, END_FROM) && !wires_fan(wire, leg->wire, END_TO))
                return true;
        }
    }
    return false;
}
