#include "app/window_busy_indicator.h"

#include "app/ending.h"
#include "ui/dialogs/wait_card.h"

typedef struct {
    Presenter *presenter;
    const Settings *settings;
    bool is_up;
    Rect button; /* in the window's units */
    bool wants_to_stop;
} WindowSign;

static bool is_cancel(const WindowSign *sign, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN)
        return sign->is_up &&
               rect_contains(sign->button, (Point){event->button.x, event->button.y});
    return event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
}

/* Esc or the click has then done its job, but a request to close has yet to. */
static int keep_unless_cancel(void *self, SDL_Event *event) {
    WindowSign *sign = self;
    if (is_cancel(sign, event) ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE))
        sign->wants_to_stop = true;
    return !is_cancel(sign, event);
}

/* Pumping answers the window manager, and leaves the user's input queued for afterwards. */
static bool sign_show(void *self, ChoreStatus status) {
    WindowSign *sign = self;
    SDL_ShowWindow(sign->presenter->window);
    SDL_PumpEvents();
    sign->wants_to_stop = status.can_stop && ending_is_due();
    if (status.can_stop)
        SDL_FilterEvents(keep_unless_cancel, sign);
    const WindowFrame frame = presenter_begin(sign->presenter);
    if (!frame.surface)
        return sign->wants_to_stop;
    const Theme *theme = sign->settings->dark ? &theme_dark : &theme_light;
    if (frame.is_blank || !sign->is_up)
        wait_card_dim(frame.surface, theme, frame.is_blank);
    wait_card_paint(frame.surface, frame.scale, theme, status);
    sign->button = transform_rect(transform_scaling(presenter_units(sign->presenter), (Point){0}),
                                  wait_card_button(frame.surface, frame.scale));
    presenter_end(sign->presenter, frame, NULL);
    sign->is_up = true;
    return sign->wants_to_stop;
}

/* The next frame paints over it. */
static void sign_hide(void *self) {
    WindowSign *sign = self;
    sign->is_up = false;
    sign->presenter->is_intact = false;
}

static const SignVTable sign_vtable = {VTABLE_HEAD_OF(WindowSign, NULL), sign_show, sign_hide};

BoxSign window_sign_new(Presenter *presenter, const Settings *settings) {
    return (BoxSign){
        .any = box_from(&sign_vtable.any, &(WindowSign){presenter, .settings = settings})};
}
