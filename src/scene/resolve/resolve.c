/* Runs the steps of scene_resolve in order; scene/resolve.h describes them. */
#include "scene/resolve.h"

#include "scene/children.h"
#include "scene/components/inherit.h"
#include "scene/components/instances.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/parents.h"
#include "scene/connectors/twins.h"
#include "scene/images/annotations.h"
#include "scene/layout/sizing.h"
#include "scene/resolve/steps.h"
#include "scene/routing/router.h"
#include "scene/sequence/sequence.h"
#include "scene/variables/bindings.h"

/* A size can pass up the whole tree and down again. Only a container that breaks its trait's rule
 * needs more, and it is then left as it is. */
enum { MOST_ROUNDS = 4 * SCENE_MAX_DEPTH };

void scene_note_unresolved(Scene *scene, Id id, Unresolved how) {
    Tracking *tracking = scene_tracking(scene, id);
    if (!tracking->is_unresolved)
        g_array_append_val(scene->unresolved, id);
    tracking->is_unresolved = true;
    tracking->is_invalidated |= how == UNRESOLVED_WHOLLY;
}

void scene_invalidate(Scene *scene, size_t index) {
    scene_note_unresolved(scene, scene_node(scene, index)->id, UNRESOLVED_WHOLLY);
}

void scene_invalidate_related(Scene *scene, size_t first, size_t end) {
    g_autoptr(Indexes) all = indexes_new();
    indexes_add_range(all, first, end);
    relations_note_inserted(scene, all);
}

bool is_invalidated(const Scene *scene, size_t index) {
    return scene_tracking(scene, scene_node(scene, index)->id)->is_invalidated;
}

bool scene_is_resolved(const Scene *scene) {
    return scene->unresolved->len == 0 && traffic_is_quiet(&scene->traffic);
}

void scene_tie_annotations(Scene *scene, const GArray *annotations) {
    g_clear_pointer(&scene->annotations, g_array_unref);
    scene->annotations = annotations ? g_array_ref((GArray *)annotations) : NULL;
}

void scene_forget_unresolved(Scene *scene) {
    for (guint i = 0; i < scene->unresolved->len; i++) {
        Tracking *tracking = scene_tracking(scene, g_array_index(scene->unresolved, Id, i));
        tracking->is_unresolved = tracking->is_invalidated = false;
    }
    g_array_set_size(scene->unresolved, 0);
    traffic_forget(scene);
}

static bool follows_children(const Scene *scene, size_t index) {
    return scene_is_container(scene, index) && (scene_orders_children(scene, index) ||
                                                scene_has_flag(scene, index, GROWS_FOR_CHILDREN));
}

/* A lane is sized along with the others. */
static void list_arranger(const Scene *scene, size_t index, Indexes *arrangers) {
    if (index == SCENE_NONE || !follows_children(scene, index))
        return;
    const size_t arranger = scene_is_lane(scene, index) ? scene_parent(scene, index) : index;
    g_array_append_val(arrangers, arranger);
}

/* A stretched stack keeps its box as its content changes, but those around it may need another. */
static void list_stacks_around(const Scene *scene, size_t index, Axis axis, Indexes *arrangers) {
    while (scene_flows(scene, index) && scene_is_stretched(scene, index, axis))
        if (scene_goes_by_content(scene, index = scene_parent(scene, index), axis))
            list_arranger(scene, index, arrangers);
}

/* Lists the containers that must arrange or grow, now that the object has changed. */
static void list_arrangers(const Scene *scene, size_t index, Indexes *arrangers) {
    list_arranger(scene, index, arrangers);
    index = scene_boxed_parent(scene, index); /* a group's box changes with its members' */
    list_arranger(scene, index, arrangers);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        list_stacks_around(scene, index, axis, arrangers);
}

static Indexes *unresolved_between(const Scene *scene, guint first, guint end) {
    Indexes *all = indexes_new();
    for (guint i = first; i < end; i++) {
        const size_t index = scene_find(scene, g_array_index(scene->unresolved, Id, i));
        if (index != SCENE_NONE)
            g_array_append_val(all, index);
    }
    indexes_sort(all);
    return all;
}

/* An edit need not know that what it sets was bound or inherited. This takes its word over theirs.
 */
static void accept_edits(Scene *scene) {
    g_autoptr(Indexes) edited = unresolved_between(scene, 0, scene->unresolved->len);
    for (guint i = 0; !scene->relations && i < edited->len; i++)
        if (scene_node(scene, INDEX_AT(edited, i))->bind)
            scene->relations = relations_new();
    if (!scene->relations || (scene->holds & HOLD_INSTANCES))
        return;
    relations_trim(scene);
    for (guint i = 0; i < edited->len; i++)
        bindings_yield(scene, INDEX_AT(edited, i));
    copies_accept_edits(scene, edited);
}

/* Passes on the changes of the unresolved objects from `first` up to `end`. */
static void propagate(Scene *scene, guint first, guint end) {
    g_autoptr(Indexes) changed = unresolved_between(scene, first, end);
    bindings_follow(scene, changed);
    if (!(scene->holds & HOLD_INSTANCES))
        copies_follow(scene, changed);
}

/* A file may leave the box of a component or a stack to its children, or to its type. */
static void fit_or_pin(Scene *scene, size_t index) {
    const bool is_empty = scene_subtree_end(scene, index) == index + 1;
    if (scene_lacks_box(scene, index) && is_invalidated(scene, index) &&
        type_can_flow(object_type(scene_object(scene, index))) &&
        !scene_has_flag(scene, index, IS_INSTANCE | IS_SCREEN) &&
        (is_empty || !scene_flows(scene, index)))
        grow_for_children(scene, index);
    else
        follow_pins(scene, index);
}

/* Measures and arranges for the unresolved objects from `first` up to `end`, and appends them to
 * `changed`. Whatever the arranging changes joins the list again, for the next round. */
static void lay_out(Scene *scene, guint first, guint end, Indexes *changed) {
    g_autoptr(Indexes) arrangers = indexes_new();
    const guint met = changed->len;
    for (guint i = first; i < end; i++) {
        const Id id = g_array_index(scene->unresolved, Id, i);
        const size_t index = scene_find(scene, id);
        if (index != SCENE_NONE) {
            measure_object(scene, index);
            list_arrangers(scene, index, arrangers);
            g_array_append_val(changed, index);
        }
        scene_tracking(scene, id)->is_unresolved = false;
    }
    if (scene->relations)
        propagate(scene, first, end);
    for (guint i = met; i < changed->len; i++)
        if (object_is_boxed_container(scene_object(scene, INDEX_AT(changed, i))))
            fit_or_pin(scene, INDEX_AT(changed, i));
    indexes_make_set(arrangers);
    for (guint i = 0; i < arrangers->len; i++) /* which has parents first */
        if (scene_has_flag(scene, INDEX_AT(arrangers, i), ARRANGES_CHILDREN))
            arrange_children(scene, INDEX_AT(arrangers, i));
        else if (scene_flows(scene, INDEX_AT(arrangers, i)) && !(scene->holds & HOLD_STACKS))
            arrange_stack(scene, INDEX_AT(arrangers, i));
    for (guint i = arrangers->len; i-- > 0;)
        if (scene_has_flag(scene, INDEX_AT(arrangers, i), HOLDS_LANES))
            arrange_lanes(scene, INDEX_AT(arrangers, i));
        else if (scene_has_flag(scene, INDEX_AT(arrangers, i), GROWS_FOR_CHILDREN))
            grow_for_children(scene, INDEX_AT(arrangers, i));
}

/* Routes what hangs on the connectors that have changed, from `first` on in the list, and so on
 * down. A file may hold a ring of them, so there is a limit. */
static void route_branches(Scene *scene, guint first, const Indexes *changed) {
    enum { LONGEST_CHAIN = 32 };
    for (int depth = 0; depth < LONGEST_CHAIN && first < scene->unresolved->len; depth++) {
        g_autoptr(Indexes) branches = indexes_new();
        for (; first < scene->unresolved->len; first++) {
            const Id id = g_array_index(scene->unresolved, Id, first);
            scene_tracking(scene, id)->is_unresolved = false;
            attached_list(scene, id, branches);
        }
        indexes_make_set(branches);
        if (branches->len > 0)
            route_connectors(scene, branches, changed, NULL);
    }
}

static void check_parents(Scene *scene, const Indexes *connectors, const Indexes *changed) {
    for (guint i = 0; i < connectors->len; i++) {
        const size_t index = INDEX_AT(connectors, i);
        connector_check_parent(scene, index, !went_with_its_objects(scene, index));
    }
    for (guint i = 0; i < changed->len; i++) { /* a container that shrinks may leave an end out */
        const size_t index = INDEX_AT(changed, i);
        const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
        if ((now->w < before->w || now->h < before->h) && scene_has_flag(scene, index, TAKES_DROPS))
            connectors_check_parents(scene, index, scene_subtree_end(scene, index));
    }
}

void scene_resolve_in_part(Scene *scene, const Indexes *connectors) {
    if (scene_is_resolved(scene))
        return;
    accept_edits(scene);
    scene->passes++;
    if (scene->annotations)
        annotations_follow(scene, scene->annotations);
    g_autoptr(Indexes) changed = indexes_new();
    for (guint round = 0, done = 0; round < MOST_ROUNDS && done < scene->unresolved->len; round++) {
        const guint first = done;
        done = scene->unresolved->len;
        const guint met = changed->len;
        lay_out(scene, first, done, changed);
        if (!connectors) /* a part of a diagram is not enough to go by */
            sequences_lay_out(scene, changed, met);
    }
    indexes_make_set(changed);
    g_autoptr(Indexes) concerned = connectors ? NULL : connectors_of(scene, changed);
    const guint unrouted = scene->unresolved->len;
    g_autoptr(Indexes) moved = g_array_copy(changed);
    indexes_add_ids(moved, scene, scene->traffic.arrived);
    route_connectors(scene, connectors ? connectors : concerned, changed, moved);
    twins_route(scene, moved);
    route_branches(scene, unrouted, changed);
    check_parents(scene, connectors ? connectors : concerned, changed);
    place_labels(scene, moved);
    wires_hop(scene);
    scene_forget_unresolved(scene);
}

void scene_hold(Scene *scene, Hold what) {
    scene->holds |= what;
}

const char *scene_restructure(Scene *scene) {
    connectors_settle_parents(scene);
    const char *fault = scene->holds ? NULL : instances_settle(scene);
    return fault || scene->holds ? fault : bindings_fault(scene);
}

void scene_resolve(Scene *scene) {
    if (scene->open || scene_is_resolved(scene)) {
        scene_resolve_in_part(scene, NULL);
        return;
    }
    /* The pass finds what it has itself moved by comparing with a transaction's start. */
    scene_begin(scene);
    scene_resolve_in_part(scene, NULL);
    Transaction *changes = scene_commit(scene);
    g_clear_pointer(&changes, transaction_free);
}
