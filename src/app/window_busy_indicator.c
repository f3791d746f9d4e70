#include "app/window_busy_indicator.h"

#include "app/ending.h"
#include "ui/dialogs/wait_card.h"

typedef struct {
    Presenter *presenter;
    const Settings *settings;
    bool is_up;
    Rect button; /* in the window's units */
    bool wants_to_stop;
} WindowIndicator;

static bool is_cancel(const WindowIndicator *indicator, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN)
        return indicator->is_up &&
               rect_contains(indicator->button, (Point){event->button.x, event->button.y});
    return event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
}

/* Esc or the click has then done its job, but a request to close has yet to. */
static int keep_unless_cancel(void *self, SDL_Event *event) {
    WindowIndicator *indicator = self;
    if (is_cancel(indicator, event) ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE))
        indicator->wants_to_stop = true;
    return !is_cancel(indicator, event);
}

/* Pumping answers the window manager, and leaves the user's input queued for afterwards. */
static bool indicator_show(void *self, TaskStatus status) {
    WindowIndicator *indicator = self;
    SDL_ShowWindow(indicator->presenter->window);
    SDL_PumpEvents();
    indicator->wants_to_stop = status.can_stop && ending_is_due();
    if (status.can_stop)
        SDL_FilterEvents(keep_unless_cancel, indicator);
    const WindowFrame frame = presenter_begin(indicator->presenter);
    if (!frame.surface)
        return indicator->wants_to_stop;
    const Theme *theme = indicator->settings->dark ? &theme_dark : &theme_light;
    if (frame.is_blank || !indicator->is_up)
        wait_card_dim(frame.surface, theme, frame.is_blank);
    wait_card_paint(frame.surface, frame.scale, theme, status);
    indicator->button =
        transform_rect(transform_scaling(presenter_units(indicator->presenter), (Point){0}),
                       wait_card_button(frame.surface, frame.scale));
    presenter_end(indicator->presenter, frame, NULL);
    indicator->is_up = true;
    return indicator->wants_to_stop;
}

/* The next frame paints over it. */
static void indicator_hide(void *self) {
    WindowIndicator *indicator = self;
    indicator->is_up = false;
    indicator->presenter->is_intact = false;
}

static const BusyIndicatorVTable indicator_vtable = {VTABLE_HEAD_OF(WindowIndicator, NULL),
                                                     indicator_show, indicator_hide};

BoxBusyIndicator window_indicator_new(Presenter *presenter, const Settings *settings) {
    return (BoxBusyIndicator){.any = box_from(&indicator_vtable.any,
                                              &(WindowIndicator){presenter, .settings = settings})};
}
