/* What a connector's end attaches to when it is dropped. */
#include "scene/connectors/connectors.h"
#include "scene/query.h"

/* Either side of an outline. */
static const double EDGE_REACH = 10;

/* A group has no ink to be found by, so it is found by a member within this distance. */
static const double MEMBER_REACH = 150;

/* A shape with a longer side than this is a container, and arrows are drawn within it. */
static const double LARGEST_LOOPED = 360;

typedef enum { OFF, INSIDE, AT_EDGE } Bearing;

static Bearing bearing_of(const Path *outline, Point point) {
    if (path_distance(outline, point) <= EDGE_REACH)
        return AT_EDGE;
    return path_is_closed(outline) && path_contains(outline, point) ? INSIDE : OFF;
}

static bool takes_loops(const Scene *scene, size_t index, const Path *outline) {
    const Rect box = scene_box(scene, index);

    return !scene_is_container(scene, index) && path_is_closed(outline) &&
           MAX(box.w, box.h) <= LARGEST_LOOPED;
}

static bool takes_end(const Scene *scene, size_t index, Point point, Point other_end) {
    if (object_is_connector(scene_object(scene, index)) || scene_is_clipped_at(scene, index, point))
        return false;
    g_auto(Path) outline = scene_outline(scene, index);
    const Bearing here = bearing_of(&outline, point), there = bearing_of(&outline, other_end);
    if (object_is_backdrop(scene_object(scene, index)))
        return here == AT_EDGE && there != AT_EDGE;
    if (here == OFF || there == OFF)
        return here != OFF;
    return (here == AT_EDGE || there == AT_EDGE) && takes_loops(scene, index, &outline);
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
    indexes_sort(candidates);
    return candidates;
}

Id connector_target_at(Scene *scene, Point point, Point other_end) {
    g_autoptr(Indexes) candidates = candidates_at(scene, point);
    size_t tried = SCENE_NONE; /* a group is listed once for each member */
    for (guint i = candidates->len; i-- > 0;) {
        const size_t index = INDEX_AT(candidates, i);
        if (index != tried && takes_end(scene, index, point, other_end))
            return scene_node(scene, index)->id;
        tried = index;
    }
    return 0;
}
