/* A connection of our own to the X server, for the clipboard. SDL's carries only short text. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <xcb/xcb.h>

typedef struct {
    xcb_connection_t *connection;
    xcb_window_t window; /* never shown */
    xcb_atom_t clipboard, targets, timestamp, multiple, incr, utf8_string, save_targets;
} X11Link;

bool x11_link_open(X11Link *link);
void x11_link_close(const X11Link *link);

xcb_atom_t x11_atom(const X11Link *link, const char *name);
xcb_window_t x11_selection_owner(const X11Link *link, xcb_atom_t selection);

/* An unseen window that reports changes to its properties. */
xcb_window_t x11_window_new(const X11Link *link);

/* Reads at most `limit` bytes of a property, for the caller to free(). NULL if the window is
 * gone. */
xcb_get_property_reply_t *x11_get_property(const X11Link *link, xcb_window_t window,
                                           xcb_atom_t property, size_t limit, bool deletes);

/* The atom by which X programs know a form. */
xcb_atom_t x11_target_of(const X11Link *link, const char *form);

static inline int x11_event_type(const xcb_generic_event_t *event) {
    return event->response_type & 0x7f; /* the top bit says who sent it */
}
