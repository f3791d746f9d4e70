#include "render/bands.h"

enum { BAND_HEIGHT = 128 };

Pixels render_pixels(Scene *scene, Point origin, double scale, int width, int height,
                     Color background) {
    const Pixels pixels = {g_new(uint32_t, (size_t)width * (size_t)height), width, height};
    const size_t count = ((size_t)height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    g_autofree Patch *bands = g_new0(Patch, count);
    for (size_t b = 0; b < count; b++) {
        const int top = (int)b * BAND_HEIGHT;
        bands[b].area = (PixelRect){0, 0, width, MIN(BAND_HEIGHT, height - top)};
        bands[b].origin = point_add(point_scale(origin, scale), (Point){0, top});
        bands[b].surface = cairo_image_surface_create_for_data(
            (unsigned char *)(pixels.argb + (size_t)top * (size_t)width), CAIRO_FORMAT_ARGB32,
            width, bands[b].area.height, 4 * width);
    }
    g_autoptr(PictureCache) cache = picture_cache_new();
    patches_collect(bands, count, scene, cache, scale);
    patches_paint(bands, count, scale, (Backdrop){.color = background});
    for (size_t b = 0; b < count; b++)
        cairo_surface_destroy(bands[b].surface);
    return pixels;
}
