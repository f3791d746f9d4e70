#include "scene/routing/ray.h"

static const double CROSSING_COST = 70, TRESPASS_COST = 260, TITLE_COST = 400, OVERLAP_COST = 3000;

/* For each unit of a run that is beside a wire, squeezed past a box, along a container's edge, or
 * in a container that is not both ends'. */
static const double CROWDED_RATE = 0.08, SQUEEZED_RATE = 0.6, EDGE_RATE = 2, INSIDE_RATE = 0.1;

/* How near a box or a wire is felt. */
static const double SQUEEZED = 20, CROWDED = 12;

/* Nothing comes nearer to a box than this. */
static const double LEAST_MARGIN = 1;

/* How near a shunned wire is felt, and how far from it a turn is tried. */
static const double SHUNNED = LEAST_WIRE_GAP + 0.5, BESIDE = 7;

static void add_event(Ray *ray, Event event) {
    if (ray->count < MOST_EVENTS && event.distance <= ray->length)
        ray->events[ray->count++] = event;
}

void ray_add_turning(Ray *ray, double distance) {
    if (distance > ROUNDING && distance <= ray->clear + ROUNDING)
        add_event(ray, (Event){distance, .is_turning = true});
}

static void add_toll(Ray *ray, double distance, double cost) {
    if (distance >= 0 && distance < ray->length)
        add_event(ray, (Event){distance, .cost = cost});
}

static void add_rate(Ray *ray, Interval along, double rate) {
    if (along.high <= 0)
        return;
    add_event(ray, (Event){MAX(along.low, 0), .rate = rate});
    add_event(ray, (Event){along.high, .rate = -rate});
}

/* As distances along the ray. */
static Interval ahead(const Ray *ray, Interval span) {
    const double start = coordinate(ray->from, heading_axis(ray->heading));
    return ray->heading < WEST ? (Interval){span.low - start, span.high - start}
                               : (Interval){start - span.high, start - span.low};
}

/* An obstacle as the ray sees it. */
typedef struct {
    Interval along;
    double aside; /* negative if the ray's line goes through it */
} Sighting;

static Sighting sight(Ray *ray, const Rules *rules, Bounds bounds) {
    const Axis axis = heading_axis(ray->heading), across = axis_across(axis);
    const Sighting seen = {ahead(ray, bounds.on[axis]),
                           interval_distance(bounds.on[across], coordinate(ray->from, across))};
    if (rules->band > 0) {
        ray_add_turning(ray, seen.along.low - rules->margin);
        ray_add_turning(ray, seen.along.high + rules->margin);
    }
    return seen;
}

static void meet_solid(Ray *ray, const Rules *rules, Bounds bounds) {
    const Sighting seen = sight(ray, rules, bounds);
    if (seen.along.high <= 0 || seen.aside >= SQUEEZED)
        return;
    const double before = seen.along.low - rules->margin;
    if (seen.aside < LEAST_MARGIN)
        ray->reach = MIN(ray->reach, seen.along.low - LEAST_MARGIN);
    if (seen.aside < LEAST_MARGIN || (seen.aside < rules->margin - ROUNDING && before > -ROUNDING))
        ray->clear = MIN(ray->clear, before);
    /* A run at just the margin will be nudged away, unless something is on its other side. */
    if (fabs(seen.aside - rules->margin) > ROUNDING)
        add_rate(ray, seen.along, SQUEEZED_RATE * (1 - MAX(seen.aside, 0) / SQUEEZED) * 2);
}

static void meet_title(Ray *ray, const Rules *rules, Bounds bounds) {
    const Sighting seen = sight(ray, rules, bounds);
    if (seen.aside < LEAST_MARGIN && seen.along.high > 0)
        add_toll(ray, MAX(seen.along.low, 0), TITLE_COST);
}

static void meet_area(Ray *ray, const Rules *rules, Bounds bounds) {
    const Sighting seen = sight(ray, rules, bounds);
    const End *ends = rules->wire->ends;
    const bool holds_start = bounds_contain(bounds, bounds_center(ends[END_FROM].bounds));
    const bool holds_goal = bounds_contain(bounds, bounds_center(ends[END_TO].bounds));
    if (rules->band > 0 && (holds_start || holds_goal)) {
        ray_add_turning(ray, seen.along.low + rules->margin);
        ray_add_turning(ray, seen.along.high - rules->margin);
    }
    if (fabs(seen.aside) < rules->margin - ROUNDING)
        add_rate(ray, seen.along, EDGE_RATE);
    if (seen.aside >= 0)
        return;
    add_toll(ray, holds_goal ? seen.along.high : seen.along.low, TRESPASS_COST);
    if (!holds_start || !holds_goal)
        add_rate(ray, seen.along, INSIDE_RATE);
}

static void meet_leg(Ray *ray, const Rules *rules, const Leg *leg) {
    const Axis axis = heading_axis(ray->heading);
    const double level = coordinate(ray->from, axis_across(axis));
    if (leg->axis != axis) {
        const double distance = ahead(ray, (Interval){leg->level, leg->level}).low;
        if (interval_distance(leg->span, level) < -ROUNDING)
            add_toll(ray, distance + ROUNDING, CROSSING_COST);
        if (rules->wires == WIRES_SHUNNED) {
            ray_add_turning(ray, distance - BESIDE);
            ray_add_turning(ray, distance + BESIDE);
        }
        return;
    }
    const Interval along = ahead(ray, leg->span);
    const double aside = fabs(leg->level - level);
    if (aside >= CROWDED || along.high <= ROUNDING || wires_fan(rules->wire, leg->wire, END_FROM) ||
        wires_fan(rules->wire, leg->wire, END_TO))
        return;
    add_rate(ray, along, CROWDED_RATE);
    if (rules->wires == WIRES_SHUNNED && aside < SHUNNED) {
        add_toll(ray, MAX(along.low, 0), OVERLAP_COST);
        ray_add_turning(ray, along.low - BESIDE);
    }
}

static Bounds area_of(const Ray *ray, double length, double beyond, double aside) {
    const Bounds run = bounds_between(ray->from, point_ahead(ray->from, ray->heading, length));
    const Axis axis = heading_axis(ray->heading);
    return bounds_along(axis, interval_grown(run.on[axis], beyond),
                        interval_grown(run.on[axis_across(axis)], aside));
}

void ray_cast(Ray *ray, Board *board, const Rules *rules, Point from, Heading heading,
              double length) {
    static void (*const meet[])(Ray *, const Rules *, Bounds) = {
        [OBSTACLE_SOLID] = meet_solid, [OBSTACLE_AREA] = meet_area, [OBSTACLE_TITLE] = meet_title};
    const Wire *wire = rules->wire;
    ray->from = from;
    ray->heading = heading;
    ray->length = ray->clear = ray->reach = length;
    ray->count = 0;
    for (const End *end = wire->ends; end < wire->ends + 2; end++)
        if (end->is_solid)
            meet_solid(ray, rules, end->bounds);
    if (!wire->avoids)
        return;
    const Found found = board_find_obstacles(
        board, area_of(ray, length, rules->margin, MAX(rules->band, SQUEEZED)));
    for (size_t i = 0; i < found.count; i++) {
        const Obstacle *obstacle = board_obstacle(board, found.items[i]);
        if (!wire_ignores(wire, obstacle))
            meet[obstacle->kind](ray, rules, obstacle->bounds);
    }
    if (rules->wires == WIRES_IGNORED || ray->reach <= 0)
        return;
    const double aside = rules->wires == WIRES_SHUNNED ? MAX(rules->band / 2, CROWDED) : CROWDED;
    const GPtrArray *legs = board_find_legs(board, area_of(ray, ray->reach, 0, aside));
    for (guint i = 0; i < legs->len; i++)
        meet_leg(ray, rules, legs->pdata[i]);
}

/* Shell's sort, since there are too few for qsort to pay. What is out of reach is dropped. */
void ray_sort(Ray *ray) {
    static const size_t gaps[] = {57, 13, 4, 1};
    Event *events = ray->events;
    size_t kept = 0;
    for (size_t i = 0; i < ray->count; i++)
        if (events[i].distance <= (events[i].is_turning ? ray->clear + ROUNDING : ray->reach))
            events[kept++] = events[i];
    ray->count = kept;
    for (const size_t *gap = gaps; gap < gaps + G_N_ELEMENTS(gaps); gap++)
        for (size_t i = *gap; i < kept; i++) {
            const Event event = events[i];
            size_t at = i;
            for (; at >= *gap && events[at - *gap].distance > event.distance; at -= *gap)
                events[at] = events[at - *gap];
            events[at] = event;
        }
}

double ray_cost(const Ray *ray, double distance) {
    double cost = distance;
    for (const Event *event = ray->events; event < ray->events + ray->count; event++)
        if (event->distance < distance)
            cost += event->cost + event->rate * (distance - event->distance);
    return cost;
}
