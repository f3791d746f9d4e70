#include "app/window.h"

#include "app/clipboard/sdl_clipboard.h"
#include "app/clipboard/x11_clipboard.h"
#include "app/dropping.h"
#include "app/portal/appearance.h"
#include "app/portal/portal.h"
#include "app/presenter.h"
#include "app/sdl_input.h"
#include "app/system_info.h"
#include "app/waiting.h"
#include "app/window_busy_indicator.h"
#include "app/window_icon.h"
#include "app/x11_modifiers.h"
#include "base/file.h"

#include <string.h>

enum { DEFAULT_WIDTH = 1320, DEFAULT_HEIGHT = 840, TITLE_BAR_HEIGHT = 32 };

/* An input method can commit text without any X event to wake us. */
enum { INPUT_METHOD_POLL_MS = 50 };

/* Once a batch of events has taken this long, pointer moves that are already stale are skipped. */
enum { BEHIND_MS = 4 };

struct AppWindow {
    SDL_Window *sdl;
    Presenter presenter;
    double limited_at; /* the presenter's units when the least size was set */
    SDL_Cursor *cursors[CURSOR_COUNT];
    SDL_Rect caret; /* as last told to the input method */
    BoxClipboard clipboard;
    Drop drop;
    unsigned modifiers;
    bool key_was_command; /* so the text that follows it was not typed into anything */
};

DynClipboard window_clipboard(const AppWindow *window) {
    return window->clipboard.ref;
}

BoxBusyIndicator window_new_indicator(AppWindow *window, const Settings *settings) {
    return window_indicator_new(&window->presenter, settings);
}

static bool is_on_x11(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
}

static bool has_input_method(void) {
    return g_getenv("XMODIFIERS") != NULL;
}

/* SDL does not read Xft.dpi, which is where X11 desktops put their scale. 0 under Wayland. */
static double desktop_scale(SDL_Window *window) {
    const SDL_SysWMinfo info = system_info(window);
    if (info.subsystem != SDL_SYSWM_X11)
        return 0;
    const char *dpi = XGetDefault(info.info.x11.display, "Xft", "dpi");
    const double scale = dpi ? g_ascii_strtod(dpi, NULL) / 96 : 1;
    return scale >= 1 && scale <= 4 ? scale : 1;
}

/* Xlib would end the program, unsaved work and all, over such things as a reply to a window that
 * has just closed. */
static int ignore_x_error(Display *display, XErrorEvent *error) {
    (void)display, (void)error;
    return 0;
}

static bool start_video(void) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "dyndraw", 1);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "dyndraw", 1);
    /* Left to itself SDL falls back to drivers that show nothing. */
    const bool has_x11 = g_getenv("DISPLAY") && *g_getenv("DISPLAY"),
               has_wayland = g_getenv("WAYLAND_DISPLAY");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, !has_wayland ? "x11" : has_x11 ? "x11,wayland" : "wayland");
    XSetErrorHandler(ignore_x_error);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    /* On X11 this keeps SDL from loading OpenGL; on Wayland there is no surface without it. */
    if (is_on_x11())
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (is_on_x11() && has_input_method())
        x11_modifiers_follow();
    /* The variable SDL_VIDEODRIVER outranks our hint, and may name any driver. */
    return is_on_x11() || strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0;
}

/* Where the window can lie, with its title bar left out. */
static SDL_Rect room_on_display(const AppWindow *window) {
    SDL_Rect room = {.w = G_MAXINT16, .h = G_MAXINT16};
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->sdl), &room);
    /* Wayland does not say how much its panels take. */
    room.h -= (int)((is_on_x11() ? 1 : 3) * TITLE_BAR_HEIGHT * presenter_units(&window->presenter));
    return room;
}

/* A size in logical pixels, as near as the display has room for. */
static SDL_Point fitted_size(const AppWindow *window, int width, int height) {
    const SDL_Rect room = room_on_display(window);
    const double units = presenter_units(&window->presenter);
    return (SDL_Point){(int)MIN(width * units, room.w), (int)MIN(height * units, room.h)};
}

static void limit_size(AppWindow *window) {
    window->limited_at = presenter_units(&window->presenter);
    const SDL_Point least = fitted_size(window, SHELL_MIN_WIDTH, SHELL_MIN_HEIGHT);
    SDL_SetWindowMinimumSize(window->sdl, least.x, least.y);
}

static void size_to_fit_display(AppWindow *window) {
    const SDL_Point size = fitted_size(window, DEFAULT_WIDTH, DEFAULT_HEIGHT);
    limit_size(window);
    SDL_SetWindowSize(window->sdl, size.x, size.y);
    /* SDL's own centring forgets the title bar and the panels. */
    const SDL_Rect room = room_on_display(window);
    SDL_SetWindowPosition(window->sdl, room.x + (room.w - size.x) / 2,
                          room.y + (room.h - size.y) / 2);
}

AppWindow *window_open(double scale, GError **error) {
    SDL_Window *sdl =
        start_video()
            ? SDL_CreateWindow("dyndraw", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                               DEFAULT_WIDTH, DEFAULT_HEIGHT,
                               SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI)
            : NULL;
    if (!sdl) {
        format_fail(error, "there is no display for a window; to make a picture without one, run: "
                           "dyndraw export FILE -o OUT.png");
        SDL_Quit();
        return NULL;
    }
    AppWindow *window = g_new0(AppWindow, 1);
    window->sdl = sdl;
    window->presenter = (Presenter){sdl, scale > 0 ? scale : desktop_scale(sdl), .density = 1};
    if (is_on_x11()) {
        window->clipboard = x11_clipboard_new();
        window_icon_set(sdl);
    }
    if (!window->clipboard.vtable)
        window->clipboard = sdl_clipboard_new();
    size_to_fit_display(window);
    presenter_start(&window->presenter, is_on_x11());
    return window;
}

void window_close(AppWindow *window) {
    for (size_t i = 0; i < CURSOR_COUNT; i++)
        SDL_FreeCursor(window->cursors[i]);
    presenter_finish(&window->presenter);
    SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    box_drop(&window->clipboard.any); /* last, since handing it over can take a moment */
    drop_finish(&window->drop);
    g_free(window);
}

static void show_cursor(AppWindow *window, CursorKind shape) {
    static const SDL_SystemCursor shapes[CURSOR_COUNT] = {
        SDL_SYSTEM_CURSOR_ARROW,     SDL_SYSTEM_CURSOR_HAND,    SDL_SYSTEM_CURSOR_IBEAM,
        SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_SIZEALL, SDL_SYSTEM_CURSOR_SIZEWE,
        SDL_SYSTEM_CURSOR_SIZENWSE,  SDL_SYSTEM_CURSOR_SIZENS,  SDL_SYSTEM_CURSOR_SIZENESW};
    if (!window->cursors[shape])
        window->cursors[shape] = SDL_CreateSystemCursor(shapes[shape]);
    if (window->cursors[shape] != SDL_GetCursor())
        SDL_SetCursor(window->cursors[shape]);
}

static void show_title(const AppWindow *window, const Shell *shell) {
    g_autofree char *title = shell_title(shell);
    if (strcmp(title, SDL_GetWindowTitle(window->sdl)) != 0)
        SDL_SetWindowTitle(window->sdl, title);
}

/* An input method is on only while there is a caret, so that it never eats a shortcut. Plain text
 * input stays on, so that keys typed ahead of a caret are not lost. */
static void follow_caret(AppWindow *window, Shell *shell) {
    if (shell_take_input_method_reset(shell)) { /* stopping resets it */
        SDL_StopTextInput();
        SDL_StartTextInput();
    }
    const Rect caret =
        transform_rect(transform_scaling(presenter_units(&window->presenter), (Point){0}),
                       shell_caret_rect(shell));
    if (rect_is_nowhere(caret)) {
        if (SDL_IsTextInputActive() && has_input_method())
            SDL_StopTextInput();
        return;
    }
    if (!SDL_IsTextInputActive())
        SDL_StartTextInput();
    const SDL_Rect place = {(int)clamp(caret.x, 0, G_MAXINT16), (int)clamp(caret.y, 0, G_MAXINT16),
                            1, (int)MIN(caret.h, G_MAXINT16)};
    if (!SDL_RectEquals(&place, &window->caret))
        SDL_SetTextInputRect(&place);
    window->caret = place;
}

static bool present(AppWindow *window, Shell *shell, GError **error) {
    Presenter *presenter = &window->presenter;
    const WindowFrame frame = presenter_begin(presenter);
    if (!frame.surface)
        return format_fail(error, "the window cannot be painted: %s", SDL_GetError());
    shell_resize(shell, presenter->size.x, presenter->size.y, frame.scale);
    presenter_end(presenter, frame,
                  shell_paint_briefly(shell, frame.surface, !presenter->is_intact));
    if (presenter_units(presenter) != window->limited_at)
        limit_size(window);
    return true;
}

static bool is_command_key(const Shell *shell, const InputEvent *input) {
    const bool is_chord = (input->modifiers & MOD_CTRL) && input->key != KEY_MODIFIER;
    return input->kind == INPUT_KEY && (is_chord || rect_is_nowhere(shell_caret_rect(shell)));
}

static void deliver(AppWindow *window, Shell *shell, const SDL_Event *event) {
    const int window_event =
        event->type == SDL_WINDOWEVENT ? event->window.event : SDL_WINDOWEVENT_NONE;
    if (event->type == SDL_QUIT || window_event == SDL_WINDOWEVENT_CLOSE)
        shell_request_close(shell);
    if (window_event == SDL_WINDOWEVENT_EXPOSED || window_event == SDL_WINDOWEVENT_SIZE_CHANGED)
        window->presenter.is_intact = false;
    InputEvent input = {.time_ms = now_ms()};
    const bool is_input =
        input_from_sdl(event, presenter_units(&window->presenter), &window->modifiers, &input);
    if (is_input && input.kind != INPUT_TEXT && input.kind != INPUT_MOVE)
        window->key_was_command = is_command_key(shell, &input);
    const bool is_stray_text = input.kind == INPUT_TEXT && window->key_was_command;
    if (is_input && !is_stray_text)
        shell_handle(shell, &input);
    if (event->type == SDL_TEXTEDITING_EXT)
        SDL_free(event->editExt.text);
    drop_handle(&window->drop, event, window->sdl, presenter_units(&window->presenter), shell);
}

static bool is_stale_move(const SDL_Event *event) {
    SDL_Event next;
    return event->type == SDL_MOUSEMOTION &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

/* Returns false if it woke to find that there is nothing to paint. */
static bool wait_and_deliver(AppWindow *window, Shell *shell, Waiter *waiter) {
    const int64_t tick_at = shell_next_tick(shell);
    const bool polls = SDL_IsTextInputActive() && has_input_method();
    const int64_t wake_at = polls ? MIN(tick_at, now_ms() + INPUT_METHOD_POLL_MS) : tick_at;
    const bool is_settled = shell_is_settled(shell);
    const bool ran_sources = waiter_wait(waiter, is_settled ? wake_at : now_ms());
    SDL_Event event;
    const bool has_event = SDL_PollEvent(&event);
    const int64_t woke_at = now_ms();
    if (woke_at >= tick_at)
        shell_handle(shell, &(InputEvent){INPUT_TICK, .time_ms = woke_at});
    for (bool more = has_event; more && !shell_editor(shell)->wants_to_quit;
         more = SDL_PollEvent(&event))
        if (now_ms() - woke_at < BEHIND_MS || !is_stale_move(&event))
            deliver(window, shell, &event);
    return ran_sources || has_event || woke_at >= tick_at || !is_settled ||
           waiter_is_cut_off(waiter);
}

/* Wayland would need a protocol that SDL does not speak, so there the chooser has no parent. */
static char *name_for_portal(SDL_Window *window) {
    const SDL_SysWMinfo info = system_info(window);
    return info.subsystem == SDL_SYSWM_X11 ? g_strdup_printf("x11:%lx", info.info.x11.window)
                                           : g_strdup("");
}

bool window_run(AppWindow *window, Shell *shell, GError **error) {
    g_autofree char *parent = name_for_portal(window->sdl);
    BoxDialogs dialogs = portal_dialogs_install(shell, parent);
    shell_editor(shell)->settings.animates = true;
    G_GNUC_UNUSED g_autoptr(Appearance) appearance =
        appearance_follow(&shell_editor(shell)->settings);
    g_autoptr(Waiter) waiter = waiter_new(window->sdl, shell);
    show_title(window, shell);
    SDL_ShowWindow(window->sdl);
    SDL_PumpEvents(); /* the window manager may have resized it already */
    while (!shell_editor(shell)->wants_to_quit && !waiter_is_cut_off(waiter) &&
           present(window, shell, error)) {
        show_title(window, shell);
        show_cursor(window, shell_cursor(shell));
        follow_caret(window, shell);
        while (!wait_and_deliver(window, shell, waiter))
            continue;
    }
    box_drop(&dialogs.any);
    return waiter_is_cut_off(waiter) ? format_fail(error, "the display has gone")
                                     : shell_editor(shell)->wants_to_quit;
}
