/* Attaches an imported arrow's ends. */
#include "formats/excalidraw/read/import.h"
#include "object/connector.h"

/* An arrow aims no nearer to the edge of its object than this fraction of it. */
static const double AIM_MARGIN = 0.05;

static Point point_of(const Entry *arrow, size_t index) {
    const Points *points =
        property_get(object_points_property(arrow->object.ref), arrow->object.ref.data).points;
    return transform_point(transform_rotation(arrow->node.angle, rect_center(arrow->node.box)),
                           rect_at(arrow->node.box, points->at[index]));
}

/* From the arrow as it is drawn, since each of the three forms of binding only describes that. */
static Point aim_of(const Entry *arrow, ConnectorEnd end, const Node *target) {
    const size_t last =
        property_get(object_points_property(arrow->object.ref), arrow->object.ref.data)
            .points->count -
        1;
    const Point center = rect_center(target->box);
    Point aim = point_of(arrow, end == END_TO ? last : 0);
    if (connector_routing(connector_of(arrow->object.ref)) != ROUTE_ELBOW) {
        const Point heading = point_direction(point_of(arrow, end == END_TO ? last - 1 : 1), aim);
        aim = point_add(aim, point_scale(heading, point_dot(point_sub(center, aim), heading)));
    }
    return rect_fraction(target->box,
                         transform_point(transform_rotation(-target->angle, center), aim));
}

static double aim_within(double fraction) {
    return round(100 * clamp(fraction, AIM_MARGIN, 1 - AIM_MARGIN)) / 100;
}

bool element_attach(const Entry *arrow, ConnectorEnd end, const Node *target) {
    const DynDraw object = arrow->object.ref;
    /* Our loops are never straight, and our lines never follow. */
    if (!object_is_connector(object) ||
        property_get(object_points_property(object), object.data).points->count < 2 ||
        (object_end_target(object, END_TO) == target->id &&
         connector_routing(connector_of(object)) == ROUTE_STRAIGHT))
        return false;
    const Point aim = aim_of(arrow, end, target);
    connector_set_attachment(
        connector_of(object), end,
        (Attachment){.target = target->id, .aim = {aim_within(aim.x), aim_within(aim.y)}});
    return true;
}
