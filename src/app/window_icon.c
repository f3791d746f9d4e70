#include "app/window_icon.h"

#include "formats/drawing.h"
#include "paint/cairo/painter.h"
#include "scene/paint.h"

enum { SIDE = 64 };

static const Rect DRAWN_AREA = {0, 0, 128, 128};

static void paint_icon_into(cairo_surface_t *surface) {
    static const unsigned char source[] = {
#include "assets/desktop/icon.dyndraw.inc"
    };
    g_autoptr(GBytes) bytes = g_bytes_new_static(source, sizeof source);
    GError *error = NULL;
    g_autoptr(Drawing) drawing = drawing_parse(bytes, "icon", &error);
    g_assert_no_error(error);
    BoxPainter painter = cairo_painter_new(surface, (cairo_rectangle_int_t){0, 0, SIDE, SIDE},
                                           transform_scaling(SIDE / DRAWN_AREA.w, (Point){0}));
    scene_paint(drawing->scene, DRAWN_AREA, painter.ref);
    box_drop(&painter.any);
}

/* Cairo multiplies colours by their alpha, and SDL does not. */
static uint32_t with_straight_alpha(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    uint32_t straight = alpha << 24;
    for (int shift = 0; shift < 24 && alpha > 0; shift += 8)
        straight |= (pixel >> shift & 0xff) * 0xff / alpha << shift;
    return straight;
}

void window_icon_set(SDL_Window *window) {
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!icon)
        return;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        icon->pixels, CAIRO_FORMAT_ARGB32, SIDE, SIDE, icon->pitch);
    paint_icon_into(surface);
    cairo_surface_destroy(surface);
    uint32_t *pixels = icon->pixels;
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = with_straight_alpha(pixels[i]);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}
