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

/* Real pixels to a logical one. */
static double scale_of(SDL_Window *window, const SDL_Surface *pixels) {
    int width = 0, least_width = 0;
    SDL_GetWindowSize(window, &width, NULL);
    SDL_GetWindowMinimumSize(window, &least_width, NULL);
    return (double)least_width / SHELL_MIN_WIDTH * pixels->w / MAX(width, 1);
}

static void paint(WindowSign *sign, const SDL_Surface *pixels, bool is_blank, const char *title,
                  double seconds) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        pixels->pixels, CAIRO_FORMAT_RGB24, pixels->w, pixels->h, pixels->pitch);
    const Theme *theme = sign->settings->dark ? &theme_dark : &theme_light;
    if (is_blank || pixels->w != sign->size.x || pixels->h != sign->size.y)
        wait_card_dim(surface, theme, is_blank || sign->size.x > 0);
    sign->size = (SDL_Point){pixels->w, pixels->h};
    wait_card_paint(surface, scale_of(sign->sdl, pixels), theme, title, seconds);
    cairo_surface_destroy(surface);
}

/* A renderer does not give back its last frame, so here the card is all that is shown. */
static void show_by_renderer(WindowSign *sign, SDL_Renderer *renderer, const char *title,
                             double seconds) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_Surface *pixels =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_XRGB8888);
    if (!pixels)
        return;
    paint(sign, pixels, true, title, seconds);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, pixels);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(pixels);
}

/* Pumping answers the window manager, and leaves the user's input queued for afterwards. */
static void sign_show(void *self, const char *title, double seconds) {
    WindowSign *sign = self;
    const bool was_hidden = SDL_GetWindowFlags(sign->sdl) & SDL_WINDOW_HIDDEN;
    SDL_ShowWindow(sign->sdl);
    SDL_PumpEvents();
    SDL_Renderer *renderer = SDL_GetRenderer(sign->sdl);
    const SDL_Surface *pixels = renderer ? NULL : SDL_GetWindowSurface(sign->sdl);
    if (renderer) {
        show_by_renderer(sign, renderer, title, seconds);
    } else if (pixels && pixels->format->format == SDL_PIXELFORMAT_XRGB8888) {
        paint(sign, pixels, was_hidden, title, seconds);
        SDL_UpdateWindowSurface(sign->sdl);
    }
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
