/* Attaches an imported arrow's ends. */
#include "formats/excalidraw/read/import.h"
#include "shapes/arrowhead.h"

/* An arrow aims no nearer to the edge of its object than this fraction of it. */
static const double AIM_MARGIN = 0.05;

static Point point_of(const Entry *arrow, size_t index) {
    const Points *points = object_get(arrow->object.ref, "points").points;
    return transform_point(transform_rotation(arrow->node.angle, rect_center(arrow->node.box)),
                           rect_at(arrow->node.box, points->at[index]));
}

/* From the arrow as it is drawn, since each of the three forms of binding only describes that. */
static Point aim_of(const Entry *arrow, ConnectorEnd end, const Node *target) {
    const size_t last = object_get(arrow->object.ref, "points").points->count - 1;
    const Point center = rect_center(target->box);
    Point aim = point_of(arrow, end == END_TO ? last : 0);
    if (object_get(arrow->object.ref, "route").index != ROUTE_ELBOW) {
        const Point heading = point_direction(point_of(arrow, end == END_TO ? last - 1 : 1), aim);
        aim = point_add(aim, point_scale(heading, point_dot(point_sub(center, aim), heading)));
    }
    return rect_fraction(target->box,
                         transform_point(transform_rotation(-target->angle, center), aim));
}

static Value aim_value(double fraction) {
    return (Value){.number = round(100 * clamp(fraction, AIM_MARGIN, 1 - AIM_MARGIN)) / 100};
}

bool element_attach(const Entry *arrow, ConnectorEnd end, const Node *target) {
    static const struct {
        const char *id, *x, *y;
    } keys[] = {[END_FROM] = {"from", "from_x", "from_y"}, [END_TO] = {"to", "to_x", "to_y"}};
    const DynDraw object = arrow->object.ref;
    /* Our loops are never straight, and our lines never follow. */
    if (!object_is_connector(object) || object_get(object, "points").points->count < 2 ||
        (object_get(object, "to").id == target->id &&
         object_get(object, "route").index == ROUTE_STRAIGHT))
        return false;
    const Point aim = aim_of(arrow, end, target);
    object_set(object, keys[end].id, (Value){.id = target->id});
    object_set(object, keys[end].x, aim_value(aim.x));
    object_set(object, keys[end].y, aim_value(aim.y));
    return true;
}
