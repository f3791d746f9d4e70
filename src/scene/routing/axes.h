/* Level and upright geometry, written once for both axes. */
#pragma once

#include "paint/geometry.h"
#include "scene/node.h"

/* Less than this is rounding, which must not change a route. */
#define ROUNDING 0.01

/* Clockwise, so the next is a turn to the right. */
typedef enum { EAST, SOUTH, WEST, NORTH } Heading;
enum { HEADINGS = 4 };

typedef struct {
    double low, high;
} Interval;

/* A Rect that can be indexed by Axis. */
typedef struct {
    Interval on[2];
} Bounds;

static inline Axis axis_across(Axis axis) {
    return axis == AXIS_X ? AXIS_Y : AXIS_X;
}

static inline Axis heading_axis(Heading heading) {
    return (Axis)(heading & 1);
}

static inline double heading_sign(Heading heading) {
    return heading < WEST ? 1 : -1;
}

static inline Heading heading_turned(Heading heading, unsigned right_turns) {
    return (Heading)((heading + right_turns) % HEADINGS);
}

static inline Heading heading_reversed(Heading heading) {
    return heading_turned(heading, 2);
}

/* The one that is nearest to the way from `from` to `to`. */
static inline Heading heading_between(Point from, Point to) {
    if (fabs(to.x - from.x) + ROUNDING >= fabs(to.y - from.y))
        return to.x < from.x ? WEST : EAST;
    return to.y < from.y ? NORTH : SOUTH;
}

static inline double coordinate(Point point, Axis axis) {
    return axis == AXIS_X ? point.x : point.y;
}

static inline Point with_coordinate(Point point, Axis axis, double value) {
    return axis == AXIS_X ? (Point){value, point.y} : (Point){point.x, value};
}

static inline Point point_ahead(Point from, Heading heading, double distance) {
    const Axis axis = heading_axis(heading);
    return with_coordinate(from, axis, coordinate(from, axis) + heading_sign(heading) * distance);
}

/* Negative if `to` is behind. */
static inline double distance_ahead(Point from, Heading heading, Point to) {
    return heading_sign(heading) * coordinate(point_sub(to, from), heading_axis(heading));
}

static inline double manhattan_distance(Point a, Point b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

static inline bool points_are_aligned(Point a, Point b) {
    return fabs(a.x - b.x) < ROUNDING || fabs(a.y - b.y) < ROUNDING;
}

static inline Interval interval_between(double a, double b) {
    return (Interval){MIN(a, b), MAX(a, b)};
}

static inline Interval interval_grown(Interval interval, double by) {
    return (Interval){interval.low - by, interval.high + by};
}

/* Its length is negative if they are apart. */
static inline Interval interval_common(Interval a, Interval b) {
    return (Interval){MAX(a.low, b.low), MIN(a.high, b.high)};
}

static inline double interval_length(Interval interval) {
    return interval.high - interval.low;
}

static inline double interval_middle(Interval interval) {
    return (interval.low + interval.high) / 2;
}

/* Negative within it. */
static inline double interval_distance(Interval interval, double value) {
    return MAX(interval.low - value, value - interval.high);
}

static inline double interval_clamp(Interval interval, double value) {
    return MAX(interval.low, MIN(value, interval.high));
}

static inline Bounds bounds_of(Rect rect) {
    return (Bounds){{{rect.x, rect.x + rect.w}, {rect.y, rect.y + rect.h}}};
}

static inline Rect bounds_rect(Bounds bounds) {
    return (Rect){bounds.on[AXIS_X].low, bounds.on[AXIS_Y].low, interval_length(bounds.on[AXIS_X]),
                  interval_length(bounds.on[AXIS_Y])};
}

static inline Bounds bounds_between(Point a, Point b) {
    return (Bounds){{interval_between(a.x, b.x), interval_between(a.y, b.y)}};
}

static inline Bounds bounds_along(Axis axis, Interval along, Interval across) {
    return axis == AXIS_X ? (Bounds){{along, across}} : (Bounds){{across, along}};
}

static inline Bounds bounds_grown(Bounds bounds, double by) {
    return (Bounds){{interval_grown(bounds.on[0], by), interval_grown(bounds.on[1], by)}};
}

static inline Point bounds_center(Bounds bounds) {
    return (Point){interval_middle(bounds.on[AXIS_X]), interval_middle(bounds.on[AXIS_Y])};
}

static inline bool bounds_meet(Bounds a, Bounds b) {
    return (a.on[0].low <= b.on[0].high) & (b.on[0].low <= a.on[0].high) &
           (a.on[1].low <= b.on[1].high) & (b.on[1].low <= a.on[1].high);
}

static inline bool bounds_enclose(Bounds outer, Bounds inner) {
    return (outer.on[0].low <= inner.on[0].low) & (inner.on[0].high <= outer.on[0].high) &
           (outer.on[1].low <= inner.on[1].low) & (inner.on[1].high <= outer.on[1].high);
}

static inline bool bounds_contain(Bounds bounds, Point point) {
    return bounds_meet(bounds, (Bounds){{{point.x, point.x}, {point.y, point.y}}});
}
