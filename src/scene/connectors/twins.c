#include "scene/connectors/twins.h"

#include "scene/connectors/connectors.h"
#include "scene/sequence/sequence.h"
#include "scene/storage.h"

static const double TWIN_GAP = 24;

/* Twins are not looked for on an object with more ends than this, which would take its square. */
enum { MOST_ENDS = 64 };

static bool could_be_twin(DynDraw object) {
    const DynConnector connector = connector_of(object);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Attachment attachment = connector_attachment(connector, end);
        if (!attachment.target || attachment.port ||
            point_distance(attachment.aim, AIM_AT_MIDDLE) > 0)
            return false;
    }
    return connector_routing(connector) == ROUTE_STRAIGHT && !connector_is_loop(object) &&
           LIST_COUNT(property_get(object_points_property(object), object.data).points) <= 2;
}

static bool is_parting(DynDraw object) {
    return connector_avoids(connector_of(object)) && could_be_twin(object);
}

static bool joins(DynDraw connector, Id a, Id b) {
    const Id from = object_end_target(connector, END_FROM),
             to = object_end_target(connector, END_TO);
    return (from == a && to == b) || (from == b && to == a);
}

/* By their text, which is the same in every run and in any paint order. */
static bool comes_first(Id a, Id b) {
    return strcmp(symbol_text(a), symbol_text(b)) < 0;
}

/* How many gaps from the middle the connector runs. */
static double lane_of(const Scene *scene, size_t index, Id from, Id to, size_t *count) {
    const Id quiet = attached_exceeds(scene, from, MOST_ENDS) ? to : from;
    if (attached_exceeds(scene, quiet, MOST_ENDS))
        return 0;
    g_autoptr(Indexes) others = indexes_new();
    attached_list(scene, quiet, others);
    size_t rank = 0;
    bool is_middle_taken = false;
    for (guint i = 0; i < others->len; i++) {
        const size_t other = INDEX_AT(others, i);
        const DynDraw object = scene_object(scene, other);
        if (other == index || !joins(object, from, to) || !could_be_twin(object))
            continue;
        ++*count;
        if (connector_avoids(connector_of(object)))
            rank += comes_first(scene_node(scene, other)->id, scene_node(scene, index)->id);
        else
            is_middle_taken = true;
    }
    if (is_middle_taken)
        return (rank % 2 ? -1 : 1) * floor((double)rank / 2 + 1);
    return (double)rank - (double)(*count - 1) / 2;
}

void twins_part(const Scene *scene, size_t index, Terminals *terminals) {
    const DynDraw object = scene_object(scene, index);
    Terminal *at = terminals->at;
    if (!is_parting(object) || !path_is_closed(&at[0].outline) || !path_is_closed(&at[1].outline))
        return;
    const Id from = object_end_target(object, END_FROM), to = object_end_target(object, END_TO);
    size_t count = 1;
    const double lane = lane_of(scene, index, from, to, &count) * (comes_first(from, to) ? 1 : -1);
    const double width = MIN(MIN(at[0].box.w, at[0].box.h), MIN(at[1].box.w, at[1].box.h));
    const double aside = lane * MIN(TWIN_GAP, width / (double)(count + 1));
    const Point ahead = point_direction(at[0].anchor, at[1].anchor);
    for (Terminal *end = at; end < at + 2 && lane != 0; end++) {
        const Point aim = point_add(end->anchor, point_scale((Point){-ahead.y, ahead.x}, aside));
        if (path_contains(&end->outline, aim))
            end->anchor = aim;
    }
}

static void add_targets(GArray *targets, DynDraw object) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Id target = object_end_target(object, end);
        if (target)
            g_array_append_val(targets, target);
    }
}

void twins_route(Scene *scene, const Indexes *changed) {
    if (!attached_has_avoiders(scene))
        return;
    g_autoptr(GArray) targets = g_array_copy(scene->traffic.bereft);
    for (guint i = 0; i < changed->len; i++) {
        const size_t index = INDEX_AT(changed, i);
        if (has_arrived(scene, index) || scene_holds_clone(scene, index)) {
            add_targets(targets, scene_object(scene, index));
            add_targets(targets, scene_object_before(scene, index));
        }
    }
    g_autoptr(Indexes) connectors = indexes_new();
    for (guint i = 0; i < targets->len; i++)
        if (!attached_exceeds(scene, g_array_index(targets, Id, i), MOST_ENDS))
            attached_list(scene, g_array_index(targets, Id, i), connectors);
    indexes_make_set(connectors);
    for (guint i = 0; i < connectors->len; i++)
        if (is_parting(scene_object(scene, INDEX_AT(connectors, i))) &&
            !is_message(scene, INDEX_AT(connectors, i)))
            connector_route(scene, INDEX_AT(connectors, i));
}
