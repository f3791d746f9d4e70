#include "scene/affine.h"

#include "object/flip.h"
#include "scene/connectors/connectors.h"
#include "scene/mirror.h"
#include "scene/query.h"

/* Saving rounds each of several numbers to a thousandth. */
static const double ROUNDING = 0.005;

/* Less than this is the error of arithmetic. */
static const double NOISE = 1e-6;

static Point map_vector(Transform by, Point vector) {
    return (Point){by.xx * vector.x + by.xy * vector.y, by.yx * vector.x + by.yy * vector.y};
}

void scene_set_box(Scene *scene, size_t index, Rect box) {
    const double limit = COORDINATE_LIMIT;
    const Point at = {clamp(box.x, -limit, limit), clamp(box.y, -limit, limit)};
    if (!scene_has_flag(scene, index, WRAPS_CHILDREN))
        scene_edit_node(scene, index)->box =
            (Rect){at.x, at.y, MIN(box.w, limit - at.x), MIN(box.h, limit - at.y)};
}

void scene_move_object(Scene *scene, size_t index, Point by) {
    scene_set_box(scene, index, rect_moved(scene_node(scene, index)->box, by));
}

static double length_of(Point vector) {
    return hypot(vector.x, vector.y);
}

static double whole_if_near(double value, double tolerance) {
    return fabs(value - round(value)) <= tolerance ? round(value) : value;
}

/* So that a turn leaves a size exactly as it was. */
static double denoised(double factor) {
    return whole_if_near(factor, 1e-12);
}

Transform motion_between(Transform from, Transform to, Rect area) {
    const Transform exact = transform_then(transform_inverse(from), to);
    if (!isfinite(exact.xx + exact.yx + exact.xy + exact.yy + exact.dx + exact.dy))
        return TRANSFORM_IDENTITY; /* nothing has a place on a box with no area */
    const double tolerance = ROUNDING / MAX(MIN(area.w, area.h), 1);
    Transform motion = {.xx = whole_if_near(exact.xx, tolerance),
                        .yx = whole_if_near(exact.yx, tolerance),
                        .xy = whole_if_near(exact.xy, tolerance),
                        .yy = whole_if_near(exact.yy, tolerance)};
    const Point center = rect_center(area);
    const Point shift = point_sub(transform_point(exact, center), map_vector(motion, center));
    motion.dx = whole_if_near(shift.x, fabs(shift.x) < 0.5 ? ROUNDING : NOISE);
    motion.dy = whole_if_near(shift.y, fabs(shift.y) < 0.5 ? ROUNDING : NOISE);
    return motion;
}

bool motion_is_translation(Transform motion) {
    return motion.xx == 1 && motion.yx == 0 && motion.xy == 0 && motion.yy == 1;
}

bool motion_is_none(Transform motion) {
    return motion_is_translation(motion) && motion.dx == 0 && motion.dy == 0;
}

/* By how much a stroke along the points must widen to cover all that it did. */
static double widening(const GArray *points, Transform by) {
    const double area_scale = pow(transform_scale(by), 2);
    double most = 0;
    for (guint i = 1; i < points->len; i++) {
        const Point leg =
            point_sub(g_array_index(points, Point, i), g_array_index(points, Point, i - 1));
        if (length_of(leg) > NOISE)
            most = MAX(most, area_scale * length_of(leg) / length_of(map_vector(by, leg)));
    }
    return most > 0 ? most : transform_scale(by);
}

static void scale_lengths(Scene *scene, size_t index, double factor) {
    if (fabs(factor - 1) < NOISE)
        return;
    const DynDraw object = scene_edit_object(scene, index);
    for (const Property *p = object_type(object)->properties; p->name; p++)
        if (p->is_length)
            property_set(p, object.data,
                         (Value){.number = property_get(p, object.data).number * factor});
}

/* Mirrors the object about whichever axis leaves the least to turn. Returns what is left to do. */
static Transform take_mirror(Scene *scene, size_t index, Transform by) {
    if (by.xx * by.yy - by.xy * by.yx >= 0)
        return by;
    const bool left_to_right = by.xx <= by.yy;
    scene_mirror(scene, index, left_to_right);
    return transform_then(flip_transform((Flip){left_to_right, !left_to_right}, (Size){0}), by);
}

typedef struct {
    Point across, down;
} Axes;

static Axes mapped_axes(double angle, Transform by) {
    const double c = cos(radians(angle)), s = sin(radians(angle));
    return (Axes){map_vector(by, (Point){c, s}), map_vector(by, (Point){-s, c})};
}

static void map_box(Scene *scene, size_t index, Rect box, Transform by) {
    const Point center = transform_point(by, rect_center(box));
    const Transform rest = take_mirror(scene, index, by);
    Node *node = scene_edit_node(scene, index);
    const Axes axes = mapped_axes(node->angle, rest);
    const Point along = point_direction((Point){0}, axes.across);
    const double turn = remainder(atan2(along.y, along.x) / radians(1) - node->angle, 360);
    if (fabs(turn) > NOISE)
        node->angle = fmod(whole_if_near(fmod(node->angle + turn, 360) + 360, NOISE), 360);
    /* A text that takes its own size goes on doing so. */
    const bool is_text = object_type(scene_object(scene, index))->is_free_text;
    if (node->w > 0 || !is_text)
        node->w = box.w * denoised(length_of(axes.across)) +
                  box.h * denoised(fabs(point_dot(axes.down, along)));
    if (node->h > 0 || !is_text)
        node->h = box.h * denoised(fabs(point_cross(along, axes.down)));
    const Rect placed = rect_around(center, rect_size(scene_box(scene, index)));
    scene_set_box(scene, index, (Rect){placed.x, placed.y, node->w, node->h});
}

static const Point *mapped(GArray *points, Transform by) {
    for (guint i = 0; i < points->len; i++)
        g_array_index(points, Point, i) = transform_point(by, g_array_index(points, Point, i));
    return (const Point *)points->data;
}

static void map_points(Scene *scene, size_t index, GArray *points, Transform by) {
    g_autoptr(GArray) via = scene_via(scene, index);
    scene_set_points(scene, index, mapped(points, by), points->len);
    if (via)
        scene_set_via(scene, index, mapped(via, by), via->len);
}

void scene_map_object(Scene *scene, size_t index, Transform by, Lengths lengths) {
    if (scene_has_flag(scene, index, WRAPS_CHILDREN))
        return;
    if (motion_is_translation(by)) {
        scene_move_object(scene, index, (Point){by.dx, by.dy});
        return;
    }
    const Rect box = scene_box(scene, index);
    g_autoptr(GArray) points =
        object_points_property(scene_object(scene, index)) ? scene_points(scene, index) : NULL;
    if (lengths == LENGTHS_SCALE)
        scale_lengths(scene, index, points ? widening(points, by) : transform_scale(by));
    const Axes axes = mapped_axes(scene_node(scene, index)->angle, by);
    if (points && points->len > 0 && fabs(point_dot(axes.across, axes.down)) > NOISE)
        map_points(scene, index, points, by);
    else
        map_box(scene, index, box, by);
}
