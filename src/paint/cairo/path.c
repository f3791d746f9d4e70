#include "paint/cairo/path.h"

static const double SAFE_MARGIN = 4096;
static const double FLATNESS = 0.1;

void set_matrix(cairo_t *cr, Transform t) {
    cairo_set_matrix(cr, &(cairo_matrix_t){t.xx, t.yx, t.xy, t.yy, t.dx, t.dy});
}

void trace_path(cairo_t *cr, const Path *path, Transform transform) {
    PathScratch scratch;
    const Path free = path_expand(path, &scratch);
    Point first = {0}, second = {0};
    for (unsigned i = 0; i < free.count; i++) {
        const Point at = transform_point(transform, free.nodes[i].at);
        switch (free.nodes[i].verb) {
        case PATH_MOVE:
            cairo_move_to(cr, at.x, at.y);
            break;
        case PATH_LINE:
            cairo_line_to(cr, at.x, at.y);
            break;
        case PATH_CONTROL:
            first = second;
            second = at;
            break;
        case PATH_CURVE:
            cairo_curve_to(cr, first.x, first.y, second.x, second.y, at.x, at.y);
            break;
        case PATH_CLOSE:
            cairo_close_path(cr);
            break;
        }
    }
}

bool is_safe_to_trace(Rect bounds, Transform transform, Rect visible) {
    return rect_encloses(rect_grown(visible, SAFE_MARGIN), transform_rect(transform, bounds));
}

static void line_to_clamped(cairo_t *cr, Point p, Rect area) {
    cairo_line_to(cr, clamp(p.x, area.x, area.x + area.w), clamp(p.y, area.y, area.y + area.h));
}

/* Presses the edge onto the border of `area` wherever it is outside, which changes no winding
 * number inside. It bends only where it crosses the line of one of the four sides. */
static void trace_pressed_edge(cairo_t *cr, Point a, Point b, Rect area) {
    const Point d = point_sub(b, a);
    const double crossings[] = {(area.x - a.x) / d.x, (area.x + area.w - a.x) / d.x,
                                (area.y - a.y) / d.y, (area.y + area.h - a.y) / d.y};
    for (double done = 0; done < 1;) {
        double next = 1;
        for (size_t i = 0; i < G_N_ELEMENTS(crossings); i++)
            if (crossings[i] > done && crossings[i] < next)
                next = crossings[i];
        line_to_clamped(cr, point_mix(a, b, next), area);
        done = next;
    }
}

void trace_area(cairo_t *cr, const Path *path, Transform transform, Rect visible) {
    if (is_safe_to_trace(path_bounds(path), transform, visible)) {
        trace_path(cr, path, transform);
        return;
    }
    const Rect area = rect_grown(visible, 2);
    g_auto(Path) flat = path_flatten(path, transform, FLATNESS);
    for (unsigned i = 0, start = 0; i < flat.count; i++) {
        if (i == start) {
            cairo_new_sub_path(cr);
            line_to_clamped(cr, flat.nodes[i].at, area);
        }
        const bool is_last = i + 1 == flat.count || flat.nodes[i + 1].verb == PATH_MOVE;
        trace_pressed_edge(cr, flat.nodes[i].at, flat.nodes[is_last ? start : i + 1].at, area);
        if (is_last)
            start = i + 1;
    }
}

static void set_dash(cairo_t *cr, Stroke stroke, double unit, double travelled) {
    const DashPattern dashes = stroke_dash_pattern(stroke, unit);
    const double pattern[] = {dashes.dash, dashes.gap};
    const double period = pattern[0] + pattern[1];
    /* Dashes finer than a pixel look solid, and would take long to say so. */
    const bool is_solid = stroke.dash == DASH_SOLID || period < 1;
    cairo_set_dash(cr, pattern, is_solid ? 0 : 2, is_solid ? 0 : fmod(travelled, period));
}

void stroke_path(cairo_t *cr, const Path *path, Transform transform, Stroke stroke, Rect visible) {
    const double unit = transform_scale(transform);
    cairo_set_line_width(cr, stroke.width);
    set_dash(cr, stroke, unit, 0);
    if (is_safe_to_trace(path_bounds(path), transform, visible)) {
        trace_path(cr, path, transform);
        cairo_stroke(cr);
        return;
    }
    const Rect area = rect_grown(visible, stroke.width + 2);
    g_auto(Path) flat = path_flatten(path, transform, FLATNESS);
    double travelled = 0;
    bool joined = false;
    for (unsigned i = 1; i < flat.count; i++) {
        const Point a = flat.nodes[i - 1].at, b = flat.nodes[i].at;
        const bool is_move = flat.nodes[i].verb == PATH_MOVE;
        double from = 0, to = 0;
        const bool is_seen = !is_move && segment_cut(a, b, area, &from, &to);
        if (is_seen && !joined) {
            cairo_stroke(cr);
            set_dash(cr, stroke, unit, travelled + from * point_distance(a, b));
            cairo_move_to(cr, point_mix(a, b, from).x, point_mix(a, b, from).y);
        }
        if (is_seen)
            cairo_line_to(cr, point_mix(a, b, to).x, point_mix(a, b, to).y);
        joined = is_seen && to == 1;
        travelled = is_move ? 0 : travelled + point_distance(a, b);
    }
    cairo_stroke(cr);
}
