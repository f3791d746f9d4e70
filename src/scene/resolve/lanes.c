/* Keeps lanes side by side, and equally long. A lane that was resized stays where it is, with its
 * contents, and the others make way. One that was only moved is put back in line.
 *
 * The work is done as if lanes were rows: the boxes of columns are transposed, and then back. */
#include "scene/affine.h"
#include "scene/children.h"
#include "scene/query.h"
#include "scene/resolve/steps.h"

static const Size NEW_ROW = {720, 140}, NEW_COLUMN = {220, 480};
static const double THINNEST = 40;

typedef struct {
    size_t index;
    Rect box;
    Rect needed; /* by its contents; nowhere if it has none */
    Point carry; /* how far they go */
    bool is_resized;
} Lane;

static Rect as_row(Rect box, LaneBand band) {
    return band == BAND_LEFT || rect_is_nowhere(box) ? box : (Rect){box.y, box.x, box.h, box.w};
}

static bool was_resized(const Scene *scene, size_t index) {
    const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
    return lengths_differ(before->w, now->w) || lengths_differ(before->h, now->h);
}

static void move_range(Scene *scene, size_t first, size_t end, Point by) {
    for (size_t i = first; i < end && (lengths_differ(by.x, 0) || lengths_differ(by.y, 0)); i++)
        scene_move_object(scene, i, by);
}

static Point mirrored(Point point, Point corner) {
    return (Point){corner.x + point.y - corner.y, corner.y + point.x - corner.x};
}

/* Turns a row into a column or back, about the diagonal from `corner`. Its contents stay upright.
 */
static void turn_lane(Scene *scene, size_t lane, Point corner) {
    g_autoptr(Indexes) held = scene_laid_out_children(scene, lane, NULL);
    for (guint i = 0; i < held->len; i++) {
        const size_t index = INDEX_AT(held, i);
        const Point center = rect_center(scene_footprint(scene, index));
        move_range(scene, index, scene_subtree_end(scene, index),
                   point_sub(mirrored(center, corner), center));
    }
    const Rect box = scene_node(scene, lane)->box;
    scene_set_box(scene, lane,
                  rect_around(mirrored(rect_center(box), corner), (Size){box.h, box.w}));
}

/* Returns whether any lane had been lying the other way. */
static bool give_bands(Scene *scene, size_t pool, const Indexes *lanes, LaneBand band) {
    bool has_turned = false;
    for (guint i = 0; i < lanes->len; i++) {
        const size_t lane = INDEX_AT(lanes, i);
        const LaneBand old = scene_band(scene, lane);
        if (old == band)
            continue;
        container_set_band(container_of(scene_edit_object(scene, lane)), band);
        if (old != BAND_NONE && scene_band(scene, lane) == band) {
            turn_lane(scene, lane, rect_origin(scene_node(scene, pool)->box));
            has_turned = true;
        }
    }
    return has_turned;
}

static Lane describe_lane(const Scene *scene, size_t index, LaneBand band) {
    const Rect box = scene_node(scene, index)->box, own = room_needed(scene, index);
    const Rect needed = rect_is_nowhere(own) ? own : rect_moved(own, rect_origin(box));
    Lane lane = {index, as_row(box, band), as_row(needed, band),
                 .is_resized = was_resized(scene, index)};
    if (scene_lacks_box(scene, index) && rect_is_nowhere(needed)) {
        lane.box.h = band == BAND_LEFT ? NEW_ROW.h : NEW_COLUMN.w;
    } else if (scene_lacks_box(scene, index)) {
        lane.box = lane.needed;
        lane.is_resized = true;
    }
    return lane;
}

/* From where to where the lanes are to run, before their contents have a say. */
static Rect span_of(const Lane *lanes, size_t count, Rect pool) {
    double left = INFINITY, right = -INFINITY;
    for (const Lane *lane = lanes; lane < lanes + count; lane++) {
        const double end = lane->box.x + lane->box.w;
        if (lane->is_resized && (pool.w == 0 || lengths_differ(lane->box.x, pool.x)))
            left = MIN(left, lane->box.x);
        if (lane->is_resized && (pool.w == 0 || lengths_differ(end, pool.x + pool.w)))
            right = MAX(right, end);
    }
    left = isfinite(left) ? left : pool.x;
    right = isfinite(right) ? right : pool.x + pool.w;
    return (Rect){left, pool.y, MAX(right - left, 0), 0};
}

/* The outer lanes take up the change when the whole is resized. */
static void stretch_to(Lane *lanes, size_t count, Rect pool) {
    Rect *first = &lanes[0].box, *last = &lanes[count - 1].box;
    const double top = MIN(pool.y, first->y + first->h - THINNEST);
    first->h += first->y - top;
    first->y = top;
    last->h = pool.y + pool.h - last->y;
    for (Lane *lane = lanes; lane < lanes + count; lane++)
        *lane = (Lane){lane->index,
                       {pool.x, lane->box.y, pool.w, lane->box.h},
                       lane->needed,
                       .is_resized = true};
}

/* Gives each lane its box and its carry, and returns the box around them all. */
static Rect line_up(Lane *lanes, size_t count, Rect pool) {
    Rect all = span_of(lanes, count, pool);
    bool is_anchored = false;
    const double start = all.x;
    for (Lane *lane = lanes; lane < lanes + count; lane++) {
        if (!lane->is_resized) {
            lane->carry.x = (pool.w > 0 ? pool.x : start) - lane->box.x;
            all.w = pool.w > 0 ? all.w : MAX(all.w, lane->box.w);
        }
        lane->box.h = MAX(lane->box.h, THINNEST);
        const double top = lane->box.y;
        if (!rect_is_nowhere(lane->needed)) {
            lane->box = rect_union(lane->box, lane->needed);
            all = rect_union(all, (Rect){lane->needed.x + lane->carry.x, all.y, lane->needed.w, 0});
        }
        if (!is_anchored && (lane->is_resized || (lengths_differ(top, lane->box.y) &&
                                                  !lengths_differ(top, all.y + all.h)))) {
            all.y = lane->box.y - all.h;
            is_anchored = true;
        }
        all.h += lane->box.h;
    }
    double y = all.y;
    for (Lane *lane = lanes; lane < lanes + count; y += lane++->box.h) {
        lane->carry.y = y - lane->box.y;
        lane->box = (Rect){all.x, y, all.w, lane->box.h};
    }
    return all;
}

void arrange_lanes(Scene *scene, size_t index) {
    const LaneBand band = scene_band(scene, index);
    g_autoptr(Indexes) members = scene_lanes(scene, index);
    if (members->len == 0 && scene_lacks_box(scene, index))
        grow_for_children(scene, index);
    if (members->len == 0 || scene_node(scene, index)->angle != 0)
        return;
    const bool has_turned = give_bands(scene, index, members, band);
    Rect pool = scene_node(scene, index)->box;
    if (has_turned &&
        scene_band(scene, index) != container_band(container_of(scene_object_before(scene, index))))
        pool = (Rect){pool.x, pool.y, pool.h, pool.w};
    pool = as_row(pool, band);

    g_autofree Lane *lanes = g_new(Lane, members->len);
    bool is_any_resized = false, has_length = pool.w > 0;
    for (guint i = 0; i < members->len; i++) {
        lanes[i] = describe_lane(scene, INDEX_AT(members, i), band);
        is_any_resized = is_any_resized || lanes[i].is_resized;
        has_length = has_length || lanes[i].box.w > 0;
        if (scene_lacks_box(scene, index) && pool.x == 0 && pool.y == 0)
            lanes[i].is_resized = lanes[i].box.w > 0;
    }
    if (!has_length)
        pool.w = band == BAND_LEFT ? NEW_ROW.w : NEW_COLUMN.h;
    if (!is_any_resized && was_resized(scene, index))
        stretch_to(lanes, members->len, pool);
    update_box(scene, index, as_row(line_up(lanes, members->len, pool), band));
    for (const Lane *lane = lanes; lane < lanes + members->len; lane++) {
        update_box(scene, lane->index, as_row(lane->box, band));
        move_range(scene, lane->index + 1, scene_subtree_end(scene, lane->index),
                   band == BAND_LEFT ? lane->carry : (Point){lane->carry.y, lane->carry.x});
    }
}
