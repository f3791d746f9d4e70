#include "scene/connectors/connectors.h"

#include "scene/connectors/routes.h"
#include "scene/storage.h"
#include "trait/shared.h"

#include <string.h>

/* Points that would move less than this stay, so that routing twice, or after saving has rounded
 * them, changes nothing. */
static const double SETTLED = 0.02;

/* A label that is slid this near to the middle goes there. */
static const double LABEL_SNAP = 6;

static const char *const end_names[] = {"from", "to"};

static const char *const aim_names[2][2] = {{"from_x", "from_y"}, {"to_x", "to_y"}};

/* As fractions of the object: a drop this near its middle aims there, and none aims further out. */
static const double AIM_SNAP = 0.18, AIM_REACH = 0.42;

bool object_is_connector(DynDraw object) {
    const Property *to = object_property(object, end_names[END_TO]);
    return to && to->kind == PROPERTY_ID && object_points_property(object);
}

size_t connector_target(const Scene *scene, size_t index, ConnectorEnd end) {
    return scene_find(scene, object_get(scene_object(scene, index), end_names[end]).id);
}

static bool is_loop(DynDraw connector) {
    const Id from = object_get(connector, end_names[END_FROM]).id;
    return from && from == object_get(connector, end_names[END_TO]).id;
}

static bool is_elbow(DynDraw connector) {
    const Property *route = object_property(connector, "route");
    return route && route->kind == PROPERTY_CHOICE &&
           strcmp(route->choices[property_get(route, connector.data).index], "elbow") == 0;
}

bool connector_routes_itself(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    return object_is_connector(object) && (is_loop(object) || is_elbow(object));
}

GArray *scene_points(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const Points *points = property_get(object_points_property(object), object.data).points;
    const Rect own = rect_of_size(rect_size(scene_node(scene, index)->box));
    const Transform place = scene_transform(scene, index);
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(Point));
    for (size_t i = 0; i < LIST_COUNT(points); i++) {
        const Point at = transform_point(place, rect_at(own, points->at[i]));
        g_array_append_val(placed, at);
    }
    return placed;
}

void scene_set_points(Scene *scene, size_t index, const Point *at, size_t count) {
    Node *node = scene_edit_node(scene, index);
    const Points *points = points_new(at, count, &node->box);
    node->angle = 0;
    const DynDraw object = scene_edit_object(scene, index);
    property_set(object_points_property(object), object.data, (Value){.points = points});
    shared_unref(points);
}

static void keep_only_ends(GArray *points) {
    if (points->len > 2)
        g_array_remove_range(points, 1, points->len - 2);
}

/* A fraction of the target's box, along one axis. A connector without the property aims at the
 * middle. */
static double aim_of(DynDraw connector, int end, int axis) {
    const Property *aim = object_property(connector, aim_names[end][axis]);
    return aim && !is_loop(connector) ? property_get(aim, connector.data).number : 0.5;
}

static void set_aim(DynDraw connector, int end, int axis, double fraction) {
    const Property *aim = object_property(connector, aim_names[end][axis]);
    if (aim)
        property_set(aim, connector.data, (Value){.number = round(100 * fraction) / 100});
}

static Transform turn_of(const Scene *scene, size_t index) {
    return transform_rotation(scene_node(scene, index)->angle,
                              rect_center(scene_box(scene, index)));
}

static Terminal terminal_of(const Scene *scene, DynDraw connector, int end, size_t target) {
    const Point aim = rect_at(scene_box(scene, target),
                              (Point){aim_of(connector, end, 0), aim_of(connector, end, 1)});
    return terminal_on(scene_outline(scene, target), scene_footprint(scene, target),
                       transform_point(turn_of(scene, target), aim));
}

static void set_target(Scene *scene, size_t index, ConnectorEnd end, Id target) {
    const DynDraw connector = scene_edit_object(scene, index);
    object_set(connector, end_names[end], (Value){.id = target});
    set_aim(connector, end, 0, 0.5);
    set_aim(connector, end, 1, 0.5);
}

void connector_attach(Scene *scene, size_t index, ConnectorEnd end, Id target) {
    const bool was_loop = is_loop(scene_object(scene, index));
    set_target(scene, index, end, target);
    if (!was_loop || is_loop(scene_object(scene, index)))
        return;
    g_autoptr(GArray) points = scene_points(scene, index);
    keep_only_ends(points);
    if (points->len > 0)
        scene_set_points(scene, index, &g_array_index(points, Point, 0), points->len);
}

void connector_drop(Scene *scene, size_t index, ConnectorEnd end, Point point, Point other_end) {
    const Id id = connector_target_at(scene, point, other_end);
    connector_attach(scene, index, end, id);
    if (!id)
        return;
    const size_t target = scene_find(scene, id);
    const Point at =
        rect_fraction(scene_box(scene, target),
                      transform_point(transform_inverse(turn_of(scene, target)), point));
    const double offsets[] = {at.x - 0.5, at.y - 0.5};
    for (int axis = 0; axis < 2; axis++)
        if (fabs(offsets[axis]) > AIM_SNAP)
            set_aim(scene_edit_object(scene, index), end, axis,
                    0.5 + clamp(offsets[axis], -AIM_REACH, AIM_REACH));
}

void connector_mirror_aims(Scene *scene, size_t index, bool left_to_right) {
    const DynDraw connector = scene_edit_object(scene, index);
    for (int end = END_FROM; end <= END_TO && !is_loop(connector); end++)
        set_aim(connector, end, !left_to_right, 1 - aim_of(connector, end, !left_to_right));
}

/* A group's box takes in a connector that is its member, which would chase it for ever. */
static bool can_follow(const Scene *scene, size_t index, size_t target) {
    return target != SCENE_NONE && target != index &&
           !(scene_has_flag(scene, target, WRAPS_CHILDREN) && target < index &&
             index < scene_subtree_end(scene, target));
}

static bool is_settled(const GArray *old, const GArray *points) {
    for (guint i = 0; i < old->len && i < points->len; i++)
        if (point_distance(g_array_index(old, Point, i), g_array_index(points, Point, i)) > SETTLED)
            return false;
    return old->len == points->len;
}

void connector_route(Scene *scene, size_t index) {
    const size_t targets[] = {connector_target(scene, index, END_FROM),
                              connector_target(scene, index, END_TO)};
    const bool attached[] = {can_follow(scene, index, targets[END_FROM]),
                             can_follow(scene, index, targets[END_TO])};
    if (!attached[END_FROM] && !attached[END_TO] && !is_elbow(scene_object(scene, index)) &&
        !is_elbow(scene_object_before(scene, index)))
        return;
    g_autoptr(GArray) old = scene_points(scene, index);
    if (old->len < 2 && !(attached[END_FROM] && attached[END_TO]))
        return;
    Terminal ends[2];
    for (int end = END_FROM; end <= END_TO; end++)
        ends[end] =
            attached[end]
                ? terminal_of(scene, scene_object(scene, index), end, targets[end])
                : terminal_free_at(g_array_index(old, Point, end == END_TO ? old->len - 1 : 0));
    g_autoptr(GArray) points = g_array_copy(old);
    while (points->len < 2)
        g_array_append_val(points, ends[points->len].anchor);

    const DynDraw connector = scene_object(scene, index);
    if (attached[END_FROM] && is_loop(connector)) {
        route_loop(&ends[END_FROM], is_elbow(connector), points);
    } else if (is_elbow(connector)) {
        route_elbow(ends, points);
    } else {
        if (is_elbow(scene_object_before(scene, index)))
            keep_only_ends(points);
        route_direct(ends, points);
    }
    if (!is_settled(old, points))
        scene_set_points(scene, index, &g_array_index(points, Point, 0), points->len);
    path_finish(&ends[END_FROM].outline);
    path_finish(&ends[END_TO].outline);
}

enum { IS_CONNECTOR = 1, IS_GIVEN = 2, IS_CONCERNED = 4 };

/* For each object, what it is to connectors_of(). */
static uint8_t *marks_new(const Scene *scene, const Indexes *objects) {
    uint8_t *marks = g_new0(uint8_t, scene_count(scene));
    g_autoptr(Indexes) groups = indexes_new(); /* whose boxes change with their members */
    for (guint i = 0; i < objects->len; i++) {
        marks[INDEX_AT(objects, i)] = IS_GIVEN | IS_CONCERNED;
        scene_list_groups_above(scene, INDEX_AT(objects, i), groups);
    }
    for (guint i = 0; i < groups->len; i++)
        marks[INDEX_AT(groups, i)] |= IS_CONCERNED;
    GHashTableIter each;
    g_hash_table_iter_init(&each, scene->connectors);
    for (void *id = NULL; g_hash_table_iter_next(&each, &id, NULL);)
        marks[scene_find(scene, GPOINTER_TO_UINT(id))] |= IS_CONNECTOR;
    return marks;
}

static bool ends_on_concerned(const Scene *scene, size_t index, ConnectorEnd end,
                              const uint8_t *marks) {
    const size_t target = connector_target(scene, index, end);
    return target != SCENE_NONE && (marks[target] & IS_CONCERNED);
}

/* It visits connectors in the scene's order, which is about their order in memory. */
Indexes *connectors_of(const Scene *scene, const Indexes *objects) {
    Indexes *connectors = indexes_new();
    if (objects->len == 0 || g_hash_table_size(scene->connectors) == 0)
        return connectors;
    g_autofree uint8_t *marks = marks_new(scene, objects);
    for (size_t index = 0, count = scene_count(scene); index < count; index++)
        if ((marks[index] & IS_CONNECTOR) &&
            ((marks[index] & IS_GIVEN) || ends_on_concerned(scene, index, END_FROM, marks) ||
             ends_on_concerned(scene, index, END_TO, marks)))
            g_array_append_val(connectors, index);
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

/* How far the object has gone in the open transaction. A group goes as its first member does. */
static Point displacement(const Scene *scene, size_t index) {
    while (scene_has_flag(scene, index, WRAPS_CHILDREN) && index + 1 < scene_count(scene) &&
           scene_parent(scene, index + 1) == index)
        index++;
    return point_sub(rect_center(scene_node(scene, index)->box),
                     rect_center(scene_node_before(scene, index)->box));
}

/* If both its objects are among `moved`, takes the connector from where it was as far as they
 * have gone. */
static void carry(Scene *scene, size_t index, const Indexes *moved) {
    const size_t from = connector_target(scene, index, END_FROM),
                 to = connector_target(scene, index, END_TO);
    if (!indexes_contain(moved, from) || !indexes_contain(moved, to))
        return;
    const Point by = point_mix(displacement(scene, from), displacement(scene, to), 0.5);
    if (by.x == 0 && by.y == 0)
        return;
    const Rect box = rect_moved(scene_node_before(scene, index)->box, by);
    const double angle = scene_node_before(scene, index)->angle;
    Node *node = scene_edit_node(scene, index);
    node->box = box;
    node->angle = angle;
    const DynDraw connector = scene_edit_object(scene, index);
    const Property *points = object_points_property(connector);
    property_set(points, connector.data,
                 property_get(points, scene_object_before(scene, index).data));
}

void connectors_follow(Scene *scene, const Indexes *connectors, const Indexes *moved) {
    for (guint i = 0; i < connectors->len; i++) {
        const size_t index = INDEX_AT(connectors, i);
        if (indexes_contain(moved, index)) {
            release_across(scene, index, moved);
        } else {
            carry(scene, index, moved);
            connector_route(scene, index);
        }
    }
}

void connectors_catch_up(Scene *scene, const Indexes *moved) {
    g_autoptr(Indexes) connectors = connectors_of(scene, moved);
    connectors_follow(scene, connectors, moved);
}

void connectors_reroute(Scene *scene, const Indexes *changed) {
    g_autoptr(Indexes) connectors = connectors_of(scene, changed);
    for (guint i = 0; i < connectors->len; i++) {
        const size_t index = INDEX_AT(connectors, i);
        if (!indexes_contain(changed, index))
            carry(scene, index, changed);
        connector_route(scene, index);
    }
}

void connector_slide_label(Scene *scene, size_t index, Point point) {
    const Property *position = object_property(scene_object(scene, index), "label_position");
    if (!position || position->kind != PROPERTY_NUMBER)
        return;
    g_auto(Path) line = scene_outline(scene, index);
    const double nearest = path_nearest_fraction(&line, point);
    const bool is_central = fabs(nearest - 0.5) * path_length(&line) <= LABEL_SNAP;
    property_set(position, scene_edit_object(scene, index).data,
                 (Value){.number = is_central ? 0.5 : nearest});
}

void connectors_release(Scene *scene, const Indexes *doomed) {
    g_autoptr(Indexes) connectors = connectors_of(scene, doomed);
    for (guint i = 0; i < connectors->len; i++)
        if (!indexes_contain(doomed, INDEX_AT(connectors, i)))
            release_across(scene, INDEX_AT(connectors, i), doomed);
}
