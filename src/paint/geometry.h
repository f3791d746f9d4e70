/* Points, rectangles and transforms. Small and hot, so they are inline and statically dispatched.
 */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double w, h;
} Size;

/* A rectangle of zero size still has a place; one of negative width is nowhere. */
typedef struct {
    double x, y, w, h;
} Rect;

#define RECT_NOWHERE ((Rect){0, 0, -1, -1})

/* Maps (x, y) to (xx x + xy y + dx, yx x + yy y + dy). */
typedef struct {
    double xx, yx, xy, yy, dx, dy;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){1, 0, 0, 1, 0, 0})

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline double radians(double degrees) {
    return degrees * G_PI / 180;
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline Point point_scale(Point p, double factor) {
    return (Point){p.x * factor, p.y * factor};
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double point_cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static inline double point_distance(Point a, Point b) {
    const Point d = point_sub(a, b);
    return sqrt(point_dot(d, d));
}

static inline Point point_mix(Point a, Point b, double t) {
    return point_add(a, point_scale(point_sub(b, a), t));
}

/* The unit vector from a toward b; along x if they coincide. */
static inline Point point_direction(Point a, Point b) {
    const double length = point_distance(a, b);
    return length > 0 ? point_scale(point_sub(b, a), 1 / length) : (Point){1, 0};
}

/* How far from a (0) to b (1) the segment comes nearest to p. */
static inline double segment_nearest(Point a, Point b, Point p) {
    const Point along = point_sub(b, a);
    const double squared = point_dot(along, along);
    return squared > 0 ? clamp(point_dot(point_sub(p, a), along) / squared, 0, 1) : 0;
}

/* What the edge from a to b adds to the number of times that an outline goes around the point. */
static inline int edge_winding(Point a, Point b, Point point) {
    const double side = point_cross(point_sub(b, a), point_sub(point, a));
    if (a.y <= point.y)
        return b.y > point.y && side > 0;
    return -(b.y <= point.y && side < 0);
}

static inline Rect rect_of_size(Size size) {
    return (Rect){0, 0, size.w, size.h};
}

static inline Rect rect_between(Point a, Point b) {
    return (Rect){MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

static inline Rect rect_around(Point center, Size size) {
    return (Rect){center.x - size.w / 2, center.y - size.h / 2, size.w, size.h};
}

static inline bool rect_is_nowhere(Rect r) {
    return r.w < 0 || r.h < 0;
}

static inline Point rect_origin(Rect r) {
    return (Point){r.x, r.y};
}

static inline Size rect_size(Rect r) {
    return (Size){r.w, r.h};
}

/* (0, 0) is the top left corner and (1, 1) the bottom right. */
static inline Point rect_at(Rect r, Point fraction) {
    return (Point){r.x + r.w * fraction.x, r.y + r.h * fraction.y};
}

/* The inverse of rect_at. */
static inline Point rect_fraction(Rect r, Point p) {
    return (Point){r.w > 0 ? (p.x - r.x) / r.w : 0, r.h > 0 ? (p.y - r.y) / r.h : 0};
}

static inline Point rect_center(Rect r) {
    return rect_at(r, (Point){0.5, 0.5});
}

static inline Rect rect_moved(Rect r, Point by) {
    return (Rect){r.x + by.x, r.y + by.y, r.w, r.h};
}

/* Shrinks by x at the sides and y above and below, but never past the centre. */
static inline Rect rect_inset(Rect r, double x, double y) {
    if (rect_is_nowhere(r))
        return r;
    x = MIN(x, r.w / 2);
    y = MIN(y, r.h / 2);
    return (Rect){r.x + x, r.y + y, r.w - 2 * x, r.h - 2 * y};
}

static inline Rect rect_grown(Rect r, double by) {
    return rect_inset(r, -by, -by);
}

static inline Rect rect_union(Rect a, Rect b) {
    if (rect_is_nowhere(a) || rect_is_nowhere(b))
        return rect_is_nowhere(a) ? b : a;
    const double x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.w, b.x + b.w) - x, MAX(a.y + a.h, b.y + b.h) - y};
}

static inline Rect rect_including(Rect r, Point p) {
    return rect_union(r, (Rect){p.x, p.y, 0, 0});
}

static inline Rect rect_intersection(Rect a, Rect b) {
    const double x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    const Rect r = {x, y, MIN(a.x + a.w, b.x + b.w) - x, MIN(a.y + a.h, b.y + b.h) - y};
    return rect_is_nowhere(r) ? RECT_NOWHERE : r;
}

/* The smallest whole rectangle around `r`. */
static inline Rect rect_rounded_out(Rect r) {
    return rect_between((Point){floor(r.x), floor(r.y)}, (Point){ceil(r.x + r.w), ceil(r.y + r.h)});
}

static inline bool rect_overlaps(Rect a, Rect b) {
    return !rect_is_nowhere(rect_intersection(a, b));
}

static inline bool rect_contains(Rect r, Point p) {
    return p.x >= r.x && p.x <= r.x + r.w && p.y >= r.y && p.y <= r.y + r.h;
}

static inline bool rect_encloses(Rect outer, Rect inner) {
    return rect_contains(outer, rect_origin(inner)) &&
           rect_contains(outer, rect_at(inner, (Point){1, 1}));
}

static inline bool rect_equal(Rect a, Rect b) {
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

/* Narrows [*from, *to] to where start + t * delta lies between low and high. */
static inline void span_narrow(double start, double delta, double low, double high, double *from,
                               double *to) {
    if (delta == 0) {
        if (start < low || start > high)
            *to = -1;
        return;
    }
    const double a = (low - start) / delta, b = (high - start) / delta;
    *from = fmax(*from, fmin(a, b));
    *to = fmin(*to, fmax(a, b));
}

/* Finds the part of the segment that is in `area`, as fractions of its length. */
static inline bool segment_cut(Point a, Point b, Rect area, double *from, double *to) {
    *from = 0;
    *to = 1;
    span_narrow(a.x, b.x - a.x, area.x, area.x + area.w, from, to);
    span_narrow(a.y, b.y - a.y, area.y, area.y + area.h, from, to);
    return *from <= *to;
}

/* Scales, then moves. */
static inline Transform transform_scaling(double scale, Point offset) {
    return (Transform){scale, 0, 0, scale, offset.x, offset.y};
}

/* Stretches the rectangle of that size at the origin over `box`. */
static inline Transform transform_onto(Size size, Rect box) {
    return (Transform){box.w / size.w, 0, 0, box.h / size.h, box.x, box.y};
}

static inline Point transform_point(Transform t, Point p) {
    return (Point){t.xx * p.x + t.xy * p.y + t.dx, t.yx * p.x + t.yy * p.y + t.dy};
}

/* Turns clockwise about `center`. */
static inline Transform transform_rotation(double degrees, Point center) {
    const double c = cos(radians(degrees)), s = sin(radians(degrees));
    const Point turned = transform_point((Transform){c, s, -s, c, 0, 0}, center);
    return (Transform){c, s, -s, c, center.x - turned.x, center.y - turned.y};
}

static inline Transform transform_then(Transform first, Transform second) {
    const Point origin = transform_point(second, (Point){first.dx, first.dy});
    return (Transform){second.xx * first.xx + second.xy * first.yx,
                       second.yx * first.xx + second.yy * first.yx,
                       second.xx * first.xy + second.xy * first.yy,
                       second.yx * first.xy + second.yy * first.yy,
                       origin.x,
                       origin.y};
}

static inline Transform transform_inverse(Transform t) {
    const double det = t.xx * t.yy - t.xy * t.yx;
    Transform inverse = {t.yy / det, -t.yx / det, -t.xy / det, t.xx / det, 0, 0};
    const Point origin = transform_point(inverse, (Point){-t.dx, -t.dy});
    inverse.dx = origin.x;
    inverse.dy = origin.y;
    return inverse;
}

/* By how much lengths grow. */
static inline double transform_scale(Transform t) {
    return sqrt(fabs(t.xx * t.yy - t.xy * t.yx));
}

static inline bool transform_is_upright(Transform t) {
    return t.xy == 0 && t.yx == 0 && t.xx > 0 && t.yy > 0;
}

/* The upright rectangle around the transformed one. */
static inline Rect transform_rect(Transform t, Rect r) {
    if (rect_is_nowhere(r))
        return r;
    const Size size = {fabs(t.xx) * r.w + fabs(t.xy) * r.h, fabs(t.yx) * r.w + fabs(t.yy) * r.h};
    const Point corner = transform_point(t, rect_origin(r));
    return (Rect){corner.x + MIN(t.xx, 0) * r.w + MIN(t.xy, 0) * r.h,
                  corner.y + MIN(t.yx, 0) * r.w + MIN(t.yy, 0) * r.h, size.w, size.h};
}

/* How far the span from `start` must move to lie within the one from `low`. */
static inline double span_way_into(double start, double length, double low, double room) {
    return start < low ? low - start : MIN(low + room - start - MIN(length, room), 0);
}

/* The shortest move that brings `inner` within `outer`; or its start, if it is too large. */
static inline Point rect_way_into(Rect inner, Rect outer) {
    return (Point){span_way_into(inner.x, inner.w, outer.x, outer.w),
                   span_way_into(inner.y, inner.h, outer.y, outer.h)};
}
