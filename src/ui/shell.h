/* The whole app but its window: the editor with the interface around it. Events go in and pixels
 * come out, so tests run all of it with no display. */
#pragma once

#include "editor/editor.h"

#include <cairo.h>

typedef struct Shell Shell;

/* The smallest window that the interface fits, on screen. */
enum { SHELL_MIN_WIDTH = 780, SHELL_MIN_HEIGHT = 580 };

Shell *shell_new(DynClipboard clipboard);
void shell_free(Shell *shell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shell, shell_free)

Editor *shell_editor(const Shell *shell);

/* What the overlay has seen; NULL while it is closed. */
struct Monitor *shell_monitor(const Shell *shell);

/* The interface's own scene, whose ids are the controls' keys. */
const Scene *shell_controls(Shell *shell);

/* The window is `width` by `height` real pixels, with `scale` of them to a logical one. */
void shell_resize(Shell *shell, int width, int height, double scale);

/* Sets the clock for what happens between events. Each event brings its own time. */
void shell_set_time(Shell *shell, int64_t now);

/* Events are in logical pixels. */
void shell_handle(Shell *shell, const InputEvent *event);

/* Whether a pre-edit has been committed since the last call, so the input method must forget it. */
bool shell_take_input_method_reset(Shell *shell);

/* Acts on the window's close button. */
void shell_request_close(Shell *shell);

/* Ends typing and closes menus, for a change that comes from outside. Returns false while a dialog
 * is waiting for its answer. */
bool shell_make_way(Shell *shell);

/* Takes away the dialog that is showing, and drops its reply uncalled. */
void shell_dismiss_dialog(Shell *shell);

/* Brings the window's pixels up to date, and returns those that changed, for the caller to destroy.
 * Unless `repaints_all`, the surface holds what the last call left. */
cairo_region_t *shell_paint(Shell *shell, cairo_surface_t *window, bool repaints_all);

/* Like shell_paint, but leaves a part of a crowded canvas rough rather than keep input waiting.
 * Call it again until the picture is settled. */
cairo_region_t *shell_paint_briefly(Shell *shell, cairo_surface_t *window, bool repaints_all);
bool shell_is_settled(const Shell *shell);

int64_t shell_next_tick(const Shell *shell);
CursorKind shell_cursor(const Shell *shell);

/* The control or object whose text is being edited, or 0. */
Id shell_edited(const Shell *shell);

/* The caret's box on screen; nowhere unless text is being edited. */
Rect shell_caret_rect(const Shell *shell);

/* The window's title, for the caller to free. */
char *shell_title(const Shell *shell);
