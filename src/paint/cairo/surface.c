#include "paint/cairo/surface.h"

cairo_surface_t *surface_new(cairo_format_t format, int width, int height) {
    cairo_surface_t *surface = cairo_image_surface_create(format, width, height);
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
        g_error("%d by %d pixels: %s", width, height,
                cairo_status_to_string(cairo_surface_status(surface)));
    return surface;
}

cairo_surface_t *surface_of_pixels(Pixels pixels) {
    return cairo_image_surface_create_for_data((unsigned char *)pixels.argb, CAIRO_FORMAT_ARGB32,
                                               pixels.width, pixels.height, 4 * pixels.width);
}

cairo_surface_t *surface_sharing(cairo_surface_t *other) {
    return cairo_image_surface_create_for_data(
        cairo_image_surface_get_data(other), cairo_image_surface_get_format(other),
        cairo_image_surface_get_width(other), cairo_image_surface_get_height(other),
        cairo_image_surface_get_stride(other));
}

cairo_rectangle_int_t surface_area(cairo_surface_t *surface) {
    return (cairo_rectangle_int_t){0, 0, cairo_image_surface_get_width(surface),
                                   cairo_image_surface_get_height(surface)};
}

void set_source_color(cairo_t *cr, Color color) {
    cairo_set_source_rgba(cr, color_channel(color, 0), color_channel(color, 1),
                          color_channel(color, 2), color_channel(color, 3));
}

void fill_pixels(cairo_surface_t *surface, cairo_rectangle_int_t area, Color color) {
    cairo_t *cr = cairo_create(surface);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    set_source_color(cr, color);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
}
