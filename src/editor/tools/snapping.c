/* Each axis is solved alone, and the upright one by swapping x and y. */
#include "editor/tools/snapping.h"

#include "scene/query.h"

static const double REACH = 6, SAME = 0.01;
static const Color GUIDE_COLOR = 0xf03e3eff;

/* Anything smaller on screen is not worth lining up with. */
static const double SMALLEST_TARGET = 4;

enum { CROWD = 500, CENTER = 1 };

typedef struct {
    Point from, to;
} Guide;

void snapper_finish(Snapper *snapper) {
    g_clear_pointer(&snapper->boxes, g_array_unref);
    g_clear_pointer(&snapper->guides, g_array_unref);
}

/* The view; or in a crowd, where nearly every place would line up with something, only a square
 * round the pointer. That keeps to a lattice, so that it seldom changes. */
static Rect area_of_targets(const Editor *editor) {
    const View *view = &editor->viewport.view;
    const Point at = view_to_document(view, editor->input.pointer);
    Rect area = view_area(view);
    for (int side = 1024; side >= 64 && scene_has_more_than(editor->scene, area, CROWD);
         side /= 2) {
        const double step = side / view->zoom / 4;
        area = rect_around((Point){round(at.x / step) * step, round(at.y / step) * step},
                           (Size){4 * step, 4 * step});
    }
    return area;
}

static void gather(Snapper *snapper, const Editor *editor, const Indexes *ignored) {
    const Rect area = area_of_targets(editor);
    if (snapper->boxes && rect_equal(snapper->gathered_in, area))
        return;
    g_clear_pointer(&snapper->boxes, g_array_unref);
    snapper->boxes = g_array_new(FALSE, FALSE, sizeof(Rect));
    snapper->gathered_in = area;
    if (scene_has_more_than(editor->scene, area, CROWD))
        return;
    g_autoptr(Indexes) near = scene_query(editor->scene, area);
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        if ((ignored && indexes_contain(ignored, index)) ||
            object_points_property(scene_object(editor->scene, index)))
            continue;
        const Rect box = scene_footprint(editor->scene, index);
        if (MAX(box.w, box.h) * editor->viewport.view.zoom >= SMALLEST_TARGET)
            g_array_append_val(snapper->boxes, box);
    }
}

static Rect swapped_if(bool swaps, Rect r) {
    return swaps ? (Rect){r.y, r.x, r.h, r.w} : r;
}

static Rect box_at(const Snapper *snapper, guint i, bool swaps) {
    return swapped_if(swaps, g_array_index(snapper->boxes, Rect, i));
}

static void consider(double *best, double correction) {
    if (fabs(correction) < fabs(*best))
        *best = correction;
}

/* Left, centre and right. */
static double line_of(Rect box, int line) {
    return box.x + box.w * line / 2;
}

static int compare_lefts(const void *first, const void *second) {
    const double a = ((const Rect *)first)->x, b = ((const Rect *)second)->x;
    return (a > b) - (a < b);
}

/* The gaps between the boxes that stand in a row with `box`, and its nearest neighbours there. */
typedef struct {
    GArray *gaps;       /* of Rect with no height */
    double left, right; /* infinite if there is none */
} Row;

static Row row_of(const Snapper *snapper, Rect box, bool swaps, double slack) {
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Rect));
    Row row = {g_array_new(FALSE, FALSE, sizeof(Rect)), -INFINITY, INFINITY};
    for (guint i = 0; box.w > 0 && i < snapper->boxes->len; i++) {
        const Rect other = box_at(snapper, i, swaps);
        const bool is_left = other.x + other.w <= box.x + slack,
                   is_right = other.x >= box.x + box.w - slack;
        if (other.y >= box.y + box.h || other.y + other.h <= box.y || (!is_left && !is_right))
            continue;
        g_array_append_val(members, other);
        row.left = is_left ? fmax(row.left, other.x + other.w) : row.left;
        row.right = is_right ? fmin(row.right, other.x) : row.right;
    }
    g_array_sort(members, compare_lefts);
    double covered = -INFINITY;
    for (guint i = 0; i < members->len; i++) {
        const Rect member = g_array_index(members, Rect, i);
        if (i > 0 && member.x > covered && covered != row.left)
            g_array_append_vals(row.gaps,
                                &(Rect){covered, rect_center(box).y, member.x - covered, 0}, 1);
        covered = fmax(covered, member.x + member.w);
    }
    return row;
}

/* Centres go to centres, and edges to edges. Infinite if nothing is within reach. */
static double object_correction(const Snapper *snapper, Rect box, bool swaps, double reach) {
    double best = INFINITY, centered = INFINITY;
    for (guint i = 0; i < snapper->boxes->len; i++) {
        const Rect other = box_at(snapper, i, swaps);
        consider(&centered, line_of(other, CENTER) - line_of(box, CENTER));
        for (int pair = 0; pair < 4; pair++)
            consider(&best, line_of(other, pair / 2 * 2) - line_of(box, pair % 2 * 2));
    }
    if (box.w > 0 && fabs(centered) <= reach) /* which keeps the arrow between them straight */
        return centered;
    consider(&best, centered);
    const Row row = row_of(snapper, box, swaps, reach);
    consider(&best, (row.left + row.right - box.w) / 2 - box.x);
    for (guint i = 0; i < row.gaps->len; i++) {
        consider(&best, row.left + g_array_index(row.gaps, Rect, i).w - box.x);
        consider(&best, row.right - g_array_index(row.gaps, Rect, i).w - box.w - box.x);
    }
    g_array_unref(row.gaps);
    return fabs(best) <= reach ? best : INFINITY;
}

static void add_guide(Snapper *snapper, Rect line, bool swaps) {
    line = swapped_if(swaps, line);
    g_array_append_vals(snapper->guides, &(Guide){rect_origin(line), rect_at(line, (Point){1, 1})},
                        1);
}

static void add_line_guides(Snapper *snapper, Rect box, bool swaps) {
    for (int line = 0; line < (box.w > 0 ? 3 : 1); line++) {
        Rect span = RECT_NOWHERE;
        for (guint i = 0; i < 3 * snapper->boxes->len; i++)
            if ((box.w == 0 || (i % 3 == CENTER) == (line == CENTER)) &&
                fabs(line_of(box_at(snapper, i / 3, swaps), (int)(i % 3)) - line_of(box, line)) <
                    SAME)
                span = rect_union(span, rect_union(box, box_at(snapper, i / 3, swaps)));
        if (!rect_is_nowhere(span))
            add_guide(snapper, (Rect){line_of(box, line), span.y, 0, span.h}, swaps);
    }
}

static void add_gap_guides(Snapper *snapper, Rect box, bool swaps) {
    const Row row = row_of(snapper, box, swaps, 0);
    const double y = rect_center(box).y;
    const Rect own[] = {{row.left, y, box.x - row.left, 0},
                        {box.x + box.w, y, row.right - box.x - box.w, 0}};
    g_array_append_vals(row.gaps, own, 2);
    for (guint side = 0; side < 2; side++)
        for (guint i = 0; i < row.gaps->len; i++) {
            const Rect gap = g_array_index(row.gaps, Rect, i);
            if (i != row.gaps->len - 2 + side && own[side].w > SAME &&
                fabs(gap.w - own[side].w) < SAME) {
                add_guide(snapper, gap, swaps);
                add_guide(snapper, own[side], swaps);
            }
        }
    g_array_unref(row.gaps);
}

Point snapper_correct(Snapper *snapper, const Editor *editor, SnapRequest request) {
    const Settings *settings = &editor->settings;
    const bool to_grid = settings->grid && !request.is_inverted;
    const bool to_objects =
        request.is_inverted ? !settings->snap && !settings->grid : settings->snap;
    g_clear_pointer(&snapper->guides, g_array_unref);
    snapper->guides = g_array_new(FALSE, FALSE, sizeof(Guide));
    if (to_objects)
        gather(snapper, editor, request.ignored);
    double corrections[2] = {0};
    const bool is_free[] = {request.axes.x != 0, request.axes.y != 0};
    for (int swaps = 0; swaps < 2; swaps++) {
        const Rect box = swapped_if(swaps, request.box);
        const double found =
            to_objects ? object_correction(snapper, box, swaps, REACH / editor->viewport.view.zoom)
                       : INFINITY;
        if (is_free[swaps])
            corrections[swaps] = isfinite(found) ? found
                                 : to_grid       ? round(box.x / GRID_STEP) * GRID_STEP - box.x
                                                 : 0;
    }
    const Point correction = {corrections[0], corrections[1]};
    for (int swaps = 0; to_objects && swaps < 2; swaps++)
        if (is_free[swaps]) {
            add_line_guides(snapper, swapped_if(swaps, rect_moved(request.box, correction)), swaps);
            add_gap_guides(snapper, swapped_if(swaps, rect_moved(request.box, correction)), swaps);
        }
    return correction;
}

Point snapper_place(Snapper *snapper, const Editor *editor, Point point, const Indexes *ignored) {
    return point_add(
        point, snapper_correct(snapper, editor,
                               (SnapRequest){{point.x, point.y, 0, 0}, {1, 1}, ignored, false}));
}

static void paint_hairline(DynPainter painter, Point from, Point to, Color color) {
    paint_fill(painter, path_crisp_box(rect_grown(rect_between(from, to), 0.5), 0), color);
}

void snapper_paint(const Snapper *snapper, const Editor *editor, DynPainter painter) {
    for (guint i = 0; snapper->guides && i < snapper->guides->len; i++) {
        const Guide guide = g_array_index(snapper->guides, Guide, i);
        const Point ends[] = {transform_point(view_to_screen(&editor->viewport.view), guide.from),
                              transform_point(view_to_screen(&editor->viewport.view), guide.to)};
        const Point along = point_direction(ends[0], ends[1]), tick = {3 * along.y, 3 * along.x};
        paint_hairline(painter, ends[0], ends[1], GUIDE_COLOR);
        for (size_t end = 0; end < 2; end++)
            paint_hairline(painter, point_sub(ends[end], tick), point_add(ends[end], tick),
                           GUIDE_COLOR);
    }
}
