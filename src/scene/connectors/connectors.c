#include "scene/connectors/connectors.h"

#include "scene/connectors/ports.h"
#include "scene/connectors/twins.h"
#include "scene/sequence/sequence.h"
#include "scene/storage.h"

/* Points that would move less than this stay, so that routing twice, or after saving has rounded
 * them, changes nothing. */
static const double SETTLED = 0.02;

/* A label that is slid this near to the middle goes there. */
static const double LABEL_SNAP = 6;

static DynConnector connector_at(const Scene *scene, size_t index) {
    return connector_of(scene_object(scene, index));
}

size_t connector_target(const Scene *scene, size_t index, ConnectorEnd end) {
    return scene_find(scene, object_end_target(scene_object(scene, index), end));
}

bool is_attached_connector(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    return object_end_target(object, END_FROM) || object_end_target(object, END_TO);
}

bool connector_routes_itself(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    return object_is_connector(object) &&
           (connector_is_loop(object) || connector_is_elbow(object) || is_message(scene, index));
}

static GArray *placed_points(const Scene *scene, size_t index, const Points *points) {
    const Rect own = rect_of_size(rect_size(scene_node(scene, index)->box));
    const Transform place = scene_transform(scene, index);
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(Point));
    for (size_t i = 0; i < LIST_COUNT(points); i++) {
        const Point at = transform_point(place, rect_at(own, points->at[i]));
        g_array_append_val(placed, at);
    }
    return placed;
}

static void place_points(Scene *scene, size_t index, const Property *property, const Point *at,
                         size_t count) {
    const DynDraw object = scene_edit_object(scene, index);
    Node *node = scene_edit_node(scene, index);
    object_place_points(object, property, at, count, &node->box, node->angle);
    node->angle = 0;
}

GArray *scene_points(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    return placed_points(scene, index,
                         property_get(object_points_property(object), object.data).points);
}

void scene_set_points(Scene *scene, size_t index, const Point *at, size_t count) {
    place_points(scene, index, object_points_property(scene_object(scene, index)), at, count);
}

GArray *scene_via(const Scene *scene, size_t index) {
    const DynConnector connector = connector_at(scene, index);
    const Points *via = connector.vtable ? connector_via(connector) : NULL;
    return via ? placed_points(scene, index, via) : NULL;
}

void scene_set_via(Scene *scene, size_t index, const Point *at, size_t count) {
    const DynDraw object = scene_object(scene, index);
    const Property *via = object_via_property(object);
    if (via && (count > 0 || !property_is_initial(via, object.data)))
        place_points(scene, index, via, at, count);
}

static void keep_only_ends(GArray *points) {
    if (points->len > 2)
        g_array_remove_range(points, 1, points->len - 2);
}

static void set_target(Scene *scene, size_t index, ConnectorEnd end, Id target) {
    connector_set_attachment(connector_of(scene_edit_object(scene, index)), end,
                             (Attachment){.target = target, .aim = AIM_AT_MIDDLE});
}

void connector_attach(Scene *scene, size_t index, ConnectorEnd end, Id target) {
    const bool was_loop = connector_is_loop(scene_object(scene, index));
    set_target(scene, index, end, target);
    if (!was_loop || connector_is_loop(scene_object(scene, index)))
        return;
    g_autoptr(GArray) points = scene_points(scene, index);
    keep_only_ends(points);
    if (points->len > 0)
        scene_set_points(scene, index, &g_array_index(points, Point, 0), points->len);
}

void connector_attach_port(Scene *scene, size_t index, ConnectorEnd end, Id target,
                           const char *port) {
    connector_attach(scene, index, end, target);
    connector_set_attachment(connector_of(scene_edit_object(scene, index)), end,
                             (Attachment){target, AIM_AT_MIDDLE, port});
}

void connector_mirror_aims(Scene *scene, size_t index, bool left_to_right) {
    for (ConnectorEnd end = END_FROM;
         end <= END_TO && !connector_is_loop(scene_object(scene, index)); end++) {
        const size_t target = connector_target(scene, index, end);
        if (target != SCENE_NONE && object_is_connector(scene_object(scene, target)))
            continue;
        Attachment attachment = connector_attachment(connector_at(scene, index), end);
        double *aim = left_to_right ? &attachment.aim.x : &attachment.aim.y;
        *aim = round(1000 * (1 - *aim)) / 1000;
        attachment.port = mirrored_port(attachment.port, left_to_right);
        connector_set_attachment(connector_of(scene_edit_object(scene, index)), end, attachment);
    }
}

static bool is_settled(const GArray *old, const GArray *points) {
    for (guint i = 0; i < old->len && i < points->len; i++)
        if (point_distance(g_array_index(old, Point, i), g_array_index(points, Point, i)) > SETTLED)
            return false;
    return old->len == points->len;
}

bool connector_settle(Scene *scene, size_t index, const GArray *points) {
    g_autoptr(GArray) old = scene_points(scene, index);
    if (is_settled(old, points))
        return false;
    scene_set_points(scene, index, &g_array_index(points, Point, 0), points->len);
    return true;
}

void connector_route(Scene *scene, size_t index) {
    const DynDraw connector = scene_object(scene, index);
    const bool was_elbow = connector_is_elbow(scene_object_before(scene, index));
    if (!is_attached_connector(scene, index) && !connector_is_elbow(connector) && !was_elbow)
        return;
    g_autoptr(GArray) points = scene_points(scene, index);
    g_auto(Terminals) terminals = {0};
    if (!terminals_init(&terminals, scene, index, points))
        return;
    const Terminal *ends = terminals.at;
    while (points->len < 2)
        g_array_append_val(points, ends[points->len].anchor);
    if (terminals.targets[END_FROM] != SCENE_NONE && connector_goes_round_corner(connector)) {
        route_loop(&ends[END_FROM], connector_is_elbow(connector), points);
    } else if (connector_is_elbow(connector)) {
        route_elbow(ends, points);
    } else {
        if (was_elbow)
            keep_only_ends(points);
        twins_part(scene, index, &terminals);
        route_direct(ends, points);
    }
    connector_settle(scene, index, points);
}

Indexes *connectors_of(const Scene *scene, const Indexes *objects) {
    Indexes *connectors = indexes_new();
    g_autoptr(Indexes) groups = indexes_new(); /* whose boxes change with their members */
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (connector_at(scene, index).vtable)
            g_array_append_val(connectors, index);
        attached_list(scene, scene_node(scene, index)->id, connectors);
        if (i == 0 ||
            scene_node(scene, index)->parent != scene_node(scene, INDEX_AT(objects, i - 1))->parent)
            scene_list_groups_above(scene, index, groups);
    }
    indexes_make_set(groups);
    for (guint i = 0; i < groups->len; i++)
        attached_list(scene, scene_node(scene, INDEX_AT(groups, i))->id, connectors);
    indexes_make_set(connectors);
    return connectors;
}

/* Frees each end whose object is on the other side of `set` from the connector. */
static void release_across(Scene *scene, size_t index, const Indexes *set) {
    for (int end = END_FROM; end <= END_TO; end++) {
        const size_t target = connector_target(scene, index, (ConnectorEnd)end);
        if (target != SCENE_NONE && indexes_contain(set, target) != indexes_contain(set, index))
            set_target(scene, index, (ConnectorEnd)end, 0);
    }
}

void connectors_let_go(Scene *scene, const Indexes *moved) {
    for (guint i = 0; i < moved->len; i++)
        if (connector_at(scene, INDEX_AT(moved, i)).vtable &&
            !is_message(scene, INDEX_AT(moved, i)))
            release_across(scene, INDEX_AT(moved, i), moved);
}

void connector_slide_label(Scene *scene, size_t index, Point point) {
    g_auto(Path) line = scene_outline(scene, index);
    const double nearest = path_nearest_fraction(&line, point);
    const bool is_central = fabs(nearest - 0.5) * path_length(&line) <= LABEL_SNAP;
    connector_set_label_position(connector_of(scene_edit_object(scene, index)),
                                 is_central ? 0.5 : nearest);
}

void connectors_release(Scene *scene, const Indexes *doomed) {
    sequences_release(scene, doomed);
    g_autoptr(Indexes) connectors = connectors_of(scene, doomed);
    for (guint i = 0; i < connectors->len; i++)
        if (!indexes_contain(doomed, INDEX_AT(connectors, i)))
            release_across(scene, INDEX_AT(connectors, i), doomed);
}
