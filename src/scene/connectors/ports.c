#include "scene/connectors/ports.h"

#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "scene/storage.h"

typedef enum { SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_COUNT } BoxSide;

static const Port sides[SIDE_COUNT] = {
    [SIDE_TOP] = {.name = "top", .at = {0.5, 0}, .heading = {0, -1}},
    [SIDE_RIGHT] = {.name = "right", .at = {1, 0.5}, .heading = {1, 0}},
    [SIDE_BOTTOM] = {.name = "bottom", .at = {0.5, 1}, .heading = {0, 1}},
    [SIDE_LEFT] = {.name = "left", .at = {0, 0.5}, .heading = {-1, 0}},
};

const char *side_facing(Point direction) {
    if (fabs(direction.x) >= fabs(direction.y))
        return sides[direction.x < 0 ? SIDE_LEFT : SIDE_RIGHT].name;
    return sides[direction.y < 0 ? SIDE_TOP : SIDE_BOTTOM].name;
}

static BoxSide side_named(const char *name) {
    BoxSide side = 0;
    while (side < SIDE_COUNT && g_strcmp0(sides[side].name, name) != 0)
        side++;
    return side;
}

bool is_side_name(const char *name) {
    return side_named(name) != SIDE_COUNT;
}

const char *mirrored_port(const char *name, bool left_to_right) {
    const BoxSide side = side_named(name);
    return side != SIDE_COUNT && (sides[side].heading.x != 0) == left_to_right
               ? sides[(side + 2) % SIDE_COUNT].name
               : name;
}

Transform scene_turn(const Scene *scene, size_t index) {
    return transform_rotation(scene_node(scene, index)->angle,
                              rect_center(scene_box(scene, index)));
}

Rect scene_seen_footprint(const Scene *scene, size_t index) {
    const Rect whole = scene_footprint(scene, index);
    Rect seen = whole;
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (scene_has_flag(scene, index, CLIPS_CHILDREN) &&
            !rect_encloses(scene_footprint(scene, index), seen))
            seen = rect_intersection(seen, scene_footprint(scene, index));
    return rect_is_nowhere(seen) ? whole : seen;
}

Path scene_seen_outline(const Scene *scene, size_t index) {
    Path whole = scene_outline_with_caption(scene, index);
    if (!scene_node(scene, index)->parent || !path_is_closed(&whole))
        return whole;
    const Rect seen = scene_seen_footprint(scene, index);
    if (rect_equal(seen, scene_footprint(scene, index)))
        return whole;
    Path cut = path_flatten(&whole, transform_scaling(1, (Point){0}), 0.1);
    path_finish(&whole);
    for (PathNode *node = cut.nodes; node < cut.nodes + cut.count; node++)
        node->at = (Point){clamp(node->at.x, seen.x, seen.x + seen.w),
                           clamp(node->at.y, seen.y, seen.y + seen.h)};
    return cut;
}

PortList *ports_across(const Path *line, double along) {
    const double step = 0.5 / path_length(line);
    const Point way = point_direction(path_point_at(line, MAX(along - step, 0)),
                                      path_point_at(line, MIN(along + step, 1)));
    const Point at = path_point_at(line, along);
    PortList *ports = port_list_new();
    port_list_add(ports, (Port){.at = at, .heading = {way.y, -way.x}});
    port_list_add(ports, (Port){.at = at, .heading = {-way.y, way.x}});
    return ports;
}

/* `object` is the one at `index`, as it is or as it was. */
static PortList *listed_ports(const Scene *scene, size_t index, DynDraw object) {
    if (!object_has_ports(object))
        return port_list_new();
    DrawContext context = scene_context(scene, index);
    context.size = rect_size(scene_box(scene, index));
    return ports_list(object, &context);
}

static PortList *own_ports(const Scene *scene, size_t index) {
    PortList *ports = listed_ports(scene, index, scene_object(scene, index));
    const Transform place = scene_transform(scene, index);
    for (guint i = 0; i < ports->len; i++) {
        Port *port = &PORT_AT(ports, i);
        const Point ahead = transform_point(place, point_add(port->at, port->heading));
        port->at = transform_point(place, port->at);
        port->heading = point_direction(port->at, ahead);
    }
    return ports;
}

/* Where a line from the middle of the box's side to its centre meets the outline. */
static Port side_port(const Scene *scene, size_t index, const Path *outline, BoxSide side) {
    const Rect box = scene_node(scene, index)->angle == 0 ? scene_seen_footprint(scene, index)
                                                          : scene_box(scene, index);
    const Transform turn = scene_turn(scene, index);
    const Point middle = rect_at(box, sides[side].at), center = rect_center(box);
    const Point edge = transform_point(turn, middle);
    const Point outside = transform_point(
        turn, point_add(middle, point_scale(sides[side].heading, 1 + box.w + box.h)));
    const double crossing = path_first_crossing(outline, outside, center);
    Port port = {
        .name = sides[side].name, .heading = point_direction(edge, outside), .only_by_name = true};
    if (crossing < 1)
        port.at = point_mix(outside, center, crossing);
    else if (path_length(outline) > 0)
        port.at = path_point_at(outline, path_nearest_fraction(outline, edge));
    else
        port.at = edge;
    return port;
}

/* Adds the side called `only`, or all of them for NULL. */
static void add_sides(const Scene *scene, size_t index, const char *only, PortList *ports) {
    g_auto(Path) outline = scene_seen_outline(scene, index);
    for (BoxSide side = 0; side < SIDE_COUNT; side++)
        if ((!only || strcmp(only, sides[side].name) == 0) &&
            !port_list_has(ports, sides[side].name))
            port_list_add(ports, side_port(scene, index, &outline, side));
}

PortList *scene_ports(const Scene *scene, size_t index) {
    PortList *ports = own_ports(scene, index);
    add_sides(scene, index, NULL, ports);
    return ports;
}

PortList *scene_ports_for(const Scene *scene, size_t index, const char *name) {
    g_autoptr(PortList) all = own_ports(scene, index);
    if (name)
        add_sides(scene, index, name, all);
    const bool is_found = name && port_list_has(all, name);
    PortList *usable = port_list_new();
    for (guint i = 0; i < all->len; i++)
        if (is_found ? strcmp(PORT_AT(all, i).name, name) == 0 : !PORT_AT(all, i).only_by_name)
            port_list_add(usable, PORT_AT(all, i));
    return usable;
}

/* The name of the port that has taken the place of `name`: it is new, and comes as far after the
 * last port that both lists have. NULL if there is none, as when a row was deleted. */
static const char *successor(const PortList *before, const PortList *now, const char *name) {
    guint was = 0;
    while (was < before->len && strcmp(PORT_AT(before, was).name, name) != 0)
        was++;
    if (was == before->len)
        return NULL;
    guint run = was; /* the first of the lost ports that lead up to it */
    while (run > 0 && !port_list_has(now, PORT_AT(before, run - 1).name))
        run--;
    guint at = 0;
    if (run > 0) {
        const char *kept = PORT_AT(before, run - 1).name;
        while (strcmp(PORT_AT(now, at).name, kept) != 0)
            at++;
        while (at < now->len && strcmp(PORT_AT(now, at).name, kept) == 0)
            at++;
    }
    at += was - run;
    return at < now->len && !port_list_has(before, PORT_AT(now, at).name) ? PORT_AT(now, at).name
                                                                          : NULL;
}

/* It starts from the transaction's start each time, so no half-typed name leads it astray. */
static void follow_renamed_port(Scene *scene, size_t index, ConnectorEnd end) {
    const size_t target = connector_target(scene, index, end);
    const DynConnector original = connector_of(scene_object_before(scene, index));
    if (target == SCENE_NONE || !original.vtable || !scene_holds_clone(scene, target) ||
        !object_has_ports(scene_object(scene, target)))
        return;
    const Attachment was = connector_attachment(original, end);
    Attachment is = connector_attachment(connector_of(scene_object(scene, index)), end);
    if (!was.port || !is.port || was.target != is.target)
        return;
    g_autoptr(PortList) before = listed_ports(scene, target, scene_object_before(scene, target));
    g_autoptr(PortList) now = listed_ports(scene, target, scene_object(scene, target));
    const char *renamed = port_list_has(now, was.port) ? NULL : successor(before, now, was.port);
    const char *name = renamed ? renamed : was.port;
    if (strcmp(name, is.port) == 0)
        return;
    is.port = name;
    connector_set_attachment(connector_of(scene_edit_object(scene, index)), end, is);
}

void connector_follow_renamed_ports(Scene *scene, size_t index) {
    follow_renamed_port(scene, index, END_FROM);
    follow_renamed_port(scene, index, END_TO);
}
