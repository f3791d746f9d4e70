/* Gets what cairo paints onto the window, whatever the display's scale and depth. */
#pragma once

#include <SDL.h>
#include <cairo.h>
#include <stdbool.h>

typedef struct {
    SDL_Window *window;
    double chosen_scale; /* real pixels to a logical one; 0 leaves it to the compositor */
    double density;      /* real pixels to one of the window's units, as last painted, or 1 */
    SDL_Point size;      /* in real pixels, as last painted */
    bool is_intact;      /* the window still shows the last frame */
    /* The renderer, texture and pixels are NULL where cairo can paint on the window's own surface.
     * Under Wayland that would lack pixels at scale 2, and on some X servers it has another
     * format. */
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Surface *pixels;
} Presenter;

/* Sets the presenter up. Call it once the window has its first size. */
void presenter_start(Presenter *presenter, bool is_x11);
void presenter_finish(Presenter *presenter);

/* How many of the window's units, in which SDL gives sizes and events, make a logical pixel. */
double presenter_units(const Presenter *presenter);

typedef struct {
    cairo_surface_t *surface; /* NULL if SDL has nothing to paint on: see SDL_GetError */
    double scale;             /* real pixels to a logical one */
    bool is_blank;            /* false: the surface still holds the last frame */
} WindowFrame;

WindowFrame presenter_begin(Presenter *presenter);

/* Shows the frame. It takes the frame's surface and `damage`, which is NULL if everything
 * changed. */
void presenter_end(Presenter *presenter, WindowFrame frame, cairo_region_t *damage);
