#include "app/clipboard/x11_link.h"

#include "interact/clipboard.h"

#include <stdlib.h>
#include <string.h>

bool x11_link_open(X11Link *link) {
    link->connection = xcb_connect(NULL, NULL);
    if (xcb_connection_has_error(link->connection)) {
        xcb_disconnect(link->connection);
        return false;
    }
    link->window = x11_window_new(link);
    link->clipboard = x11_atom(link, "CLIPBOARD");
    link->targets = x11_atom(link, "TARGETS");
    link->timestamp = x11_atom(link, "TIMESTAMP");
    link->multiple = x11_atom(link, "MULTIPLE");
    link->incr = x11_atom(link, "INCR");
    link->utf8_string = x11_atom(link, "UTF8_STRING");
    link->save_targets = x11_atom(link, "SAVE_TARGETS");
    return true;
}

void x11_link_close(const X11Link *link) {
    /* The server may discard what it has not yet read from a client that is gone. */
    x11_selection_owner(link, link->clipboard);
    xcb_disconnect(link->connection);
}

xcb_atom_t x11_atom(const X11Link *link, const char *name) {
    xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(
        link->connection, xcb_intern_atom(link->connection, false, (uint16_t)strlen(name), name),
        NULL);
    const xcb_atom_t atom = reply ? reply->atom : XCB_NONE;
    free(reply);
    return atom;
}

xcb_window_t x11_selection_owner(const X11Link *link, xcb_atom_t selection) {
    xcb_get_selection_owner_reply_t *reply = xcb_get_selection_owner_reply(
        link->connection, xcb_get_selection_owner(link->connection, selection), NULL);
    const xcb_window_t owner = reply ? reply->owner : XCB_NONE;
    free(reply);
    return owner;
}

xcb_window_t x11_window_new(const X11Link *link) {
    const xcb_setup_t *setup = xcb_get_setup(link->connection);
    if (!setup)
        return XCB_NONE;
    const xcb_window_t window = xcb_generate_id(link->connection);
    xcb_create_window(link->connection, 0, window, xcb_setup_roots_iterator(setup).data->root, 0, 0,
                      1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK,
                      &(uint32_t){XCB_EVENT_MASK_PROPERTY_CHANGE});
    return window;
}

xcb_get_property_reply_t *x11_get_property(const X11Link *link, xcb_window_t window,
                                           xcb_atom_t property, size_t limit, bool deletes) {
    return xcb_get_property_reply(link->connection,
                                  xcb_get_property(link->connection, deletes, window, property,
                                                   XCB_GET_PROPERTY_TYPE_ANY, 0,
                                                   (uint32_t)(limit / 4)),
                                  NULL);
}

xcb_atom_t x11_target_of(const X11Link *link, const char *form) {
    return strcmp(form, FORM_TEXT) == 0 ? link->utf8_string : x11_atom(link, form);
}
