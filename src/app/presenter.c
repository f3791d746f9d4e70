#include "app/presenter.h"

#include <glib.h>

static const Uint32 CAIRO_PIXELS = SDL_PIXELFORMAT_XRGB8888;

void presenter_start(Presenter *presenter, bool is_x11) {
    /* On X11, OpenGL would have SDL make the window again, in the wrong place. */
    if (!is_x11 || SDL_GetWindowPixelFormat(presenter->window) != CAIRO_PIXELS)
        presenter->renderer =
            SDL_CreateRenderer(presenter->window, -1, is_x11 ? SDL_RENDERER_SOFTWARE : 0);
}

static void drop_pixels(Presenter *presenter) {
    g_clear_pointer(&presenter->texture, SDL_DestroyTexture);
    g_clear_pointer(&presenter->pixels, SDL_FreeSurface);
}

void presenter_finish(Presenter *presenter) {
    drop_pixels(presenter);
    g_clear_pointer(&presenter->renderer, SDL_DestroyRenderer);
}

double presenter_units(const Presenter *presenter) {
    return presenter->chosen_scale > 0 ? presenter->chosen_scale / presenter->density : 1;
}

static const SDL_Surface *pixels_for_renderer(Presenter *presenter) {
    int width = 0, height = 0;
    if (SDL_GetRendererOutputSize(presenter->renderer, &width, &height) != 0)
        return NULL;
    if (!presenter->pixels || presenter->pixels->w != width || presenter->pixels->h != height) {
        drop_pixels(presenter);
        presenter->pixels = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, CAIRO_PIXELS);
        presenter->texture = SDL_CreateTexture(presenter->renderer, CAIRO_PIXELS,
                                               SDL_TEXTUREACCESS_STREAMING, width, height);
    }
    return presenter->texture ? presenter->pixels : NULL;
}

WindowFrame presenter_begin(Presenter *presenter) {
    const SDL_Surface *pixels = presenter->renderer ? pixels_for_renderer(presenter)
                                                    : SDL_GetWindowSurface(presenter->window);
    if (!pixels || pixels->format->format != CAIRO_PIXELS)
        return (WindowFrame){0};
    const bool is_blank = pixels->w != presenter->size.x || pixels->h != presenter->size.y;
    int width = 0;
    SDL_GetWindowSize(presenter->window, &width, NULL);
    presenter->density = (double)pixels->w / MAX(width, 1);
    presenter->size = (SDL_Point){pixels->w, pixels->h};
    presenter->is_intact = presenter->is_intact && !is_blank;
    return (WindowFrame){cairo_image_surface_create_for_data(pixels->pixels, CAIRO_FORMAT_RGB24,
                                                             pixels->w, pixels->h, pixels->pitch),
                         presenter->chosen_scale > 0 ? presenter->chosen_scale : presenter->density,
                         is_blank};
}

static bool send_changes(const Presenter *presenter, const SDL_Rect *rects, int count) {
    if (!presenter->renderer)
        return SDL_UpdateWindowSurfaceRects(presenter->window, rects, count) == 0;
    const SDL_Surface *pixels = presenter->pixels;
    for (const SDL_Rect *rect = rects; rect < rects + count; rect++) {
        const char *row = (const char *)pixels->pixels + (ptrdiff_t)rect->y * pixels->pitch;
        if (SDL_UpdateTexture(presenter->texture, rect, row + (ptrdiff_t)rect->x * 4,
                              pixels->pitch) != 0)
            return false;
    }
    /* After a resize, Mesa draws one more frame into a buffer of the old size. */
    for (int frames = presenter->is_intact ? 1 : 2; frames > 0; frames--) {
        if (SDL_RenderCopy(presenter->renderer, presenter->texture, NULL, NULL) != 0)
            return false;
        SDL_RenderPresent(presenter->renderer);
    }
    return true;
}

void presenter_end(Presenter *presenter, WindowFrame frame, cairo_region_t *damage) {
    cairo_surface_destroy(frame.surface);
    if (!damage)
        damage = cairo_region_create_rectangle(
            &(cairo_rectangle_int_t){0, 0, presenter->size.x, presenter->size.y});
    const int count = cairo_region_num_rectangles(damage);
    g_autofree SDL_Rect *rects = g_new(SDL_Rect, count);
    for (int i = 0; i < count; i++) {
        cairo_rectangle_int_t rect;
        cairo_region_get_rectangle(damage, i, &rect);
        rects[i] = (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
    }
    cairo_region_destroy(damage);
    presenter->is_intact = count == 0 || send_changes(presenter, rects, count);
}
