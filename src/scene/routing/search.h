/* A* for one route. There is no graph: a wire runs straight, and may turn wherever it comes level
 * with its goal or with the edge of something near. So the work goes by what is along the way. */
#pragma once

#include "scene/routing/ray.h"

typedef struct {
    Rules rules;
    double haste;      /* above 1, a route is found sooner, and may cost that many times the best */
    size_t work_limit; /* in the board's steps */
} Effort;

/* Sets `points` to a route between two ends, and returns its cost. If it finds none, it returns
 * INFINITY and leaves them alone. */
double search_route(Board *board, const Effort *effort, const End ends[2], GArray *points);

/* What search_route would count for the route. INFINITY if something is in its way. */
double route_cost(Board *board, const Rules *rules, const End ends[2], const GArray *points);

void search_free(Search *search);
