#include "app/waiting.h"

#include "app/system_info.h"

/* Under Wayland it is SDL that repeats a held key, and only when it is asked for events. */
enum { KEY_REPEAT_POLL_MS = 8 };

/* A source that only ends the sleep and is never dispatched, so events are not handled from within
 * some other source's nested loop. */
struct Waiter {
    GSource source;
    GPollFD display;
    Shell *shell;
    int64_t until;
    bool repeats_keys;
};

static bool any_key_is_held(void) {
    int count = 0;
    const Uint8 *held = SDL_GetKeyboardState(&count);
    return memchr(held, SDL_PRESSED, (size_t)count) != NULL;
}

/* Events that were read along with some reply would not wake the poll, hence the pumping. */
static gboolean before_sleep(GSource *source, int *timeout) {
    const Waiter *waiter = (Waiter *)source;
    SDL_PumpEvents();
    if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT))
        *timeout = 0;
    else if (waiter->repeats_keys && any_key_is_held())
        *timeout = KEY_REPEAT_POLL_MS;
    else if (waiter->until != TIME_NEVER)
        *timeout = (int)CLAMP(waiter->until - now_ms(), 0, G_MAXINT);
    else
        *timeout = -1;
    return FALSE;
}

static gboolean after_sleep(GSource *source) {
    const Waiter *waiter = (Waiter *)source;
    shell_set_time(waiter->shell, now_ms());
    return FALSE;
}

/* SDL has loaded the library, which the program does not otherwise need. */
static int wayland_socket(struct wl_display *display) {
    void *library = SDL_LoadObject("libwayland-client.so.0");
    int (*get_fd)(struct wl_display *) = SDL_LoadFunction(library, "wl_display_get_fd");
    const int socket = get_fd(display);
    SDL_UnloadObject(library);
    return socket;
}

Waiter *waiter_new(SDL_Window *window, Shell *shell) {
    static GSourceFuncs functions = {.prepare = before_sleep, .check = after_sleep};
    const SDL_SysWMinfo info = system_info(window);
    const bool is_x11 = info.subsystem == SDL_SYSWM_X11;
    Waiter *waiter = (Waiter *)g_source_new(&functions, sizeof(Waiter));
    waiter->shell = shell;
    waiter->repeats_keys = !is_x11;
    waiter->display.fd =
        is_x11 ? ConnectionNumber(info.info.x11.display) : wayland_socket(info.info.wl.display);
    waiter->display.events = G_IO_IN | G_IO_HUP | G_IO_ERR;
    g_source_add_poll(&waiter->source, &waiter->display);
    g_source_set_priority(&waiter->source, G_PRIORITY_HIGH);
    g_source_attach(&waiter->source, NULL);
    return waiter;
}

void waiter_free(Waiter *waiter) {
    g_source_destroy(&waiter->source);
    g_source_unref(&waiter->source);
}

bool waiter_wait(Waiter *waiter, int64_t until) {
    waiter->until = until;
    return g_main_context_iteration(NULL, TRUE);
}

bool waiter_is_cut_off(const Waiter *waiter) {
    return (waiter->display.revents & (G_IO_HUP | G_IO_ERR)) != 0;
}
