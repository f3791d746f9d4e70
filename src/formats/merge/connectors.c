/* Tells the points of a connector that someone placed from those that followed its objects. */
#include "scene/connectors/connectors.h"
#include "formats/merge/state.h"
#include "object/json_writer.h"
#include "scene/query.h"

typedef enum { PART_START, PART_BENDS, PART_END, PARTS } Part;

typedef struct {
    GArray *points; /* NULL if the object is no connector that can be taken apart */
    bool is_worked_out[PARTS];
} Route;

static void route_finish(Route *route) {
    g_clear_pointer(&route->points, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Route, route_finish)

static Route route_of(const Revision *revision, Id id) {
    const Scene *scene = revision->drawing->scene;
    const size_t index = scene_find(scene, id);
    const DynDraw object = scene_object(scene, index);
    if (!object_is_connector(object) || scene_node(scene, index)->angle != 0 ||
        LIST_COUNT(property_get(object_points_property(object), object.data).points) < 2)
        return (Route){0};
    return (Route){scene_points(scene, index),
                   {object_end_target(object, END_FROM) != 0, connector_routes_itself(scene, index),
                    object_end_target(object, END_TO) != 0}};
}

static size_t part_length(const Route *route, Part part) {
    return part == PART_BENDS ? route->points->len - 2 : 1;
}

static Point point_of(const Route *route, Part part, size_t i) {
    return g_array_index(route->points, Point,
                         part == PART_END ? route->points->len - 1 : part + i);
}

static bool is_moved_by(const Route *from, const Route *to, Part part, Point by) {
    if (part_length(from, part) != part_length(to, part))
        return false;
    for (size_t i = 0; i < part_length(from, part); i++)
        if (point_distance(point_add(point_of(from, part, i), by), point_of(to, part, i)) >
            SAME_PLACE)
            return false;
    return true;
}

static bool is_same(const Route *a, const Route *b, Part part) {
    return is_moved_by(a, b, part, (Point){0});
}

static bool was_placed(const Route *base, const Route *side, Part part) {
    if (side->is_worked_out[part] || is_same(base, side, part))
        return false;
    if (part != PART_BENDS || !side->is_worked_out[PART_START] || !side->is_worked_out[PART_END])
        return true;
    /* Bends are carried along when both objects move. */
    const Point by = point_sub(point_of(side, PART_START, 0), point_of(base, PART_START, 0));
    return !is_moved_by(base, side, PART_BENDS, by) || !is_moved_by(base, side, PART_END, by);
}

bool connector_only_followed(const Merge *merge, Side side, Id id) {
    g_auto(Route) base = route_of(merge->sides[BASE], id);
    g_auto(Route) own = route_of(merge->sides[side], id);
    for (Part part = PART_START; part < PARTS; part++)
        if (!base.points || !own.points || was_placed(&base, &own, part))
            return false;
    return true;
}

static bool is_one_of(double value, double a, double b, double c) {
    return MIN(fabs(value - a), MIN(fabs(value - b), fabs(value - c))) <= SAME_PLACE;
}

/* All are carried when both objects move, and the first and last keep level with their ends. */
bool via_only_followed(const Merge *merge, Side side, Id id) {
    const Scene *base = merge_scene(merge, BASE), *own = merge_scene(merge, side);
    const size_t in_base = scene_find(base, id), in_own = scene_find(own, id);
    g_autoptr(GArray) before = scene_via(base, in_base), after = scene_via(own, in_own);
    if (!before || !after || before->len != after->len)
        return false;
    Point moves[2];
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t was = connector_target(base, in_base, end),
                     is = connector_target(own, in_own, end);
        if (was == SCENE_NONE || is == SCENE_NONE)
            return false;
        moves[end] = point_sub(rect_center(scene_box(own, is)), rect_center(scene_box(base, was)));
    }
    const bool both_moved =
        point_distance(moves[0], (Point){0}) > 0 && point_distance(moves[1], (Point){0}) > 0;
    const Point carried = both_moved ? point_mix(moves[0], moves[1], 0.5) : (Point){0};
    for (guint i = 0; i < before->len; i++) {
        const Point by = point_sub(g_array_index(after, Point, i), g_array_index(before, Point, i));
        const Point first = i == 0 ? moves[END_FROM] : carried,
                    last = i + 1 == before->len ? moves[END_TO] : carried;
        if (!is_one_of(by.x, carried.x, first.x, last.x) ||
            !is_one_of(by.y, carried.y, first.y, last.y))
            return false;
    }
    return true;
}

char *merge_connector_points(const Merge *merge, Id id) {
    g_auto(Route) base = route_of(merge->sides[BASE], id);
    g_auto(Route) ours = route_of(merge->sides[OURS], id);
    g_auto(Route) theirs = route_of(merge->sides[THEIRS], id);
    if (!base.points || !ours.points || !theirs.points)
        return NULL;
    g_autoptr(GString) out = g_string_new("[");
    for (Part part = PART_START; part < PARTS; part++) {
        const bool we_placed = was_placed(&base, &ours, part);
        const bool they_placed = was_placed(&base, &theirs, part);
        if (we_placed && they_placed && !is_same(&ours, &theirs, part))
            return NULL;
        const Route *chosen = they_placed || is_same(&base, &ours, part) ? &theirs : &ours;
        for (size_t i = 0; i < part_length(chosen, part); i++) {
            json_put_raw(out, NULL, "[");
            json_put_number(out, NULL, point_of(chosen, part, i).x);
            json_put_number(out, NULL, point_of(chosen, part, i).y);
            json_close(out, ']');
        }
    }
    return g_strconcat(out->str, "]", NULL);
}
