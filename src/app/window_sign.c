#include "app/window_sign.h"

#include "ui/shell.h"
#include "ui/wait_card.h"

#include <SDL.h>

/* SDL numbers its windows in order, and there is only one. */
enum { WINDOW_ID = 1 };

typedef struct {
    SDL_Window *sdl;
    const Settings *settings;
    SDL_Point size; /* of what was last dimmed */
} WindowSign;

static double scale_of(SDL_Window *window) {
    int least_width = 0;
    SDL_GetWindowMinimumSize(window, &least_width, NULL);
    return (double)least_width / SHELL_MIN_WIDTH;
}

/* Pumping answers the window manager, and leaves the user's input queued for afterwards. */
static void sign_show(void *self, const char *title, double seconds) {
    WindowSign *sign = self;
    const bool was_hidden = SDL_GetWindowFlags(sign->sdl) & SDL_WINDOW_HIDDEN;
    SDL_ShowWindow(sign->sdl);
    SDL_PumpEvents();
    const SDL_Surface *pixels = SDL_GetWindowSurface(sign->sdl);
    if (!pixels || pixels->format->BytesPerPixel != 4)
        return;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        pixels->pixels, CAIRO_FORMAT_RGB24, pixels->w, pixels->h, pixels->pitch);
    const Theme *theme = sign->settings->dark ? &theme_dark : &theme_light;
    const bool is_first = sign->size.x == 0;
    if (pixels->w != sign->size.x || pixels->h != sign->size.y)
        wait_card_dim(surface, theme, was_hidden || !is_first);
    sign->size = (SDL_Point){pixels->w, pixels->h};
    wait_card_paint(surface, scale_of(sign->sdl), theme, title, seconds);
    cairo_surface_destroy(surface);
    SDL_UpdateWindowSurface(sign->sdl);
}

/* The next frame paints over it. */
static void sign_hide(void *self) {
    WindowSign *sign = self;
    sign->size = (SDL_Point){0};
    SDL_PushEvent(&(SDL_Event){
        .window = {SDL_WINDOWEVENT, .windowID = WINDOW_ID, .event = SDL_WINDOWEVENT_EXPOSED}});
}

static const SignVTable sign_vtable = {VTABLE_HEAD_OF(WindowSign, NULL), sign_show, sign_hide};

BoxSign window_sign_new(const Settings *settings) {
    const WindowSign sign = {SDL_GetWindowFromID(WINDOW_ID), .settings = settings};
    return (BoxSign){.any = box_from(&sign_vtable.any, &sign)};
}
