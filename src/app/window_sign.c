#include "app/window_sign.h"

#include "ui/wait_card.h"

typedef struct {
    Presenter *presenter;
    const Settings *settings;
    bool is_up;
} WindowSign;

/* Pumping answers the window manager, and leaves the user's input queued for afterwards. */
static void sign_show(void *self, const char *title, double seconds) {
    WindowSign *sign = self;
    SDL_ShowWindow(sign->presenter->window);
    SDL_PumpEvents();
    const WindowFrame frame = presenter_begin(sign->presenter);
    if (!frame.surface)
        return;
    const Theme *theme = sign->settings->dark ? &theme_dark : &theme_light;
    if (frame.is_blank || !sign->is_up)
        wait_card_dim(frame.surface, theme, frame.is_blank);
    wait_card_paint(frame.surface, frame.scale, theme, title, seconds);
    presenter_end(sign->presenter, frame, NULL);
    sign->is_up = true;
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
