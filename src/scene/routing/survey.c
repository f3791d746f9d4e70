#include "scene/routing/survey.h"

#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/storage.h"

/* A caption takes an object's ink at least this far below its box. */
static const double LEAST_CAPTION = 6;

static const double TITLE_MARGIN = 3;

Point shift_of(const Scene *scene, size_t index) {
    const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
    if (before->w != now->w || before->h != now->h || before->angle != now->angle)
        return (Point){NAN, NAN};
    return point_sub(rect_origin(now->box), rect_origin(before->box));
}

/* What has arrived, or been shown, has moved as nothing else has. */
static Point shift_on_board(const Scene *scene, size_t index) {
    return has_arrived(scene, index) || scene_node_before(scene, index)->hidden
               ? (Point){NAN, NAN}
               : shift_of(scene, index);
}

bool is_avoiding(const Scene *scene, size_t index) {
    const DynConnector connector = connector_of(scene_object(scene, index));
    return connector.vtable && connector_avoids(connector) &&
           connector_routing(connector) == ROUTE_ELBOW;
}

/* Where the object's label is, in the document; nowhere if it has none. */
static Rect label_area(const Scene *scene, size_t index, bool only_caption) {
    const DynLabel label = label_of(scene_object(scene, index));
    if (!label.vtable)
        return RECT_NOWHERE;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label, &context);
    if (!*layout.text || (only_caption && !layout.is_caption))
        return RECT_NOWHERE;
    return transform_rect(scene_transform(scene, index), label_place(&layout, layout.text));
}

/* The scene must be settled. */
static Rect with_caption(const Scene *scene, size_t index, Rect box) {
    const Rect ink = scene_extent(scene, index);
    return ink.y + ink.h < box.y + box.h + LEAST_CAPTION
               ? box
               : rect_union(box, label_area(scene, index, true));
}

static Rect seen_box(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const bool is_plain =
        !node->parent && node->angle == 0 && !draw_takes_own_size(scene_object(scene, index));
    return is_plain ? node->box : scene_seen_footprint(scene, index);
}

static bool is_open_line(const Scene *scene, size_t index) {
    if (!object_points_property(scene_object(scene, index)))
        return false;
    g_auto(Path) outline = scene_outline(scene, index);
    return !path_is_closed(&outline);
}

static void add_obstacle(const Survey *survey, size_t index, ObstacleKind kind, Rect box) {
    if (!rect_is_nowhere(box))
        board_add_obstacle(survey->board,
                           (Obstacle){bounds_of(box), kind, shift_on_board(survey->scene, index)});
}

static void add_obstacles(const Survey *survey, size_t index) {
    const Scene *scene = survey->scene;
    if (!scene_is_container(scene, index)) {
        if (!is_open_line(scene, index))
            add_obstacle(survey, index, OBSTACLE_SOLID,
                         with_caption(scene, index, seen_box(scene, index)));
    } else if (!scene_has_flag(scene, index, WRAPS_CHILDREN)) {
        add_obstacle(survey, index, OBSTACLE_AREA, seen_box(scene, index));
        add_obstacle(survey, index, OBSTACLE_TITLE,
                     rect_grown(label_area(scene, index, false), TITLE_MARGIN));
    }
}

static void explore(void *context, Bounds area) {
    Survey *survey = context;
    g_autoptr(Indexes) found = scene_query(survey->scene, bounds_rect(area));
    for (guint i = 0; i < found->len; i++) {
        const size_t index = INDEX_AT(found, i);
        if (survey->is_met[index])
            continue;
        survey->is_met[index] = true;
        if (object_is_connector(scene_object(survey->scene, index)))
            survey_lay(survey, survey_link(survey, index));
        else if (survey->wants_obstacles)
            add_obstacles(survey, index);
    }
}

static void link_free(void *data) {
    Link *link = data;
    terminals_finish(&link->terminals);
    g_array_unref(link->wire.points);
    g_clear_pointer(&link->wire.via, g_array_unref);
    g_free(link->wire.ends);
    g_free(link);
}

Survey *survey_new(Scene *scene, bool wants_obstacles, size_t loose_wires) {
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){scene, board_blank(scene_count(scene), loose_wires, explore, survey),
                       wants_obstacles, g_new0(guint8, scene_count(scene)),
                       g_hash_table_new_full(NULL, NULL, NULL, link_free)};
    scene_settle(scene);
    return survey;
}

void survey_free(Survey *survey) {
    board_free(survey->board);
    g_hash_table_unref(survey->links);
    g_free(survey->is_met);
    g_free(survey);
}

Link *survey_link(Survey *survey, size_t index) {
    Link *link = g_hash_table_lookup(survey->links, GSIZE_TO_POINTER(index));
    if (link)
        return link;
    const Scene *scene = survey->scene;
    const DynDraw object = scene_object(scene, index);
    link = g_new(Link, 1);
    *link =
        (Link){{.points = scene_points(scene, index),
                .targets = {object_end_target(object, END_FROM), object_end_target(object, END_TO)},
                .shift = shift_on_board(scene, index),
                .avoids = is_avoiding(scene, index)},
               .index = index};
    survey->is_met[index] = true;
    g_hash_table_insert(survey->links, GSIZE_TO_POINTER(index), link);
    return link;
}

/* Curves, and what is hidden, are in nothing's way. */
void survey_lay(Survey *survey, Link *link) {
    const DynConnector connector = connector_of(scene_object(survey->scene, link->index));
    const Routing routing = connector_routing(connector);
    const Id *targets = link->wire.targets;
    const bool is_round =
        routing == ROUTE_CURVED ||
        (routing == ROUTE_STRAIGHT && targets[END_TO] && targets[END_FROM] == targets[END_TO]);
    if (link->is_laid || is_round || !scene_is_shown(survey->scene, link->index))
        return;
    link->is_laid = true;
    board_lay(survey->board, &link->wire);
}

void survey_lift(Survey *survey, Link *link) {
    if (link->is_laid)
        board_lift(survey->board, &link->wire);
    link->is_laid = false;
}

bool survey_find_ends(const Survey *survey, Link *link) {
    Wire *wire = &link->wire;
    const Scene *scene = survey->scene;
    if (wire->ends || !terminals_init(&link->terminals, scene, link->index, wire->points))
        return wire->ends != NULL;
    const Terminal *at = link->terminals.at;
    wire->ends = g_new(End, 2);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = link->terminals.targets[end];
        const Rect box = at[end].box;
        wire->ends[end] = end_on(
            &at[end], target == SCENE_NONE ? box : with_caption(scene, target, box), at[!end].box);
    }
    wire->via = scene_via(scene, link->index);
    return true;
}
