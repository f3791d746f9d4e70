/* Where wires hop over others. Of two that avoid, the level leg hops; one that does not avoid is
 * hopped over. */
#include "scene/connectors/connectors.h"
#include "scene/routing/router.h"
#include "scene/routing/survey.h"
#include "scene/storage.h"

/* A hop needs this much of its own leg on each side, and this much of the leg below. */
static const double HOP_ROOM = 7.9, ROOM_BELOW = 5.9;

/* A wire that crosses more than this is in a tangle that hops would not make clear. */
enum { MOST_HOPS = 32 };

static int compare_distances(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Appends the distances along the wire at which it hops, unsorted. */
static void find_hops(Board *board, Wire *wire, GArray *hops) {
    double gone = 0;
    for (size_t i = 0; i < wire_leg_count(wire) && hops->len <= MOST_HOPS; i++) {
        const Leg own = wire_leg(wire, i);
        const Point *at = wire_points(wire) + i;
        const GPtrArray *legs = board_find_legs(board, bounds_between(at[0], at[1]));
        for (guint j = 0; j < legs->len && hops->len <= MOST_HOPS; j++) {
            const Leg *leg = legs->pdata[j];
            const double distance = round(gone + fabs(leg->level - coordinate(*at, own.axis)));
            if (leg->axis != own.axis && (own.axis == AXIS_X || !leg->wire->avoids) &&
                interval_distance(own.span, leg->level) <= -HOP_ROOM &&
                interval_distance(leg->span, own.level) <= -ROOM_BELOW)
                g_array_append_val(hops, distance);
        }
        gone += point_distance(at[0], at[1]);
    }
}

/* A distance may round the other way once its points have been saved. */
static bool hops_agree(const char *a, const char *b) {
    while (*a && *b) {
        char *rest_of_a = NULL, *rest_of_b = NULL;
        if (!(fabs(g_ascii_strtod(a, &rest_of_a) - g_ascii_strtod(b, &rest_of_b)) <= 1) ||
            rest_of_a == a)
            return false;
        a = rest_of_a;
        b = rest_of_b;
    }
    return !*a && !*b;
}

static void set_hops(Survey *survey, Link *link) {
    const DynDraw object = scene_object(survey->scene, link->index);
    const Property *property = property_find_purpose(object_type(object)->properties, PURPOSE_HOPS);
    if (!property)
        return;
    g_autoptr(GArray) hops = g_array_new(FALSE, FALSE, sizeof(double));
    if (link->wire.avoids && link->is_laid)
        find_hops(survey->board, &link->wire, hops);
    g_array_sort(hops, compare_distances);
    g_autoptr(GString) text = g_string_new(NULL);
    const double *at = (const double *)hops->data;
    for (guint i = 0; i < hops->len && hops->len <= MOST_HOPS; i++)
        if (i == 0 || at[i] > at[i - 1]) /* wires that share a trunk are hopped once */
            g_string_append(i > 0 ? g_string_append_c(text, ' ') : text, number_text(at[i]).text);
    if (!hops_agree(property_get(property, object.data).text, text->str))
        property_set(property, scene_edit_object(survey->scene, link->index).data,
                     (Value){.text = text->str});
}

/* Appends the connectors that the pass has met, or that have come. A container that is shown or
 * hidden takes those in it along. */
static void list_changed(const Scene *scene, Indexes *connectors) {
    g_autoptr(Indexes) met = indexes_new();
    indexes_add_ids(met, scene, scene->unresolved);
    indexes_add_ids(met, scene, scene->traffic.arrived);
    for (guint i = 0; i < met->len; i++) {
        const size_t first = INDEX_AT(met, i);
        const bool toggles =
            scene_node(scene, first)->hidden != scene_node_before(scene, first)->hidden;
        const size_t end = toggles ? scene_subtree_end(scene, first) : first + 1;
        for (size_t index = first; index < end; index++)
            if (object_is_connector(scene_object(scene, index)))
                g_array_append_val(connectors, index);
    }
}

static Rect turned_box(const Node *node) {
    return transform_rect(transform_rotation(node->angle, rect_center(node->box)), node->box);
}

void wires_hop(Scene *scene) {
    if (!attached_has_avoiders(scene))
        return;
    g_autoptr(Indexes) connectors = indexes_new();
    list_changed(scene, connectors);
    Rect area = scene->traffic.vacated;
    for (guint i = 0; i < connectors->len; i++) {
        area = rect_union(area, turned_box(scene_node(scene, INDEX_AT(connectors, i))));
        area = rect_union(area, turned_box(scene_node_before(scene, INDEX_AT(connectors, i))));
    }
    if (rect_is_nowhere(area))
        return;
    g_autoptr(Survey) survey = survey_new(scene, false, 0);
    const GPtrArray *legs = board_find_legs(survey->board, bounds_of(area));
    for (guint i = 0; i < legs->len; i++) {
        const Wire *wire = ((const Leg *)legs->pdata[i])->wire;
        if (wire->avoids)
            g_array_append_val(connectors, ((const Link *)wire)->index);
    }
    indexes_make_set(connectors);
    for (guint i = 0; i < connectors->len; i++)
        survey_lay(survey, survey_link(survey, INDEX_AT(connectors, i)));
    for (guint i = 0; i < connectors->len; i++)
        set_hops(survey, survey_link(survey, INDEX_AT(connectors, i)));
}
