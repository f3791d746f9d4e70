#include "interact/targets.h"

#include "interact/cues.h"
#include "object/widget.h"
#include "scene/query.h"

bool is_target_at(const Scene *scene, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    return scene_node(scene, index)->on_click ||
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

size_t target_at(Scene *scene, Point point) {
    g_autoptr(Indexes) near = scene_query(scene, (Rect){point.x, point.y, 0, 0});
    double cover = 0;
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        /* A hollow shape that has steps is a hotspot all over. */
        const bool is_hotspot = scene_node(scene, index)->on_click &&
                                !object_points_property(scene_object(scene, index)) &&
                                scene_box_contains(scene, index, point) &&
                                !scene_is_clipped_at(scene, index, point);
        if (!is_hotspot && !scene_hits(scene, index, point, 0))
            continue;
        for (size_t owner = index; owner != SCENE_NONE; owner = scene_parent(scene, owner))
            if (is_target_in_app(scene, owner))
                return cover <= box_area_at(scene, owner) ? owner : SCENE_NONE;
        if (!scene_is_container(scene, index) || !scene_paints_nothing(scene, index))
            cover = fmax(cover, box_area_at(scene, index));
    }
    return SCENE_NONE;
}

bool target_is_live(const Scene *scene, size_t index) {
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    if (index < first || index >= end || !scene_is_shown(scene, index))
        return false;
    const DynWidget widget = widget_of(scene_object(scene, index));
    return !widget.vtable || !widget_is_disabled(widget);
}

typedef struct {
    size_t index;
    Rect box;
    double row; /* the top of the first target in its row */
} Stop;

static int compare_stops(const void *first, const void *second) {
    const Stop *a = first, *b = second;
    const double difference = a->row != b->row ? a->row - b->row : a->box.x - b->box.x;
    return (difference > 0) - (difference < 0);
}

GArray *targets_in_order(const Scene *scene) {
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    for (size_t i = first; i < end; i++) {
        if (!is_target_in_app(scene, i) || !target_is_live(scene, i))
            continue;
        const Rect box = scene_footprint(scene, i);
        g_array_append_vals(stops, &(Stop){i, box, box.y}, 1);
    }
    g_array_sort(stops, compare_stops);
    /* Targets are in one row if each starts above the middle of the other. */
    for (guint i = 1, leader = 0; i < stops->len; i++) {
        Stop *stop = &g_array_index(stops, Stop, i);
        const Rect lead = g_array_index(stops, Stop, leader).box;
        if (stop->box.y - lead.y <= MIN(lead.h, stop->box.h) / 2)
            stop->row = lead.y;
        else
            leader = i;
    }
    g_array_sort(stops, compare_stops);
    GArray *order = indexes_new();
    for (guint i = 0; i < stops->len; i++)
        g_array_append_val(order, g_array_index(stops, Stop, i).index);
    return order;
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
        const size_t index = INDEX_AT(order, at);
        if (target_at(scene, rect_center(scene_footprint(scene, index))) == index)
            return index;
    }
    return SCENE_NONE;
}
