#include "editor/decorations/link_arrows.h"

#include "editor/selection.h"
#include "editor/viewing.h"
#include "object/widget.h"
#include "scene/query.h"
#include "shapes/arrowhead.h"

/* More arrows than this say nothing, so the rest are left out. */
enum { MAX_LINKS = 100 };

/* On screen. */
static const double WIDTH = 1.5, ENTRY_INSET = 28, MIN_BEND = 24, MAX_BEND = 160, LOOP_RISE = 96,
                    BADGE = 16;

/* Which way `to` lies; nowhere if they overlap. */
static Point heading(Rect from, Rect to) {
    if (to.x >= from.x + from.w || to.x + to.w <= from.x)
        return (Point){to.x > from.x ? 1 : -1, 0};
    if (to.y >= from.y + from.h || to.y + to.h <= from.y)
        return (Point){0, to.y > from.y ? 1 : -1};
    return (Point){0};
}

static Point side_of(Rect box, Point outward) {
    return rect_at(box, (Point){0.5 + outward.x / 2, 0.5 + outward.y / 2});
}

void paint_link(DynPainter painter, Rect from, Rect to, Color color) {
    const Point way = heading(from, to);
    const bool loops = way.x == 0 && way.y == 0;
    const Point out = loops ? (Point){1, 0} : way, in = loops ? out : point_scale(way, -1);
    const Point start = side_of(from, out);
    Point end = side_of(to, in);
    /* Arrows rise to the right and fall to the left, the more the further they go, so that those
     * along one row of screens do not lie on each other. */
    const double rise = loops ? -LOOP_RISE : 3 * sqrt(fabs(end.x - start.x));
    const double inset = MIN(ENTRY_INSET, to.h / 2);
    if (in.x != 0)
        end.y = clamp(start.y + in.x * rise, to.y + inset, to.y + to.h - inset);
    const double bend = clamp(point_distance(start, end) / 3, MIN_BEND, MAX_BEND);
    g_auto(Path) shaft = {0};
    path_move_to(&shaft, start);
    path_curve_to(&shaft, point_add(start, point_scale(out, bend)),
                  point_add(end, point_scale(in, bend)), end);
    const Stroke stroke = {color, WIDTH, DASH_DASHED};
    paint_stroke(painter, shaft, stroke);
    arrowhead_paint(painter, HEAD_TRIANGLE, &shaft, true, stroke, stroke);
    paint_fill(painter, path_ellipse(rect_around(start, (Size){6, 6})), color);
}

void paint_fault_badge(DynPainter painter, Point center) {
    paint_fill(painter, path_ellipse(rect_around(center, (Size){BADGE, BADGE})), COLOR_FAULT);
    paint_icon(painter, "M10 6 V10.5 M10 13.7 V13.8", center, COLOR_WHITE);
}

/* Without measuring any text, which far from the view may never have been shaped. */
static Rect rough_box(const Scene *scene, size_t index) {
    const Rect extent = scene_extent(scene, index);
    return rect_is_nowhere(extent) || scene_has_flag(scene, index, WRAPS_CHILDREN)
               ? scene_footprint(scene, index)
               : extent;
}

static bool is_within_selection(const Editor *editor, size_t index) {
    while (index != SCENE_NONE && !selection_has(editor, scene_node(editor->scene, index)->id))
        index = scene_parent(editor->scene, index);
    return index != SCENE_NONE;
}

/* Returns how many decorations it made. */
static size_t paint_steps(const Editor *editor, size_t index, Rect in_view, DynPainter painter) {
    const Scene *scene = editor->scene;
    const Steps *steps = scene_node(scene, index)->on_click;
    const bool is_selected = selection_only(editor) == index;
    const bool shows_links = editor->settings.all_links || is_within_selection(editor, index);
    const Rect source = rough_box(scene, index);
    bool has_fault = false;
    size_t made = 0;
    for (size_t i = 0; i < MIN(LIST_COUNT(steps), MAX_LINKS); i++) {
        const Step *step = &steps->at[i];
        const size_t target = step_has_target(step) ? scene_find(scene, step->target) : SCENE_NONE;
        const bool has_arrow =
            target != SCENE_NONE && !object_type(scene_object(scene, target))->is_variable &&
            (is_selected || ((step->verb == STEP_GOTO || step->verb == STEP_OPEN) && shows_links));
        if (!rect_overlaps(has_arrow ? rect_union(source, rough_box(scene, target)) : source,
                           in_view))
            continue;
        const bool is_faulty = links_fault(editor->document.links, index, i) != FAULT_NONE;
        has_fault = has_fault || is_faulty;
        const Color color = is_faulty                 ? COLOR_FAULT
                            : step->verb == STEP_GOTO ? theme_document.accent
                                                      : theme_document.muted;
        if (has_arrow)
            paint_link(painter, footprint_on_screen(editor, index),
                       footprint_on_screen(editor, target),
                       color_faded(color, is_selected ? 1 : 0.6));
        made += has_arrow;
    }
    if (has_fault) /* beside the corner, which has a handle */
        paint_fault_badge(painter,
                          point_add(rect_at(footprint_on_screen(editor, index), (Point){1, 0}),
                                    (Point){-BADGE, 0}));
    return made + has_fault;
}

void paint_links(const Editor *editor, DynPainter painter) {
    const GArray *sources = links_sources(editor->document.links);
    const Rect in_view =
        rect_grown(view_area(&editor->viewport.view), MAX_BEND / editor->viewport.view.zoom);
    const size_t selected = selection_only(editor);
    size_t made = 0;
    for (guint i = 0; i < sources->len && made < MAX_LINKS; i++) {
        const size_t index = scene_find(editor->scene, g_array_index(sources, Id, i));
        if (index != SCENE_NONE && index != selected && scene_is_shown(editor->scene, index))
            made += paint_steps(editor, index, in_view, painter);
    }
    if (selected != SCENE_NONE && scene_node(editor->scene, selected)->on_click)
        paint_steps(editor, selected, in_view, painter);
}
