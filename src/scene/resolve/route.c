/* Decides which connectors need routing. Points are saved, and may have been placed by hand or by
 * another program, so a connector that went along with its objects is left as it is. */
#include "scene/connectors/connectors.h"
#include "scene/connectors/legs.h"
#include "scene/connectors/ports.h"
#include "scene/connectors/terminals.h"
#include "scene/resolve/steps.h"
#include "scene/routing/router.h"
#include "scene/sequence/sequence.h"

/* Two moves that differ by less than this are one. */
static const double SAME_MOVE = 1e-6;

static bool differ_in_more_than_color(DynDraw a, DynDraw b) {
    for (const Property *p = object_type(a)->properties; p->name; p++)
        if (p->kind != PROPERTY_COLOR && !property_equal(p, a.data, b.data))
            return true;
    return false;
}

/* An end that has only let go stays where it was. */
static bool has_new_properties(const Scene *scene, size_t index) {
    const DynDraw before = scene_object_before(scene, index), now = scene_object(scene, index);
    if (!scene_holds_clone(scene, index) || !differ_in_more_than_color(before, now))
        return false;
    const DynConnector connector = connector_of(now);
    if (!connector.vtable)
        return true;
    BoxDraw freed = object_clone(before);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        if (!connector_attachment(connector, end).target)
            connector_set_attachment(connector_of(freed.ref), end,
                                     connector_attachment(connector, end));
    const bool differs = differ_in_more_than_color(freed.ref, now);
    box_drop(&freed.any);
    return differs;
}

bool has_only_moved(const Scene *scene, size_t index, Point by) {
    if (is_invalidated(scene, index))
        return false;
    if (scene_has_flag(scene, index, WRAPS_CHILDREN)) {
        const size_t end = scene_subtree_end(scene, index);
        for (size_t i = index + 1; i < end; i = scene_subtree_end(scene, i))
            if (!has_only_moved(scene, i, by))
                return false;
        return true;
    }
    const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
    return before->w == now->w && before->h == now->h && before->angle == now->angle &&
           before->look == now->look &&
           point_distance(point_add(rect_origin(before->box), by), rect_origin(now->box)) <
               SAME_MOVE &&
           !has_new_properties(scene, index);
}

bool went_with_its_objects(const Scene *scene, size_t index) {
    const Point by = point_sub(rect_origin(scene_node(scene, index)->box),
                               rect_origin(scene_node_before(scene, index)->box));
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = connector_target(scene, index, end);
        if (target != SCENE_NONE && !has_only_moved(scene, target, by))
            return false;
    }
    return has_only_moved(scene, index, by);
}

/* How far the object has gone in the open transaction. A group goes as its first member does. */
static Point displacement(const Scene *scene, size_t index) {
    while (scene_has_flag(scene, index, WRAPS_CHILDREN) && index + 1 < scene_count(scene) &&
           scene_parent(scene, index + 1) == index)
        index++;
    return point_sub(rect_center(scene_node(scene, index)->box),
                     rect_center(scene_node_before(scene, index)->box));
}

/* If both its objects have moved, takes the connector's bends from where they were as far as those
 * have gone. */
static void carry_bends(Scene *scene, size_t index) {
    const size_t from = connector_target(scene, index, END_FROM),
                 to = connector_target(scene, index, END_TO);
    if (from == SCENE_NONE || to == SCENE_NONE)
        return;
    const Point first = displacement(scene, from), second = displacement(scene, to);
    if ((first.x == 0 && first.y == 0) || (second.x == 0 && second.y == 0))
        return;
    const Node before = *scene_node_before(scene, index);
    Node *node = scene_edit_node(scene, index);
    node->box = rect_moved(before.box, point_mix(first, second, 0.5));
    node->angle = before.angle;
    if (!scene_holds_clone(scene, index))
        return;
    const DynDraw connector = scene_edit_object(scene, index);
    for (const Property *p = object_type(connector)->properties; p->name; p++)
        if (p->kind == PROPERTY_POINTS)
            property_set(p, connector.data,
                         property_get(p, scene_object_before(scene, index).data));
}

static void level_corners(Scene *scene, size_t index) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = connector_target(scene, index, end);
        if (target != SCENE_NONE)
            connector_level_corners(scene, index, end, displacement(scene, target));
    }
}

void route_connectors(Scene *scene, const Indexes *connectors, const Indexes *changed,
                      const Indexes *moved) {
    g_autoptr(Indexes) wires = indexes_new();
    for (guint i = 0; i < connectors->len; i++) {
        const size_t index = INDEX_AT(connectors, i);
        if (is_message(scene, index) || went_with_its_objects(scene, index))
            continue;
        if (!indexes_contain(changed, index)) {
            carry_bends(scene, index);
            connector_follow_renamed_ports(scene, index);
            level_corners(scene, index);
        }
        if (connector_is_elbow(scene_object_before(scene, index)) &&
            !connector_has_legs(scene, index))
            scene_set_via(scene, index, NULL, 0);
        if (is_wire(scene, index))
            g_array_append_val(wires, index);
        else
            connector_route(scene, index);
    }
    wires_route(scene, wires, moved);
}
