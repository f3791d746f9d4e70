#include "app/window_sign.h"

#include "ui/wait_card.h"

typedef struct {
    Presenter *presenter;
    const Settings *settings;
    bool is_up;
} WindowSign;

/* Esc has then done its job, but a request to close has yet to. */
static int keep_unless_escape(void *wants_to_stop, SDL_Event *event) {
    const bool is_escape = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
    if (is_escape ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE))
        *(bool *)wants_to_stop = true;
    return !is_escape;
}

/* Pumping answers the window manager, and leaves the user's input queued for afterwards. */
static bool sign_show(void *self, const char *title, double seconds, bool can_stop) {
    WindowSign *sign = self;
    SDL_ShowWindow(sign->presenter->window);
    SDL_PumpEvents();
    bool wants_to_stop = false;
    if (can_stop)
        SDL_FilterEvents(keep_unless_escape, &wants_to_stop);
    const WindowFrame frame = presenter_begin(sign->presenter);
    if (!frame.surface)
        return wants_to_stop;
    const Theme *theme = sign->settings->dark ? &theme_dark : &theme_light;
    if (frame.is_blank || !sign->is_up)
        wait_card_dim(frame.surface, theme, frame.is_blank);
    wait_card_paint(frame.surface, frame.scale, theme, title, seconds, can_stop);
    presenter_end(sign->presenter, frame, NULL);
    sign->is_up = true;
    return wants_to_stop;
}

/* The next frame paints over it. */
static void sign_hide(void *self) {
    WindowSign *sign = self;
    sign->is_up = false;
    sign->presenter->is_intact = false;
}

static const SignVTable sign_vtable = {VTABLE_HEAD_OF(WindowSign, NULL), sign_show, sign_hide};

BoxSign window_sign_new(Presenter *presenter, const Settings *settings) {
    return (BoxSign){.any = box_from(&sign_vtable.any, &(WindowSign){presenter, settings, false})};
}
