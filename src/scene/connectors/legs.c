#include "scene/connectors/legs.h"

#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/transaction.h"

/* More than the rounding of a saved point. */
static const double ON_LEG = 0.1;

/* The shortest leg that a drag adds at an end: a head and a rounded corner fit on it. */
static const double STUB = 28;

/* How far from the middle of a side, as a fraction of it, an end may slide. */
static const double SLIDE = 0.42;

bool connector_has_legs(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    return object_is_connector(object) && object_via_property(object) &&
           connector_routing(connector_of(object)) == ROUTE_ELBOW;
}

Point leg_across(Point a, Point b) {
    return fabs(a.x - b.x) < fabs(a.y - b.y) ? (Point){1, 0} : (Point){0, 1};
}

static Point levelled(Point point, Point across, Point with) {
    return across.x != 0 ? (Point){with.x, point.y} : (Point){point.x, with.y};
}

static bool is_on_leg(Point point, const Point leg[2]) {
    return point_distance(
               point, point_mix(leg[0], leg[1], segment_nearest(leg[0], leg[1], point))) <= ON_LEG;
}

/* The box along whose sides the end may slide; nowhere if the end keeps to one point. */
static Rect sliding_box(const Scene *scene, size_t index, ConnectorEnd end) {
    const size_t target = connector_target(scene, index, end);
    if (target == SCENE_NONE || object_has_ports(scene_object(scene, target)) ||
        connector_attachment(connector_of(scene_object(scene, index)), end).port)
        return RECT_NOWHERE;
    g_auto(Path) outline = scene_seen_outline(scene, target);
    return path_is_closed(&outline) ? scene_seen_footprint(scene, target) : RECT_NOWHERE;
}

/* Just off a box there is no room to turn into it, so the leg goes to the nearer place that works.
 */
static Point clear_of_corner(Rect box, Point across, Point through) {
    const double side = point_dot((Point){box.w, box.h}, across);
    const double off = point_dot(point_sub(through, rect_center(box)), across);
    const double on_side = SLIDE * side, beyond = side / 2 + STUB;
    if (rect_is_nowhere(box) || fabs(off) <= on_side || fabs(off) >= beyond)
        return through;
    const double wanted = fabs(off) < (on_side + beyond) / 2 ? on_side : beyond;
    return point_add(through, point_scale(across, copysign(wanted, off) - off));
}

/* Adds the corner that a moved leg needs to reach its end at `tip`, unless the end can slide. */
static void add_end_corner(GArray *corners, Rect box, Point tip, Point next, Point through) {
    const Point across = leg_across(tip, next);
    const bool slides = !rect_is_nowhere(box);
    const double stub = MIN(STUB, point_distance(tip, next) / 3);
    const Point from =
        slides ? rect_center(box) : point_add(tip, point_scale(point_direction(tip, next), stub));
    const Point corner = levelled(from, across, through);
    if (slides ? !rect_contains(box, corner) : point_distance(from, corner) > ON_LEG)
        g_array_append_val(corners, corner);
}

/* The first leg that holds the point; past the last if none does. */
static size_t leg_holding(const GArray *points, Point point) {
    size_t leg = 0;
    while (leg + 1 < points->len && !is_on_leg(point, &g_array_index(points, Point, leg)))
        leg++;
    return leg;
}

/* Corners that the route no longer passes through are in no such range, and so are forgotten. */
static void keep_corners(GArray *corners, const GArray *via, const GArray *points, size_t first,
                         size_t end, const Point moved[2]) {
    for (guint i = 0; via && i < via->len; i++) {
        const Point corner = g_array_index(via, Point, i);
        const size_t leg = leg_holding(points, corner);
        if (leg >= first && leg < end && !is_on_leg(corner, moved))
            g_array_append_val(corners, corner);
    }
}

void connector_place_leg(Scene *scene, size_t index, size_t leg, Point through) {
    g_autoptr(GArray) points = scene_points(scene, index), via = scene_via(scene, index);
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Point));
    const Point *ends = &g_array_index(points, Point, leg), across = leg_across(ends[0], ends[1]);
    const bool is_tip[] = {leg == 0, leg + 2 == points->len};
    Rect boxes[2];
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        boxes[end] = is_tip[end] ? sliding_box(scene, index, end) : RECT_NOWHERE;
        through = clear_of_corner(boxes[end], across, through);
    }
    keep_corners(corners, via, points, 0, leg, ends);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Point corner = levelled(ends[end], across, through);
        if (is_tip[end])
            add_end_corner(corners, boxes[end], ends[end], ends[!end], through);
        else
            g_array_append_val(corners, corner);
        if (end == END_FROM && is_tip[END_FROM] && is_tip[END_TO]) { /* it has no corner to keep */
            const Point middle = levelled(point_mix(ends[0], ends[1], 0.5), across, through);
            g_array_append_val(corners, middle);
        }
    }
    keep_corners(corners, via, points, leg + 1, points->len - 1, ends);
    scene_set_via(scene, index, (const Point *)corners->data, corners->len);
}

static size_t count_on_leg(const GArray *points, const GArray *via, size_t leg) {
    size_t count = 0;
    for (guint i = 0; leg + 1 < points->len && i < via->len; i++)
        count += is_on_leg(g_array_index(via, Point, i), &g_array_index(points, Point, leg));
    return count;
}

/* A leg with one corner may only be hanging on its neighbour. */
bool leg_is_placed(const GArray *points, const GArray *via, size_t leg) {
    const size_t count = via ? count_on_leg(points, via, leg) : 0;
    return count > 1 || (count == 1 && (leg == 0 || count_on_leg(points, via, leg - 1) < 2) &&
                         count_on_leg(points, via, leg + 1) < 2);
}

static Point placed_before(const Scene *scene, size_t index, Point fraction) {
    const Node *node = scene_node_before(scene, index);
    return transform_point(transform_rotation(node->angle, rect_center(node->box)),
                           rect_at(node->box, fraction));
}

/* A point that the end's leg should now be in line with. */
static Point new_level(const Scene *scene, size_t index, ConnectorEnd end, Point moved_tip) {
    const size_t target = connector_target(scene, index, end);
    if (target == SCENE_NONE) {
        g_autoptr(GArray) points = scene_points(scene, index);
        return g_array_index(points, Point, end == END_FROM ? 0 : points->len - 1);
    }
    const Attachment now = connector_attachment(connector_of(scene_object(scene, index)), end);
    g_autoptr(PortList) ports = now.port ? scene_ports_for(scene, target, now.port) : NULL;
    if (ports && ports->len > 0)
        return PORT_AT(ports, 0).at;
    return now.target == object_end_target(scene_object_before(scene, index), end)
               ? moved_tip
               : rect_center(scene_footprint(scene, target));
}

void connector_level_corners(Scene *scene, size_t index, ConnectorEnd end, Point by) {
    g_autoptr(GArray) via = scene_via(scene, index);
    const DynDraw before = scene_object_before(scene, index);
    if (!via || !connector_has_legs(scene, index))
        return;
    const Points *line = property_get(object_points_property(before), before.data).points;
    const Points *old = connector_via(connector_of(before));
    if (LIST_COUNT(line) < 2 || LIST_COUNT(old) != via->len)
        return;
    const Point leg[] = {
        placed_before(scene, index, line->at[end == END_FROM ? 0 : line->count - 1]),
        placed_before(scene, index, line->at[end == END_FROM ? 1 : line->count - 2])};
    const Point level = new_level(scene, index, end, point_add(leg[0], by));
    Point *at = (Point *)via->data;
    bool has_moved = false;
    for (guint i = 0; i < via->len; i++) {
        const Point wanted = levelled(at[i], leg_across(leg[0], leg[1]), level);
        if (is_on_leg(placed_before(scene, index, old->at[i]), leg) &&
            point_distance(wanted, at[i]) > ON_LEG) {
            at[i] = wanted;
            has_moved = true;
        }
    }
    if (has_moved)
        scene_set_via(scene, index, at, via->len);
}

void connector_reset_route(Scene *scene, size_t index) {
    g_autoptr(GArray) points = scene_points(scene, index);
    const Point *at = (const Point *)points->data;
    scene_set_via(scene, index, NULL, 0);
    if (points->len > 2)
        scene_set_points(scene, index, (const Point[]){at[0], at[points->len - 1]}, 2);
    scene_invalidate(scene, index);
}

void connector_start_avoiding(Scene *scene, size_t index) {
    const Property *avoids =
        property_find_purpose(object_type(scene_object(scene, index))->properties, PURPOSE_AVOIDS);
    if (avoids)
        property_set(avoids, scene_edit_object(scene, index).data, (Value){.flag = true});
}
