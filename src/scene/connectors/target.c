#include "scene/connectors/target.h"

#include "object/label.h"
#include "object/sequenced.h"
#include "object/widget.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/connectors/routes.h"
#include "scene/sequence/sequence.h"
#include "scene/storage.h"

/* Either side of an outline. */
static const double EDGE_REACH = 10;

/* A connector takes no end this near to its own, where the object that it joins is meant. */
static const double CLEAR_OF_ENDS = 20;

/* A group has no ink to be found by, so it is found by a member within this distance. */
static const double MEMBER_REACH = 150;

/* The longer sides of an image that is an icon, of a group that is one symbol, and of a shape that
 * is no mere ground for arrows to be drawn on. */
static const double LARGEST_ICON = 128, LARGEST_SYMBOL = 240, LARGEST_MODEST = 360;

/* An end that is dropped further into a node than this floats. */
static const double RIM = 16;

/* A drop this near a port goes there, and one this near a middle line aims along it. */
static const double PORT_SNAP = 12, MIDDLE_SNAP = 8;

/* As fractions of the object: the most that the middle may take, and the furthest out to aim. */
static const double AIM_SNAP = 0.18, AIM_REACH = 0.42;

typedef enum { OFF, INSIDE, AT_EDGE } Bearing;

static Bearing bearing_of(const Path *outline, Point point) {
    if (path_distance(outline, point) <= EDGE_REACH)
        return AT_EDGE;
    return path_is_closed(outline) && path_contains(outline, point) ? INSIDE : OFF;
}

static double longer_side(const Scene *scene, size_t index) {
    const Rect box = scene_box(scene, index);
    return MAX(box.w, box.h);
}

bool scene_is_icon(const Scene *scene, size_t index) {
    return object_shows_image(scene_object(scene, index)) &&
           longer_side(scene, index) <= LARGEST_ICON;
}

static bool is_ground(const Scene *scene, size_t index) {
    return object_is_backdrop(scene_object(scene, index)) && !scene_is_icon(scene, index);
}

bool object_is_diagram_node(DynDraw object) {
    return !object_is_backdrop(object) && !object_points_property(object) &&
           !widget_of(object).vtable && !object_type(object)->is_free_text &&
           sequenced_part(object) == PART_NONE;
}

bool scene_is_diagram_node(const Scene *scene, size_t index) {
    return object_is_diagram_node(scene_object(scene, index)) || scene_is_icon(scene, index);
}

bool scene_has_connectors(const Scene *scene, size_t index) {
    g_autoptr(Indexes) found = indexes_new();
    for (const size_t end = scene_subtree_end(scene, index); index < end && found->len == 0;
         index++)
        attached_list(scene, scene_node(scene, index)->id, found);
    return found->len > 0;
}

/* Whether `index` is the connector, or hangs on it through any number of others. */
static bool follows(const Scene *scene, size_t index, size_t connector) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Indexes) pending = g_array_append_val(indexes_new(), index);
    for (guint i = 0; i < pending->len; i++) {
        if (INDEX_AT(pending, i) == connector)
            return true;
        for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
            const size_t target = connector_target(scene, INDEX_AT(pending, i), end);
            if (target != SCENE_NONE && g_hash_table_add(seen, GSIZE_TO_POINTER(target)))
                g_array_append_val(pending, target);
        }
    }
    return false;
}

static bool takes_branch(const Path *line, Point point, Point other_end) {
    return path_distance(line, point) <= EDGE_REACH / 2 && bearing_of(line, other_end) == OFF &&
           point_distance(path_point_at(line, 0), point) > CLEAR_OF_ENDS &&
           point_distance(path_point_at(line, 1), point) > CLEAR_OF_ENDS;
}

static bool has_strips(const Scene *scene, size_t index) {
    if (!object_has_ports(scene_object(scene, index)))
        return false;
    g_autoptr(PortList) ports = scene_ports(scene, index);
    return PORT_AT(ports, 0).strip.h > 0;
}

static bool takes_end(const Scene *scene, size_t index, Point point, Point other_end) {
    if (scene_is_clipped_at(scene, index, point))
        return false;
    const DynDraw object = scene_object(scene, index);
    g_auto(Path) outline = scene_seen_outline(scene, index);
    if (object_is_connector(object))
        return takes_branch(&outline, point, other_end);
    const Bearing here = bearing_of(&outline, point), there = bearing_of(&outline, other_end);
    if (is_ground(scene, index))
        return here == AT_EDGE && there != AT_EDGE;
    if (here == OFF || there == OFF)
        return here != OFF;
    if (has_strips(scene, index)) /* from one row to another */
        return true;
    return (here == AT_EDGE || there == AT_EDGE) && !scene_is_container(scene, index) &&
           !object_shows_image(object) && path_is_closed(&outline) &&
           longer_side(scene, index) <= LARGEST_MODEST;
}

/* A labelled shape or a control means something by itself, even in a group. */
static bool stands_alone(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const DrawContext context = scene_context(scene, index);
    return widget_of(object).vtable || object_has_ports(object) ||
           (label_of(object).vtable && !object_type(object)->is_free_text &&
            *label_layout(label_of(object), &context).text);
}

/* An arrow within a group is between its members. */
static size_t whole_of(const Scene *scene, size_t index, Point other_end) {
    if (stands_alone(scene, index))
        return index;
    for (size_t group; (group = scene_parent(scene, index)) != SCENE_NONE; index = group)
        if (!scene_has_flag(scene, group, WRAPS_CHILDREN) ||
            longer_side(scene, group) > LARGEST_SYMBOL ||
            rect_contains(scene_box(scene, group), other_end))
            break;
    return index;
}

size_t scene_whole_of(const Scene *scene, size_t index) {
    return whole_of(scene, index, (Point){INFINITY, INFINITY});
}

static Indexes *candidates_at(Scene *scene, Point point) {
    const Rect spot = rect_around(point, (Size){0, 0});
    g_autoptr(Indexes) near = scene_query(scene, rect_grown(spot, MEMBER_REACH));
    Indexes *candidates = indexes_new();
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        if (rect_overlaps(scene_extent(scene, index), rect_grown(spot, EDGE_REACH)))
            g_array_append_val(candidates, index);
        scene_list_groups_above(scene, index, candidates);
    }
    indexes_make_set(candidates);
    return candidates;
}

Id connector_target_at(Scene *scene, size_t connector, Point point, Point other_end) {
    g_autoptr(Indexes) candidates = candidates_at(scene, point);
    for (guint i = candidates->len; i-- > 0;) {
        const size_t index = INDEX_AT(candidates, i);
        if (takes_end(scene, index, point, other_end) && !follows(scene, index, connector))
            return scene_node(scene, whole_of(scene, index, other_end))->id;
    }
    return 0;
}

/* Rounding keeps a file short. */
static Point rounded(Point aim, double parts) {
    return (Point){round(parts * aim.x) / parts, round(parts * aim.y) / parts};
}

static Point fraction_of(const Scene *scene, size_t target, Point point) {
    const Rect box = scene_box(scene, target);
    const Point at =
        rect_fraction(box, transform_point(transform_inverse(scene_turn(scene, target)), point));
    return (Point){box.w > 0 ? at.x : 0.5, box.h > 0 ? at.y : 0.5};
}

static Point aim_on_line(const Scene *scene, size_t target, const Path *line, Point point) {
    const double along = path_nearest_fraction(line, point);
    if (fabs(along - 0.5) * path_length(line) <= MIDDLE_SNAP / 2)
        return AIM_AT_MIDDLE;
    return rounded(object_is_connector(scene_object(scene, target))
                       ? (Point){along, 0.5}
                       : fraction_of(scene, target, path_point_at(line, along)),
                   1000);
}

static double snapped_aim(double fraction, double side, double snap) {
    return fabs(fraction - 0.5) > MIN(AIM_SNAP, snap / side)
               ? clamp(fraction, 0.5 - AIM_REACH, 0.5 + AIM_REACH)
               : 0.5;
}

static bool is_on_strip(const Port *port, Point point) {
    const Point offset = point_sub(point, port->at);
    const double out = point_dot(offset, port->heading),
                 aside = point_dot(offset, (Point){port->heading.y, -port->heading.x});
    return port->strip.h > 0 && out <= EDGE_REACH && -out <= port->strip.w &&
           fabs(aside) <= port->strip.h / 2;
}

/* The object's own ports come first, so a row wins over the side that it is on. */
const Port *port_near(const PortList *ports, Rect box, Point point) {
    const double reach = MIN(PORT_SNAP, MIN(box.w, box.h) / 4);
    const Port *found = NULL;
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &PORT_AT(ports, i);
        if (is_on_strip(port, point))
            return port;
        const double distance = point_distance(port->at, point);
        if (distance <= reach &&
            (!found || (distance < point_distance(found->at, point) &&
                        (is_side_name(found->name) || !is_side_name(port->name)))))
            found = port;
    }
    return found;
}

static Point aim_within(const Scene *scene, size_t target, const Path *outline, Point point) {
    if (has_strips(scene, target)) /* an aim off the middle would seem to mean a row */
        return AIM_AT_MIDDLE;
    const Rect box = scene_box(scene, target);
    const Point at = fraction_of(scene, target, point);
    g_autoptr(PortList) ports = scene_ports_for(scene, target, NULL);
    const double snap = ports->len > 0 ? INFINITY : MIDDLE_SNAP;
    const Point aim = {snapped_aim(at.x, box.w, snap), snapped_aim(at.y, box.h, snap)};
    if (ports->len > 0 && point_distance(aim, AIM_AT_MIDDLE) > 0)
        return fraction_of(scene, target, nearest_port(&PORT_AT(ports, 0), ports->len, point)->at);
    const bool floats = path_distance(outline, point) > RIM &&
                        scene_is_diagram_node(scene, target) &&
                        longer_side(scene, target) <= LARGEST_MODEST;
    return floats ? AIM_AT_MIDDLE : aim;
}

void connector_drop(Scene *scene, size_t index, ConnectorEnd end, Point point, Point other_end) {
    if (message_drop(scene, index, end, point, other_end))
        return;
    Attachment attachment = {.target = connector_target_at(scene, index, point, other_end),
                             .aim = AIM_AT_MIDDLE};
    connector_attach(scene, index, end, attachment.target);
    if (!attachment.target)
        return;
    const size_t target = scene_find(scene, attachment.target);
    g_auto(Path) outline = scene_seen_outline(scene, target);
    g_autoptr(PortList) ports = scene_ports(scene, target);
    if (path_is_closed(&outline) || object_has_ports(scene_object(scene, target))) {
        const Port *port = port_near(ports, scene_box(scene, target), point);
        attachment.port = port ? port->name : NULL;
        attachment.aim = rounded(aim_within(scene, target, &outline, point), 100);
    } else {
        attachment.aim = aim_on_line(scene, target, &outline, point);
    }
    const DynConnector connector = connector_of(scene_edit_object(scene, index));
    connector_set_attachment(connector, end, attachment);
    if (connector_attachment(connector, end).port) /* so that it floats if the port goes */
        connector_attach_port(scene, index, end, attachment.target, attachment.port);
}
