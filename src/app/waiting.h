/* Sleeps in GLib's main loop until SDL has an event. */
#pragma once

#include "ui/shell.h"

#include <SDL.h>

typedef struct Waiter Waiter;

Waiter *waiter_new(SDL_Window *window, Shell *shell);
void waiter_free(Waiter *waiter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Waiter, waiter_free)

/* Returns by the time `until`, and sooner if there may be events. It runs the sources of the
 * default main context that are ready, and says whether there were any. */
bool waiter_wait(Waiter *waiter, int64_t until);

/* Whether the display has hung up. SDL goes on as if a Wayland compositor were still there. */
bool waiter_is_cut_off(const Waiter *waiter);

/* The clock of input events. */
static inline int64_t now_ms(void) {
    return g_get_monotonic_time() / 1000;
}
