#include "interact/targets.h"

#include "interact/cues.h"
#include "object/widget.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"

bool is_target_at(const Scene *scene, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    return steps_run_on(scene_node(scene, index)->on_click, ON_CLICK) ||
           (widget.vtable && widget_role(widget) != ROLE_PROGRESS);
}

/* A cue does nothing outside the app, so exports do not count it. */
static bool is_target_in_app(const Scene *scene, size_t index) {
    return is_target_at(scene, index) || has_cue(scene, index);
}

double box_area_at(const Scene *scene, size_t index) {
    const Rect box = scene_box(scene, index);
    return box.w * box.h;
}

/* A group has no ink to be found by, so those of the objects round about are tried. */
static void add_linked_groups(Scene *scene, Point point, Indexes *found) {
    static const double WIDEST_GAP = 320;
    g_autoptr(Indexes) around =
        scene_query(scene, rect_around(point, (Size){WIDEST_GAP, WIDEST_GAP}));
    const guint count = found->len;
    for (guint i = 0; i < around->len; i++)
        for (size_t above = scene_parent(scene, INDEX_AT(around, i)); above != SCENE_NONE;
             above = scene_parent(scene, above))
            if (scene_node(scene, above)->on_click && scene_has_flag(scene, above, WRAPS_CHILDREN))
                g_array_append_val(found, above);
    if (found->len > count)
        indexes_make_set(found);
}

/* A hollow shape or a group that has steps is a hotspot all over. */
static bool is_hit(const Scene *scene, size_t index, Point point) {
    const bool is_hotspot = steps_run_on(scene_node(scene, index)->on_click, ON_CLICK) &&
                            !object_points_property(scene_object(scene, index));
    const bool is_group = scene_has_flag(scene, index, WRAPS_CHILDREN);
    const bool is_solid =
        scene_has_flag(scene, index, CLIPS_CHILDREN) && scene_node(scene, index)->sticky;
    if ((is_hotspot || is_solid) && !scene_is_clipped_at(scene, index, point) &&
        (is_group ? rect_contains(scene_box(scene, index), point)
                  : scene_box_contains(scene, index, point)))
        return true;
    return !is_group && scene_hits(scene, index, point, 0);
}

static bool can_cover(const Scene *scene, size_t index) {
    return !scene_is_container(scene, index) || !scene_paints_nothing(scene, index);
}

size_t target_at(Scene *scene, Point point) {
    g_autoptr(Indexes) near = scene_query(scene, (Rect){point.x, point.y, 0, 0});
    add_linked_groups(scene, point, near);
    double cover = 0;
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        if (!is_hit(scene, index, point))
            continue;
        for (size_t owner = index; owner != SCENE_NONE; owner = scene_parent(scene, owner))
            if (is_target_in_app(scene, owner))
                return cover <= box_area_at(scene, owner) ? owner : SCENE_NONE;
        if (can_cover(scene, index))
            cover = scene_node(scene, index)->sticky ? INFINITY
                                                     : fmax(cover, box_area_at(scene, index));
    }
    return SCENE_NONE;
}

bool target_is_live(const Scene *scene, size_t index) {
    size_t first = 0, end = 0;
    scene_live_range(scene, &first, &end);
    if (index < first || index >= end || !scene_is_shown(scene, index))
        return false;
    const DynWidget widget = widget_of(scene_object(scene, index));
    return !widget.vtable || !widget_is_disabled(widget);
}

bool covers_target(const Scene *scene, size_t cover, size_t target) {
    if (cover < scene_subtree_end(scene, target) ||
        !(can_cover(scene, cover) || is_target_at(scene, cover)) ||
        box_area_at(scene, cover) < box_area_at(scene, target) ||
        (box_area_at(scene, cover) == box_area_at(scene, target) && !is_target_at(scene, cover)))
        return false;
    size_t branch = cover, own = target;
    for (; scene_parent(scene, branch) != SCENE_NONE && scene_parent(scene, branch) > target;
         branch = scene_parent(scene, branch))
        continue;
    for (; scene_parent(scene, own) != scene_parent(scene, branch); own = scene_parent(scene, own))
        if (scene_scrolls(scene, scene_parent(scene, own)) &&
            !rect_encloses(scene_footprint(scene, cover),
                           scene_footprint(scene, scene_parent(scene, own))))
            return false;
    if (scene_node(scene, branch)->sticky ||
        (scene_is_stacked(scene, branch) && scene_is_stacked(scene, own)))
        return false;
    return is_hit(scene, cover, rect_center(scene_footprint(scene, target)));
}

bool target_is_cut_off(const Scene *scene, size_t index) {
    const Point middle = rect_center(scene_footprint(scene, index));
    while ((index = scene_parent(scene, index)) != SCENE_NONE && !scene_scrolls(scene, index))
        if (scene_has_flag(scene, index, CLIPS_CHILDREN) &&
            !scene_box_contains(scene, index, middle))
            return true;
    return false;
}

bool target_is_open(Scene *scene, size_t index) {
    if (!target_is_live(scene, index) || target_is_cut_off(scene, index))
        return false;
    const Point middle = rect_center(scene_footprint(scene, index));
    g_autoptr(Indexes) near = scene_query(scene, (Rect){middle.x, middle.y, 0, 0});
    for (guint i = 0; i < near->len; i++)
        if (covers_target(scene, INDEX_AT(near, i), index))
            return false;
    return true;
}

bool sticks_to_bottom(const Scene *scene, size_t index, double *inset) {
    static const double NEAR = 120;
    const Rect box = scene_footprint(scene, index),
               frame = scene_node(scene, scene_parent(scene, index))->box;
    const double above = box.y - frame.y, below = frame.y + frame.h - box.y - box.h;
    const bool is_low = below < above && below < NEAR;
    const double gap = is_low ? below : above;
    *inset = gap < NEAR ? MAX(gap, 0) : 0;
    return is_low;
}

/* A target, or the targets of something that moves as one. */
typedef struct {
    Rect box;
    double row;       /* the top of the first stop in its row */
    int band;         /* what is sticky goes first or last */
    guint first, end; /* its part of a list of targets */
} Stop;

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first, *b = second;
    const double difference = a->band != b->band ? a->band - b->band
                              : a->row != b->row ? a->row - b->row
                                                 : a->box.x - b->box.x;
    return (difference > 0) - (difference < 0);
}

/* Stops are in one row if each starts above the middle of the other. */
static void sort_into_rows(GArray *stops) {
    g_array_sort(stops, compare_stops);
    for (guint i = 1, leader = 0; i < stops->len; i++) {
        Stop *stop = &g_array_index(stops, Stop, i);
        const Rect lead = g_array_index(stops, Stop, leader).box;
        if (fabs(stop->box.y - lead.y) <= MIN(lead.h, stop->box.h) / 2)
            stop->row = lead.y;
        else
            leader = i;
    }
    g_array_sort(stops, compare_stops);
}

/* A stack is read in its own order, which no reflow changes. */
static void add_in_order(const Scene *scene, size_t first, size_t end, bool is_stack,
                         Indexes *order) {
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    g_autoptr(Indexes) targets = indexes_new();
    for (size_t i = first, next = 0; i < end; i = next) {
        const bool is_sticky = scene_node(scene, i)->sticky && scene_node(scene, i)->parent;
        const bool is_whole =
            is_stack || is_sticky ||
            (scene_is_container(scene, i) && (scene_flows(scene, i) || scene_scrolls(scene, i)));
        Stop stop = {.first = targets->len};
        next = is_whole ? scene_subtree_end(scene, i) : i + 1;
        if (is_target_in_app(scene, i))
            g_array_append_val(targets, i);
        if (next > i + 1)
            add_in_order(scene, i + 1, next, scene_flows(scene, i), targets);
        if ((stop.end = targets->len) == stop.first)
            continue;
        stop.box = is_stack ? (Rect){0} : scene_footprint(scene, i);
        stop.row = stop.box.y;
        stop.band = !is_sticky ? 0 : sticks_to_bottom(scene, i, &(double){0}) ? 1 : -1;
        g_array_append_val(stops, stop);
    }
    sort_into_rows(stops);
    for (guint i = 0; i < stops->len; i++) {
        const Stop *stop = &g_array_index(stops, Stop, i);
        g_array_append_vals(order, &INDEX_AT(targets, stop->first), stop->end - stop->first);
    }
}

GArray *reading_order(const Scene *scene, size_t first, size_t end) {
    GArray *order = indexes_new();
    add_in_order(scene, first, end, false, order);
    return order;
}

GArray *targets_in_order(const Scene *scene) {
    size_t first = 0, end = 0;
    scene_live_range(scene, &first, &end);
    GArray *order = reading_order(scene, first, end);
    guint count = 0;
    for (guint i = 0; i < order->len; i++)
        if (target_is_live(scene, INDEX_AT(order, i)))
            INDEX_AT(order, count++) = INDEX_AT(order, i);
    return g_array_set_size(order, count);
}

size_t target_after(Scene *scene, size_t from, bool backward) {
    g_autoptr(GArray) order = targets_in_order(scene);
    const size_t count = order->len;
    size_t at = backward ? 0 : count - 1;
    for (size_t i = 0; i < count; i++)
        if (INDEX_AT(order, i) == from)
            at = i;
    for (size_t tried = 0; tried < count; tried++) {
        at = (at + (backward ? count - 1 : 1)) % count;
        if (target_is_open(scene, INDEX_AT(order, at)))
            return INDEX_AT(order, at);
    }
    return SCENE_NONE;
}
