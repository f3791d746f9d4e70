#include "render/view.h"

#include "object/value.h"

Point view_pixel_origin(const View *view) {
    const Point exact = point_scale(view->origin, view->zoom * view->scale);
    return (Point){round(exact.x), round(exact.y)};
}

Rect view_pixel_area(const View *view) {
    return (Rect){0, 0, round(view->size.w * view->scale), round(view->size.h * view->scale)};
}

Transform view_to_screen(const View *view) {
    return transform_scaling(view->zoom, point_scale(view_pixel_origin(view), -1 / view->scale));
}

Transform view_to_pixels(const View *view) {
    return transform_scaling(view->zoom * view->scale, point_scale(view_pixel_origin(view), -1));
}

Point view_to_document(const View *view, Point on_screen) {
    return transform_point(transform_inverse(view_to_screen(view)), on_screen);
}

Rect view_area(const View *view) {
    return transform_rect(transform_inverse(view_to_screen(view)), rect_of_size(view->size));
}

void view_pan(View *view, Point by) {
    const Point origin = point_sub(view->origin, point_scale(by, 1 / view->zoom));
    view->origin = (Point){clamp(origin.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                           clamp(origin.y, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}

void view_zoom_at(View *view, double zoom, Point on_screen) {
    view->origin = point_add(view->origin, point_scale(on_screen, 1 / view->zoom));
    view->zoom = clamp(zoom, ZOOM_MIN, ZOOM_MAX);
    view_pan(view, on_screen);
}

void view_fit(View *view, Rect content, Rect room, double max_zoom) {
    if (rect_is_nowhere(content))
        content = room;
    const double zoom = MIN(room.w / MAX(content.w, 1), room.h / MAX(content.h, 1));
    view->zoom = clamp(zoom, ZOOM_MIN, max_zoom);
    view->origin = rect_center(content);
    view_pan(view, rect_center(room));
}
