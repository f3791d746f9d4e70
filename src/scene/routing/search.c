#include "scene/routing/search.h"

#include <stdint.h>

/* For leaving a side away from its middle, and for each unit away. */
static const double OFF_CENTER_COST = 12, OFF_CENTER_RATE = 1.1;

/* For each unit that an end leg is too short. */
static const double CRAMPED_RATE = 5;

/* How far a run goes in one step, unless the route is so long that it would take more of them. */
static const double LEAST_STRIDE = 320;
enum { MOST_STRIDES = 24 };

/* How many places are tried on each half of a side, where other wires are shunned. */
enum { SHUNNING_PLACES = 6 };

/* In the board's steps of work. */
enum { WORK_PER_STATE = 6, WORK_PER_RAY = 30 };

#define NO_STATE UINT_MAX

typedef struct {
    Point at;
    double cost;
    double run; /* the length of this leg so far */
    unsigned previous;
    Heading heading;
    bool has_turned;
} State;

typedef struct {
    double estimate;
    unsigned state;
} Open;

enum { CLOSED_SLOTS = 1 << 13 };

typedef struct {
    uint64_t key;
    size_t search;
} Closed;

struct Search {
    Board *board;
    const Effort *effort;
    const End *ends;
    double stride;
    GArray *states;
    GArray *open; /* a heap, with the least estimate first */
    size_t number, closed_count;
    Closed closed[CLOSED_SLOTS];
    Ray ray;
    State best; /* at the goal */
};

void search_free(Search *search) {
    g_array_unref(search->states);
    g_array_unref(search->open);
    g_free(search);
}

static void heap_push(GArray *heap, Open item) {
    g_array_append_val(heap, item);
    Open *at = (Open *)heap->data;
    size_t i = heap->len - 1;
    for (; i > 0 && at[(i - 1) / 2].estimate > item.estimate; i = (i - 1) / 2)
        at[i] = at[(i - 1) / 2];
    at[i] = item;
}

static Open heap_pop(GArray *heap) {
    Open *at = (Open *)heap->data;
    const size_t count = heap->len - 1;
    const Open first = at[0], last = at[count];
    size_t i = 0;
    for (size_t child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && at[child + 1].estimate < at[child].estimate;
        if (at[child].estimate >= last.estimate)
            break;
        at[i] = at[child];
    }
    at[i] = last;
    g_array_set_size(heap, (guint)count);
    return first;
}

/* Returns whether the state's place and heading are new to this search. */
static bool close_state(Search *search, const State *state) {
    const uint64_t x = (uint64_t)(int64_t)(16 * state->at.x),
                   y = (uint64_t)(int64_t)(16 * state->at.y);
    const uint64_t key = ((x << 32) ^ (y << 2) ^ state->heading) * 0x9E3779B97F4A7C15U;
    size_t slot = (key >> 48) % CLOSED_SLOTS;
    for (; search->closed[slot].search == search->number; slot = (slot + 1) % CLOSED_SLOTS)
        if (search->closed[slot].key == key)
            return false;
    search->closed[slot] = (Closed){key, search->number};
    search->closed_count++;
    return true;
}

static double level_of(Point point, Heading heading) {
    return coordinate(point, axis_across(heading_axis(heading)));
}

static double exit_cost(const Exit *way, Point at) {
    const double off = fabs(level_of(at, way->heading) - level_of(way->at, way->heading));
    return way->cost + (off > ROUNDING ? OFF_CENTER_COST + OFF_CENTER_RATE * off : 0);
}

static double cramped_cost(const End *end, double leg) {
    return CRAMPED_RATE * MAX(end->room - leg, 0);
}

static bool is_in_line(const Exit *goal, Point at) {
    return interval_distance(goal->play, level_of(at, goal->heading)) < ROUNDING;
}

static int fewest_bends(const State *state, const Exit *goal) {
    const bool is_before = distance_ahead(goal->at, goal->heading, state->at) > 0;
    if (state->heading == goal->heading)
        return 2;
    if (state->heading == heading_reversed(goal->heading))
        return !is_before ? 4 : is_in_line(goal, state->at) ? 0 : 2;
    const bool is_ahead =
        distance_ahead(state->at, state->heading, goal->at) > -interval_length(goal->play) / 2;
    return is_before && is_ahead ? 1 : 3;
}

static void open_state(Search *search, State state) {
    const End *end = &search->ends[END_TO];
    double least = INFINITY;
    for (const Exit *goal = end->exits; goal < end->exits + end->exit_count; goal++) {
        const double rest = manhattan_distance(state.at, goal->at) + goal->cost +
                            BEND_COST * fewest_bends(&state, goal);
        least = MIN(least, rest);
    }
    search->board->work += WORK_PER_STATE;
    const double estimate = state.cost + search->effort->haste * least;
    if (estimate >= search->best.cost)
        return;
    heap_push(search->open, (Open){estimate, search->states->len});
    g_array_append_val(search->states, state);
}

static void open_start(Search *search, const Exit *way, double level) {
    if (isnan(level))
        return;
    const Point at = with_coordinate(way->at, axis_across(heading_axis(way->heading)), level);
    open_state(search,
               (State){at, exit_cost(way, at), .previous = NO_STATE, .heading = way->heading});
}

/* The places along a side that are tried are numbered from -count to count. */
static int place_count(const Search *search, const Exit *way) {
    if (interval_length(way->play) == 0)
        return 0;
    return search->effort->rules.wires == WIRES_SHUNNED ? SHUNNING_PLACES : 1;
}

static double place_level(const Exit *way, int place, int count) {
    return level_of(way->at, way->heading) + interval_length(way->play) * place / (2 * count + 1);
}

static void open_starts(Search *search) {
    const End *from = &search->ends[END_FROM], *to = &search->ends[END_TO];
    for (const Exit *way = from->exits; way < from->exits + from->exit_count; way++) {
        const int count = place_count(search, way);
        for (int place = -count; place <= count; place++)
            open_start(search, way, place_level(way, place, count));
        for (const Exit *goal = to->exits; count > 0 && goal < to->exits + to->exit_count; goal++)
            open_start(search, way, straight_level(search->ends, way, goal));
    }
}

static void try_goal(Search *search, unsigned number, const State *state, const Exit *goal) {
    Ray *ray = &search->ray;
    const End *end = &search->ends[END_TO];
    const double distance = distance_ahead(state->at, state->heading, goal->at);
    if (heading_axis(goal->heading) != heading_axis(state->heading)) {
        const int count = place_count(search, goal);
        for (int place = -count; place <= count; place++)
            ray_add_turning(ray, distance + place_level(goal, place, count) -
                                     level_of(goal->at, goal->heading));
        return;
    }
    ray_add_turning(ray, distance + (goal->heading == state->heading ? end->room : -end->room));
    if (goal->heading == state->heading || distance <= ROUNDING || distance > ray->reach ||
        !is_in_line(goal, state->at))
        return;
    const double cost = state->cost + ray_cost(ray, distance) + exit_cost(goal, state->at) +
                        (state->has_turned ? cramped_cost(end, state->run + distance) : 0);
    if (cost < search->best.cost - ROUNDING)
        search->best =
            (State){point_ahead(state->at, state->heading, distance), cost, .previous = number};
}

static void open_turns(Search *search, unsigned number, const State *state) {
    const Ray *ray = &search->ray;
    double cost = state->cost, rate = 1, gone = 0, last_turn = 0;
    for (const Event *event = ray->events;
         event < ray->events + ray->count && event->distance <= ray->clear + ROUNDING; event++) {
        cost += rate * (event->distance - gone) + event->cost;
        rate += event->rate;
        gone = event->distance;
        if (!event->is_turning || gone - last_turn < ROUNDING)
            continue;
        last_turn = gone;
        const double cramped =
            state->has_turned ? 0 : cramped_cost(&search->ends[END_FROM], state->run + gone);
        for (unsigned turns = 1; turns < HEADINGS; turns += 2)
            open_state(search, (State){point_ahead(state->at, state->heading, gone),
                                       cost + cramped + BEND_COST, .previous = number,
                                       .heading = heading_turned(state->heading, turns),
                                       .has_turned = true});
    }
}

static void expand(Search *search, unsigned number) {
    const State state = g_array_index(search->states, State, number);
    if (!close_state(search, &state))
        return;
    Ray *ray = &search->ray;
    ray_cast(ray, search->board, &search->effort->rules, state.at, state.heading, search->stride);
    search->board->work += WORK_PER_RAY + ray->count;
    const End *to = &search->ends[END_TO];
    for (const Exit *goal = to->exits; goal < to->exits + to->exit_count; goal++)
        try_goal(search, number, &state, goal);
    if (!state.has_turned)
        ray_add_turning(ray, search->ends[END_FROM].room - state.run);
    ray_sort(ray);
    open_turns(search, number, &state);
    /* A step that stops short may stop within a margin, where a goal can be. */
    if (ray->clear >= ray->length || (ray->reach >= ray->length && ray->clear > ray->length / 2))
        open_state(search, (State){point_ahead(state.at, state.heading, ray->clear),
                                   state.cost + ray_cost(ray, ray->clear), state.run + ray->clear,
                                   number, state.heading, state.has_turned});
}

static void trace_back(const Search *search, GArray *points) {
    g_array_set_size(points, 0);
    route_extend(points, search->best.at);
    for (unsigned i = search->best.previous; i != NO_STATE;
         i = g_array_index(search->states, State, i).previous)
        route_extend(points, g_array_index(search->states, State, i).at);
    Point *at = (Point *)points->data;
    for (size_t i = 0, j = points->len - 1; i < j; i++, j--) {
        const Point kept = at[i];
        at[i] = at[j];
        at[j] = kept;
    }
}

static Search *search_begin(Board *board, const Effort *effort, const End ends[2]) {
    if (!board->search) {
        board->search = g_new0(Search, 1);
        board->search->states = g_array_new(FALSE, FALSE, sizeof(State));
        board->search->open = g_array_new(FALSE, FALSE, sizeof(Open));
    }
    Search *search = board->search;
    const double distance = manhattan_distance(bounds_center(ends[END_FROM].bounds),
                                               bounds_center(ends[END_TO].bounds));
    search->board = board;
    search->effort = effort;
    search->ends = ends;
    search->stride = MAX(LEAST_STRIDE, distance / MOST_STRIDES);
    search->number++;
    search->closed_count = 0;
    search->best.cost = INFINITY;
    g_array_set_size(search->states, 0);
    g_array_set_size(search->open, 0);
    return search;
}

double search_route(Board *board, const Effort *effort, const End ends[2], GArray *points) {
    Search *search = search_begin(board, effort, ends);
    const size_t limit = board->work + effort->work_limit;
    open_starts(search);
    while (search->open->len > 0 && board->work < limit &&
           search->closed_count < CLOSED_SLOTS / 2) {
        const Open next = heap_pop(search->open);
        if (next.estimate >= search->best.cost)
            break;
        expand(search, next.state);
    }
    if (isfinite(search->best.cost))
        trace_back(search, points);
    return search->best.cost;
}

double route_cost(Board *board, const Rules *rules, const End ends[2], const GArray *points) {
    const Point *at = (const Point *)points->data;
    const size_t last = points->len - 1;
    double cost = BEND_COST * (double)(last - 1);
    for (size_t i = 0; i < last; i++) {
        const double length = manhattan_distance(at[i], at[i + 1]);
        Ray ray;
        ray_cast(&ray, board, rules, at[i], heading_between(at[i], at[i + 1]), length);
        if (ray.reach < length)
            return INFINITY;
        cost += ray_cost(&ray, length);
    }
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Point tip = at[end == END_FROM ? 0 : last], next = at[end == END_FROM ? 1 : last - 1];
        const Exit *way = end_exit(&ends[end], heading_between(tip, next), tip);
        if (!way)
            return INFINITY;
        cost += exit_cost(way, tip) +
                (last > 1 ? cramped_cost(&ends[end], manhattan_distance(tip, next)) : 0);
    }
    return cost;
}
