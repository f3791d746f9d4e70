#include "app/x11_modifiers.h"

#include "app/system_info.h"

#include <SDL.h>
#include <X11/keysym.h>
#include <stdbool.h>

/* If the key comes through as well, no harm is done: it only says again which are held. */
static void send_ctrl(bool is_held) {
    const SDL_Keymod others = SDL_GetModState() & ~KMOD_CTRL;
    SDL_SetModState(is_held ? others | KMOD_LCTRL : others);
    SDL_PushEvent(&(SDL_Event){.key = {.type = is_held ? SDL_KEYDOWN : SDL_KEYUP,
                                       .keysym = {.scancode = SDL_SCANCODE_LCTRL,
                                                  .sym = SDLK_LCTRL,
                                                  .mod = (Uint16)SDL_GetModState()}}});
}

/* It sees each X event before the input method does, and keeps them out of the queue. */
static int filter(void *unused, SDL_Event *event) {
    (void)unused;
    if (event->type != SDL_SYSWMEVENT)
        return 1;
    XEvent *raw = &event->syswm.msg->msg.x11.event;
    const KeySym key =
        raw->type == KeyPress || raw->type == KeyRelease ? XLookupKeysym(&raw->xkey, 0) : NoSymbol;
    if (key == XK_Control_L || key == XK_Control_R)
        send_ctrl(raw->type == KeyPress);
    else if (raw->type == FocusOut && (SDL_GetModState() & KMOD_CTRL))
        send_ctrl(false);
    return 0;
}

void x11_modifiers_follow(void) {
    SDL_SetEventFilter(filter, NULL);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}
