#include "shapes/polyline.h"

#include "trait/shared.h"

void polyline_drop(void *self) {
    Polyline *polyline = self;
    shared_unref(polyline->points);
}

Path polyline_outline(const void *self, const DrawContext *context) {
    const Polyline *polyline = self;
    g_autofree Point *at = points_place(polyline->points, rect_of_size(context->size));
    Path path = path_polyline(at, LIST_COUNT(polyline->points));
    if (path.count == 1) /* a dot */
        path_line_to(&path, at[0]);
    return path;
}

/* Points closer than this are already as smooth as a curve through them would be. */
static const double SMOOTH_SPACING = 5;

/* Rounds each corner between the middles of its two sides. */
Path polyline_freehand(const void *self, const DrawContext *context) {
    g_auto(Path) corners = polyline_outline(self, context);
    Path path = {0};
    for (unsigned i = 0; i < corners.count; i++) {
        const Point at = corners.nodes[i].at;
        const bool is_end = i == 0 || i + 1 == corners.count;
        if (is_end || point_distance(corners.nodes[i - 1].at, at) < SMOOTH_SPACING) {
            path_line_to(&path, at);
            continue;
        }
        path_line_to(&path, point_mix(corners.nodes[i - 1].at, at, 0.5));
        path_quadratic_to(&path, at, point_mix(at, corners.nodes[i + 1].at, 0.5));
    }
    return path;
}

void polyline_draw_freehand(const void *self, const DrawContext *context, DynPainter painter) {
    g_auto(Path) path = polyline_freehand(self, context);
    paint_stroke(painter, path, polyline_halo(self));
    paint_stroke(painter, path, polyline_stroke(self));
}

Rect polyline_bounds(const void *self, const DrawContext *context) {
    return rect_grown(rect_of_size(context->size), polyline_reach(self));
}

void polyline_furnish(void *self) {
    Polyline *polyline = self;
    Rect box;
    polyline->points = points_new((const Point[]){{0, 0}, {1, 1}}, 2, &box);
}

void polyline_furnish_mark(void *self, double scale) {
    Polyline *polyline = self;
    polyline->stroke_width = round(MARK_STROKE_WIDTH * scale);
    polyline->stroke = COLOR_MARK;
    polyline->halo = true;
}

Stroke polyline_halo(const Polyline *polyline) {
    return halo_stroke(polyline_stroke(polyline), polyline->halo);
}

double polyline_reach(const Polyline *polyline) {
    return polyline->stroke_width / 2 + halo_reach(polyline->stroke_width, polyline->halo);
}

Stroke polyline_stroke(const Polyline *polyline) {
    return (Stroke){polyline->stroke, polyline->stroke_width, (Dash)polyline->dash};
}
