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

Rect polyline_bounds(const void *self, const DrawContext *context) {
    const Polyline *polyline = self;
    return rect_grown(rect_of_size(context->size), polyline->stroke_width / 2);
}

void polyline_furnish(void *self) {
    Polyline *polyline = self;
    Rect box;
    polyline->points = points_new((const Point[]){{0, 0}, {1, 1}}, 2, &box);
}

Stroke polyline_stroke(const Polyline *polyline) {
    return (Stroke){polyline->stroke, polyline->stroke_width, (Dash)polyline->dash};
}
