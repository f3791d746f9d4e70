#include "scene/routing/router.h"

#include "scene/connectors/connectors.h"
#include "scene/connectors/parents.h"
#include "scene/resolve/steps.h"
#include "scene/routing/nudge.h"
#include "scene/routing/plan.h"
#include "scene/routing/survey.h"

/* More wires than this on one side are too many to spread again for a newcomer. */
enum { MOST_SIDE_MATES = 32 };

typedef struct {
    Survey *survey;
    GPtrArray *planned; /* the Links that get a new route */
    GPtrArray *loose;   /* the Links whose legs may be nudged, which are unplugged */
} Router;

bool is_wire(const Scene *scene, size_t index) {
    const DynConnector connector = connector_of(scene_object(scene, index));
    return connector.vtable && connector_routing(connector) == ROUTE_ELBOW &&
           (connector_avoids(connector) || LIST_COUNT(connector_via(connector)) > 0);
}

/* Choosing the wires to route. */

static bool are_attached_alike(DynConnector a, DynConnector b, ConnectorEnd end) {
    const Attachment first = connector_attachment(a, end), second = connector_attachment(b, end);
    return first.target == second.target && point_distance(first.aim, second.aim) == 0 &&
           g_strcmp0(first.port, second.port) == 0;
}

/* Whether the open transaction has changed what the user asks of the route. */
static bool has_new_orders(const Scene *scene, size_t index) {
    const DynConnector before = connector_of(scene_object_before(scene, index)),
                       now = connector_of(scene_object(scene, index));
    return !before.vtable || (has_arrived(scene, index) && is_invalidated(scene, index)) ||
           connector_routing(before) != connector_routing(now) ||
           connector_avoids(before) != connector_avoids(now) ||
           connector_via(before) != connector_via(now) ||
           !are_attached_alike(before, now, END_FROM) || !are_attached_alike(before, now, END_TO);
}

static bool has_moved_from_its_objects(const Scene *scene, const Link *link) {
    const Point shift = shift_of(scene, link->index);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t target = link->terminals.targets[end];
        if (target != SCENE_NONE && !scene_has_flag(scene, target, WRAPS_CHILDREN) &&
            !shifts_agree(shift_of(scene, target), shift))
            return true;
    }
    return !shifts_agree(shift, shift);
}

static void plan_later(Router *router, Link *link, bool minds_habit) {
    link->wire.is_planned = true;
    link->minds_habit = minds_habit;
    g_ptr_array_add(router->planned, link);
}

static void choose_changed(Router *router, const Indexes *wires, Indexes *kept) {
    const Scene *scene = router->survey->scene;
    for (guint i = 0; i < wires->len; i++) {
        Link *link = survey_link(router->survey, INDEX_AT(wires, i));
        if (!survey_find_ends(router->survey, link))
            continue;
        const bool is_fresh = has_new_orders(scene, link->index);
        if (is_fresh || has_moved_from_its_objects(scene, link) || !wire_fits(&link->wire) ||
            !wire_meets_corners(&link->wire))
            plan_later(router, link, !is_fresh);
        else
            g_array_append_val(kept, link->index);
    }
    for (guint i = 0; i < kept->len; i++)
        survey_lay(router->survey, survey_link(router->survey, INDEX_AT(kept, i)));
}

static bool is_disturbed(Router *router, Link *link) {
    Board *board = router->survey->board;
    Wire *wire = &link->wire;
    const bool has_moved = !shifts_agree(wire->shift, (Point){0});
    /* The first look is quick and rough, since the wire has no ends yet. */
    for (int look = 0; look < 2; look++)
        if (!(wire_is_blocked(board, wire) || (has_moved && board_has_overlap(board, wire))) ||
            !survey_find_ends(router->survey, link))
            return false;
    return true;
}

/* Appends the wires among `moved`, and those near the rest. */
static void list_near(Router *router, const Indexes *moved, Indexes *near) {
    const Scene *scene = router->survey->scene;
    for (guint i = 0; i < moved->len; i++) {
        const size_t index = INDEX_AT(moved, i);
        if (object_is_connector(scene_object(scene, index))) {
            if (is_avoiding(scene, index))
                g_array_append_val(near, index);
            continue;
        }
        const Rect ink = scene_extent(scene, index);
        if (rect_is_nowhere(ink))
            continue;
        const GPtrArray *legs =
            board_find_legs(router->survey->board, bounds_grown(bounds_of(ink), TOO_NEAR));
        for (guint j = 0; j < legs->len; j++) {
            const Wire *wire = ((const Leg *)legs->pdata[j])->wire;
            if (wire->avoids)
                g_array_append_val(near, ((const Link *)wire)->index);
        }
    }
    indexes_make_set(near);
}

static void choose_disturbed(Router *router, const Indexes *near) {
    for (guint i = 0; i < near->len; i++) {
        Link *link = survey_link(router->survey, INDEX_AT(near, i));
        if (link->wire.is_planned || !link->wire.avoids)
            continue;
        survey_lay(router->survey, link);
        if (is_disturbed(router, link)) {
            survey_lift(router->survey, link);
            plan_later(router, link, true);
        }
    }
}

/* Routing them. */

static double span_of(const Link *link) {
    const End *ends = link->wire.ends;
    return manhattan_distance(bounds_center(ends[END_FROM].bounds),
                              bounds_center(ends[END_TO].bounds));
}

/* The user's go first, and then the short, which have the least choice. */
static int compare_urgency(const void *first, const void *second) {
    const Link *a = *(Link *const *)first, *b = *(Link *const *)second;
    if (!a->wire.via != !b->wire.via)
        return a->wire.via ? -1 : 1;
    const double longer = span_of(a) - span_of(b);
    return (longer > ROUNDING) - (longer < -ROUNDING);
}

static void plan(Router *router, Link *link) {
    Wire *wire = &link->wire;
    const bool has_way = plan_route(router->survey->board, wire, link->minds_habit);
    wire->shift = (Point){NAN, NAN};
    wire->is_loose = has_way && wire->avoids && scene_is_shown(router->survey->scene, link->index);
    if (wire->is_loose)
        g_ptr_array_add(router->loose, link);
    else if (has_way)
        wire_plug(wire);
    survey_lay(router->survey, link);
}

/* Lets that end of a wire which keeps its route slide along its side. */
static void loosen(Router *router, Link *link, ConnectorEnd end) {
    Wire *wire = &link->wire;
    if (!wire->is_loose) {
        if (!link->is_laid || !survey_find_ends(router->survey, link) || !wire_fits(wire))
            return;
        survey_lift(router->survey, link);
        wire->is_loose = wire_unplug(wire);
        survey_lay(router->survey, link);
        if (wire->is_loose)
            g_ptr_array_add(router->loose, link);
    }
    wire->slides[end] = true;
    if (wire_leg_count(wire) == 1) /* its other end goes along, unless that has company */
        wire->slides[!end] |= board_side_load(router->survey->board, wire, !end) == 1;
}

/* The wires that share a side with this one make room for it. */
static void loosen_side_mates(Router *router, const Wire *wire, ConnectorEnd end) {
    const unsigned load = board_side_load(router->survey->board, wire, end);
    if (load < 2 || load > MOST_SIDE_MATES)
        return;
    g_autoptr(Indexes) mates = indexes_new();
    attached_list(router->survey->scene, wire->targets[end], mates);
    indexes_make_set(mates);
    for (guint i = 0; i < mates->len; i++) {
        Link *link =
            g_hash_table_lookup(router->survey->links, GSIZE_TO_POINTER(INDEX_AT(mates, i)));
        if (!link || link->wire.is_planned || !link->wire.avoids ||
            wire_leg_count(&link->wire) == 0)
            continue;
        for (ConnectorEnd own = END_FROM; own <= END_TO; own++)
            if (link->wire.targets[own] == wire->targets[end] &&
                wire_heading_from(&link->wire, own) == wire_heading_from(wire, end))
                loosen(router, link, own);
    }
}

static void part_overlaps(Router *router) {
    Board *board = router->survey->board;
    for (guint i = router->loose->len; i-- > 0;) {
        Link *link = router->loose->pdata[i];
        if (!link->wire.is_planned || !board_has_overlap(board, &link->wire))
            continue;
        survey_lift(router->survey, link);
        plan_route_apart(board, &link->wire);
        survey_lay(router->survey, link);
    }
}

static void route_chosen(Router *router) {
    g_ptr_array_sort(router->planned, compare_urgency);
    for (guint i = 0; i < router->planned->len; i++)
        plan(router, router->planned->pdata[i]);
    for (guint i = 0, count = router->loose->len; i < count; i++)
        for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
            loosen_side_mates(router, router->loose->pdata[i], end);
    nudge_wires(router->survey->board, router->loose);
    for (int pass = 0; pass < 2; pass++) /* one that moves may make room for another */
        part_overlaps(router);
    for (guint i = 0; i < router->loose->len; i++)
        wire_plug(router->loose->pdata[i]);
}

static void write_back(Scene *scene, const GPtrArray *links) {
    for (guint i = 0; i < links->len; i++) {
        const Link *link = links->pdata[i];
        if (connector_settle(scene, link->index, link->wire.points))
            connector_check_parent(scene, link->index, true);
    }
}

void wires_route(Scene *scene, const Indexes *wires, const Indexes *moved) {
    if (wires->len == 0 && !(moved && attached_has_avoiders(scene)))
        return;
    g_autoptr(Survey) survey = survey_new(scene, true, wires->len);
    g_autoptr(GPtrArray) planned = g_ptr_array_new(), loose = g_ptr_array_new();
    Router router = {survey, planned, loose};
    g_autoptr(Indexes) suspects = indexes_new();
    choose_changed(&router, wires, suspects);
    if (moved)
        list_near(&router, moved, suspects);
    choose_disturbed(&router, suspects);
    if (planned->len == 0)
        return;
    route_chosen(&router);
    for (guint i = 0; i < loose->len; i++)
        if (!((const Wire *)loose->pdata[i])->is_planned)
            g_ptr_array_add(planned, loose->pdata[i]);
    write_back(scene, planned);
}
