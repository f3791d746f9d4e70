/* Gets what the shell paints onto the window, whatever the display's scale and depth. */
#pragma once

#include "ui/shell.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    double chosen_scale; /* real pixels to a logical one; 0 leaves it to the compositor */
    double density;      /* real pixels to one of the window's units, as last painted, or 1 */
    bool is_intact;      /* the window still shows the last frame */
    /* All NULL where cairo can paint on the window's own surface. Under Wayland that would lack
     * pixels at scale 2, and on some X servers it has another format. */
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Surface *pixels;
} Presenter;

/* Call it once the window has its first size. */
void presenter_start(Presenter *presenter, bool is_x11);
void presenter_finish(Presenter *presenter);

/* The window's units, in which SDL gives sizes and events, to a logical pixel. */
double presenter_units(const Presenter *presenter);

/* Fails if SDL has nothing to paint on. */
bool presenter_show(Presenter *presenter, Shell *shell, GError **error);
