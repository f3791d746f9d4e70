#include "shapes/end_label.h"

/* From what the end touches. */
static const double GAP = 6;

/* The line's direction is taken over this much of it. */
static const double SIGHT = 16;

/* A line that leans less than this is level or upright. */
static const double LEAST_LEAN = 0.2;

/* How far a centred box reaches in a direction. */
static double reach_of(Size size, Point direction) {
    return (size.w * fabs(direction.x) + size.h * fabs(direction.y)) / 2;
}

Point end_label_center(const Path *line, bool at_finish, Size size, double aside) {
    const double sight = SIGHT / MAX(path_length(line), SIGHT);
    const Point end = path_point_at(line, at_finish);
    const Point next = path_point_at(line, at_finish ? 1 - sight : sight);
    const Point along =
        point_distance(end, next) > 0 ? point_direction(end, next) : (Point){at_finish ? -1 : 1, 0};
    const bool is_level = fabs(along.x) >= fabs(along.y);
    const Point outward =
        is_level ? (Point){copysign(1, along.x), 0} : (Point){0, copysign(1, along.y)};

    /* A line that leans away from its object has room on the side that it leans to. */
    const Point lean = is_level ? (Point){0, along.y} : (Point){along.x, 0};
    const Point usual = is_level ? (Point){0, -1} : (Point){1, 0};
    const Point side = fabs(lean.x + lean.y) > LEAST_LEAN ? lean : usual;
    const Point left = {along.y, -along.x};
    const Point across = point_scale(left, copysign(1, point_dot(left, side)));

    const Point beside = point_scale(across, aside + reach_of(size, across));
    const double ahead =
        (GAP + reach_of(size, outward) - point_dot(beside, outward)) / point_dot(along, outward);
    return point_add(point_add(end, beside), point_scale(along, ahead));
}
