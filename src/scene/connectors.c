#include "scene/connectors.h"

#include "scene/query.h"
#include "trait/shared.h"

/* Between an attached end and the outline. */
static const double GAP = 5;

static const char *const end_names[] = {"from", "to"};

bool object_is_connector(DynDraw object) {
    const Property *to = object_property(object, end_names[END_TO]);
    return to && to->kind == PROPERTY_ID && object_points_property(object);
}

static size_t target_of(const Scene *scene, size_t index, ConnectorEnd end) {
    return scene_find(scene, object_get(scene_object(scene, index), end_names[end]).id);
}

void connector_attach(Scene *scene, size_t index, ConnectorEnd end, Id target) {
    object_set(scene_edit_object(scene, index), end_names[end], (Value){.id = target});
}

Id connector_target_at(Scene *scene, Point point, Point other_end) {
    g_autoptr(Indexes) near = scene_query(scene, (Rect){point.x, point.y, 0, 0});
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        if (scene_containment(scene, index) == CONTAINS_NOTHING &&
            !object_points_property(scene_object(scene, index)) &&
            scene_box_contains(scene, index, point) && !scene_box_contains(scene, index, other_end))
            return scene_node(scene, index)->id;
    }
    return 0;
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

/* Where a line from `outside` to the object's centre stops. */
static Point landing(const Scene *scene, size_t target, Point outside) {
    const Point center = rect_center(scene_box(scene, target));
    g_auto(Path) outline = scene_outline(scene, target);
    const double distance =
        point_distance(outside, center) * path_first_crossing(&outline, outside, center);
    return point_add(outside,
                     point_scale(point_direction(outside, center), MAX(distance - GAP, 0)));
}

void connector_route(Scene *scene, size_t index) {
    const size_t targets[] = {target_of(scene, index, END_FROM), target_of(scene, index, END_TO)};
    g_autoptr(GArray) points = scene_points(scene, index);
    if (points->len < 2 && targets[END_FROM] != SCENE_NONE && targets[END_TO] != SCENE_NONE)
        g_array_set_size(points, 2);
    if (points->len < 2 || (targets[END_FROM] == targets[END_TO] && points->len == 2))
        return;
    Point *at = (Point *)points->data;
    Point *const ends[] = {at, at + points->len - 1};
    for (int end = END_FROM; end <= END_TO; end++)
        if (targets[end] != SCENE_NONE)
            *ends[end] = rect_center(scene_box(scene, targets[end]));
    const Point neighbours[] = {at[1], at[points->len - 2]};
    for (int end = END_FROM; end <= END_TO; end++)
        if (targets[end] != SCENE_NONE)
            *ends[end] = landing(scene, targets[end], neighbours[end]);
    scene_set_points(scene, index, at, points->len);
}

Indexes *connectors_of(const Scene *scene, const Indexes *objects) {
    Indexes *connectors = indexes_new();
    for (size_t i = 0; i < scene_count(scene); i++)
        if (object_is_connector(scene_object(scene, i)) &&
            (indexes_contain(objects, i) ||
             indexes_contain(objects, target_of(scene, i, END_FROM)) ||
             indexes_contain(objects, target_of(scene, i, END_TO))))
            g_array_append_val(connectors, i);
    return connectors;
}

/* Frees each end whose object is on the other side of `set` from the connector. */
static void release_across(Scene *scene, size_t index, const Indexes *set) {
    for (int end = END_FROM; end <= END_TO; end++) {
        const size_t target = target_of(scene, index, (ConnectorEnd)end);
        if (target != SCENE_NONE && indexes_contain(set, target) != indexes_contain(set, index))
            connector_attach(scene, index, (ConnectorEnd)end, 0);
    }
}

void connectors_follow(Scene *scene, const Indexes *connectors, const Indexes *moved) {
    for (guint i = 0; i < connectors->len; i++)
        if (indexes_contain(moved, INDEX_AT(connectors, i)))
            release_across(scene, INDEX_AT(connectors, i), moved);
        else
            connector_route(scene, INDEX_AT(connectors, i));
}

void connectors_catch_up(Scene *scene, const Indexes *moved) {
    g_autoptr(Indexes) connectors = connectors_of(scene, moved);
    connectors_follow(scene, connectors, moved);
}

void connectors_reroute(Scene *scene, const Indexes *changed) {
    g_autoptr(Indexes) connectors = connectors_of(scene, changed);
    for (guint i = 0; i < connectors->len; i++)
        connector_route(scene, INDEX_AT(connectors, i));
}

void connector_slide_label(Scene *scene, size_t index, Point point) {
    (void)scene, (void)index, (void)point;
}

void connectors_release(Scene *scene, const Indexes *doomed) {
    g_autoptr(Indexes) connectors = connectors_of(scene, doomed);
    for (guint i = 0; i < connectors->len; i++)
        if (!indexes_contain(doomed, INDEX_AT(connectors, i)))
            release_across(scene, INDEX_AT(connectors, i), doomed);
}
