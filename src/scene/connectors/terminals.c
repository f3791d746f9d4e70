#include "scene/connectors/terminals.h"

#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/query.h"

bool connector_is_loop(DynDraw connector) {
    const Id from = object_end_target(connector, END_FROM);
    return from && from == object_end_target(connector, END_TO);
}

bool connector_is_elbow(DynDraw connector) {
    return connector_routing(connector_of(connector)) == ROUTE_ELBOW;
}

bool connector_goes_round_corner(DynDraw connector) {
    if (!connector_is_loop(connector))
        return false;
    const char *from = connector_attachment(connector_of(connector), END_FROM).port,
               *to = connector_attachment(connector_of(connector), END_TO).port;
    return !(connector_is_elbow(connector) && from && to && strcmp(from, to) != 0);
}

static Point aim_of(DynDraw connector, ConnectorEnd end) {
    return connector_is_loop(connector) ? AIM_AT_MIDDLE
                                        : connector_attachment(connector_of(connector), end).aim;
}

/* An end that names a port, or aims at the middle, takes whichever of its ports suits, and any
 * other keeps to the nearest. The terminal borrows `ports`, which is for the caller to free. */
static Terminal terminal_of(const Scene *scene, DynDraw connector, ConnectorEnd end, size_t target,
                            PortList **ports) {
    const Point fraction = aim_of(connector, end);
    const Point aim =
        transform_point(scene_turn(scene, target), rect_at(scene_box(scene, target), fraction));
    Terminal terminal = terminal_on(
        scene_seen_outline(scene, target),
        rect_union(scene_seen_footprint(scene, target), scene_caption_box(scene, target)), aim);
    const char *name = connector_attachment(connector_of(connector), end).port;
    if (!name && !connector_is_loop(connector) && !object_has_ports(scene_object(scene, target)) &&
        !path_is_closed(&terminal.outline) && path_length(&terminal.outline) > 0) {
        const bool goes_by_length = object_is_connector(scene_object(scene, target)) ||
                                    point_distance(fraction, AIM_AT_MIDDLE) == 0;
        const double along =
            goes_by_length ? fraction.x : path_nearest_fraction(&terminal.outline, aim);
        terminal.anchor = path_point_at(&terminal.outline, along);
        if (connector_is_elbow(connector)) {
            *ports = ports_across(&terminal.outline, along);
            terminal.ports = &PORT_AT(*ports, 0);
            terminal.port_count = (*ports)->len;
        }
        return terminal;
    }
    if (connector_goes_round_corner(connector) ||
        (!name && !object_has_ports(scene_object(scene, target))))
        return terminal;
    *ports = scene_ports_for(scene, target, name);
    terminal.ports = (const Port *)(*ports)->data;
    terminal.port_count = MIN((*ports)->len, PORT_LIMIT);
    if (terminal.port_count == 0)
        return terminal;
    if (g_strcmp0(terminal.ports->name, name) == 0) {
        terminal.anchor =
            point_mix(terminal.ports->at, terminal.ports[terminal.port_count - 1].at, 0.5);
    } else if (point_distance(fraction, AIM_AT_MIDDLE) > 0) {
        terminal.ports = nearest_port(terminal.ports, (*ports)->len, aim);
        terminal.port_count = 1;
        terminal.anchor = terminal.ports->at;
    }
    return terminal;
}

/* A group's box takes in a connector that is its member, which would chase it for ever. */
static bool can_follow(const Scene *scene, size_t index, size_t target) {
    return target != SCENE_NONE && target != index &&
           !(scene_has_flag(scene, target, WRAPS_CHILDREN) && target < index &&
             index < scene_subtree_end(scene, target));
}

bool terminals_init(Terminals *terminals, const Scene *scene, size_t index, const GArray *points) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = connector_target(scene, index, end);
        terminals->targets[end] = can_follow(scene, index, target) ? target : SCENE_NONE;
        if (terminals->targets[end] == SCENE_NONE && points->len < 2)
            return false;
    }
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        terminals->at[end] = terminals->targets[end] != SCENE_NONE
                                 ? terminal_of(scene, scene_object(scene, index), end,
                                               terminals->targets[end], &terminals->ports[end])
                                 : terminal_free_at(g_array_index(
                                       points, Point, end == END_TO ? points->len - 1 : 0));
    return true;
}

void terminals_finish(Terminals *terminals) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        path_finish(&terminals->at[end].outline);
        g_clear_pointer(&terminals->ports[end], g_array_unref);
    }
}
