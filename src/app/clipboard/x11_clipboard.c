#include "app/clipboard/x11_clipboard.h"

#include "app/clipboard/holder.h"
#include "app/clipboard/x11_owner.h"
#include "app/clipboard/x11_reader.h"

#include <stdlib.h>

/* A paste is waited for this long, so that it comes before the keys that follow it. After that the
 * window goes on, and the paste comes when it can. */
static const int64_t PASTE_WAIT = 200 * G_TIME_SPAN_MILLISECOND;
static const int64_t HANDOVER_PATIENCE = 3 * G_TIME_SPAN_SECOND;

typedef struct {
    X11Link link;
    X11Owner owner;
    X11Reader *reader;          /* NULL between pastes */
    xcb_generic_event_t *ahead; /* taken from the queue, and not yet handled */
    GSource *source;
    xcb_timestamp_t server_time; /* 0 until it is heard */
    enum { MANAGER_SILENT, MANAGER_SAVED, MANAGER_REFUSED } manager;
} X11Clipboard;

static bool is_broken(const X11Clipboard *clipboard) {
    return xcb_connection_has_error(clipboard->link.connection);
}

static void handle(X11Clipboard *clipboard, const xcb_generic_event_t *event) {
    const xcb_property_notify_event_t *change = (const void *)event;
    const xcb_selection_notify_event_t *answer = (const void *)event;
    if (x11_event_type(event) == XCB_PROPERTY_NOTIFY && change->window == clipboard->link.window)
        clipboard->server_time = change->time;
    if (x11_event_type(event) == XCB_SELECTION_NOTIFY &&
        answer->target == clipboard->link.save_targets)
        clipboard->manager = answer->property ? MANAGER_SAVED : MANAGER_REFUSED;
    x11_owner_handle(&clipboard->owner, event);
    if (clipboard->reader)
        x11_reader_handle(clipboard->reader, event);
}

/* One event at a time, so that a long transfer takes turns with the window's own events. */
static void take_turn(X11Clipboard *clipboard) {
    xcb_generic_event_t *event = clipboard->ahead ? g_steal_pointer(&clipboard->ahead)
                                                  : xcb_poll_for_event(clipboard->link.connection);
    if (event) {
        handle(clipboard, event);
        free(event);
        return;
    }
    x11_owner_expire(&clipboard->owner);
    if (clipboard->reader && g_get_monotonic_time() >= x11_reader_deadline(clipboard->reader))
        x11_reader_deliver(g_steal_pointer(&clipboard->reader));
}

/* For how many milliseconds there is nothing to do unless the socket wakes us; -1 for ever. */
static int time_to_sleep(X11Clipboard *clipboard, int64_t until) {
    xcb_flush(clipboard->link.connection);
    if (!clipboard->ahead)
        clipboard->ahead = xcb_poll_for_queued_event(clipboard->link.connection);
    if (clipboard->ahead)
        return 0;
    until = MIN(until, x11_owner_deadline(&clipboard->owner));
    if (clipboard->reader)
        until = MIN(until, x11_reader_deadline(clipboard->reader));
    return until == G_MAXINT64 ? -1 : (int)MAX((until - g_get_monotonic_time() + 999) / 1000, 0);
}

/* Runs nothing else of the program's meanwhile. */
static void serve_until(X11Clipboard *clipboard, bool (*is_done)(const X11Clipboard *clipboard),
                        int64_t until) {
    GPollFD socket = {.fd = xcb_get_file_descriptor(clipboard->link.connection), .events = G_IO_IN};
    while (!is_done(clipboard) && !is_broken(clipboard) && g_get_monotonic_time() < until) {
        g_poll(&socket, 1, time_to_sleep(clipboard, until));
        take_turn(clipboard);
    }
}

typedef struct {
    GSource source;
    X11Clipboard *clipboard;
} ClipboardSource;

static gboolean source_prepare(GSource *source, int *timeout) {
    *timeout = time_to_sleep(((ClipboardSource *)source)->clipboard, G_MAXINT64);
    return *timeout == 0;
}

static gboolean source_dispatch(GSource *source, GSourceFunc callback, void *data) {
    (void)callback, (void)data;
    X11Clipboard *clipboard = ((ClipboardSource *)source)->clipboard;
    take_turn(clipboard);
    return !is_broken(clipboard);
}

static bool knows_time(const X11Clipboard *clipboard) {
    return clipboard->server_time != 0;
}

/* The server tells its time only in events, so this causes one. */
static xcb_timestamp_t ask_time(X11Clipboard *clipboard) {
    const X11Link *link = &clipboard->link;
    clipboard->server_time = 0;
    xcb_change_property(link->connection, XCB_PROP_MODE_REPLACE, link->window, link->timestamp,
                        XCB_ATOM_INTEGER, 32, 0, NULL);
    serve_until(clipboard, knows_time, G_MAXINT64);
    return clipboard->server_time;
}

static bool x11_offer(void *self, BoxOffer offer) {
    X11Clipboard *clipboard = self;
    g_clear_pointer(&clipboard->reader, x11_reader_free);
    box_drop(&clipboard->owner.offer.any);
    x11_owner_claim(&clipboard->owner, offer, ask_time(clipboard));
    return true;
}

static DynOffer x11_own_offer(void *self) {
    X11Clipboard *clipboard = self;
    x11_owner_confirm(&clipboard->owner);
    return clipboard->owner.offer.ref;
}

static bool has_pasted(const X11Clipboard *clipboard) {
    return !clipboard->reader;
}

static void x11_ask(void *self, const char *const *wanted, BoxReceiver receiver) {
    X11Clipboard *clipboard = self;
    g_clear_pointer(&clipboard->reader, x11_reader_free);
    clipboard->reader = x11_reader_new(&clipboard->link, wanted, receiver, ask_time(clipboard));
    serve_until(clipboard, has_pasted, g_get_monotonic_time() + PASTE_WAIT);
}

static bool manager_has_answered(const X11Clipboard *clipboard) {
    return clipboard->manager != MANAGER_SILENT;
}

/* A manager takes the forms that are listed, as any reader would, and then answers. */
static bool hand_to_manager(X11Clipboard *clipboard) {
    const X11Link *link = &clipboard->link;
    const xcb_atom_t manager = x11_atom(link, "CLIPBOARD_MANAGER");
    if (!x11_selection_owner(link, manager))
        return false;
    const DynOffer offer = clipboard->owner.offer.ref;
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(xcb_atom_t));
    for (const char *const *form = offer_forms(offer); *form; form++)
        g_array_append_vals(targets, &(xcb_atom_t){x11_target_of(link, *form)}, 1);
    xcb_change_property(link->connection, XCB_PROP_MODE_REPLACE, link->window, link->save_targets,
                        XCB_ATOM_ATOM, 32, targets->len, targets->data);
    xcb_convert_selection(link->connection, link->window, manager, link->save_targets,
                          link->save_targets, clipboard->owner.since);
    serve_until(clipboard, manager_has_answered, g_get_monotonic_time() + HANDOVER_PATIENCE);
    return clipboard->manager == MANAGER_SAVED;
}

static bool has_no_offer(const X11Clipboard *clipboard) {
    return !clipboard->owner.offer.vtable;
}

static bool has_no_readers(const X11Clipboard *clipboard) {
    return clipboard->owner.transfers->len == 0;
}

static void hand_over(X11Clipboard *clipboard) {
    X11Owner *owner = &clipboard->owner;
    x11_owner_confirm(owner);
    if (has_no_offer(clipboard))
        return;
    /* Making the forms can take longer than a manager will wait. */
    const BoxOffer frozen = offer_freeze(owner->offer.ref, owner->since);
    box_drop(&owner->offer.any);
    owner->offer = frozen;
    if (!hand_to_manager(clipboard) && !has_no_offer(clipboard) && holder_start(owner->offer.ref))
        serve_until(clipboard, has_no_offer, g_get_monotonic_time() + HANDOVER_PATIENCE);
}

static void x11_drop(void *self) {
    X11Clipboard *clipboard = self;
    g_clear_pointer(&clipboard->reader, x11_reader_free);
    hand_over(clipboard);
    serve_until(clipboard, has_no_readers, G_MAXINT64); /* each has a deadline of its own */
    g_source_destroy(clipboard->source);
    g_source_unref(clipboard->source);
    free(clipboard->ahead);
    x11_owner_finish(&clipboard->owner);
    x11_link_close(&clipboard->link);
}

static const ClipboardVTable x11_vtable = {VTABLE_HEAD_OF(X11Clipboard, x11_drop), x11_offer,
                                           x11_own_offer, x11_ask};

BoxClipboard x11_clipboard_new(void) {
    static GSourceFuncs functions = {.prepare = source_prepare, .dispatch = source_dispatch};
    X11Link link;
    if (!x11_link_open(&link))
        return (BoxClipboard){0};
    const BoxClipboard box = {.any = box_new(&x11_vtable.any)};
    X11Clipboard *clipboard = box.data;
    clipboard->link = link;
    clipboard->owner = x11_owner_new(&clipboard->link);
    clipboard->source = g_source_new(&functions, sizeof(ClipboardSource));
    ((ClipboardSource *)clipboard->source)->clipboard = clipboard;
    g_source_add_unix_fd(clipboard->source, xcb_get_file_descriptor(link.connection), G_IO_IN);
    g_source_attach(clipboard->source, NULL);
    return box;
}

bool x11_clipboard_hold(void) {
    uint32_t copied_at = 0;
    BoxOffer offer = holder_receive(&copied_at);
    BoxClipboard box = offer.vtable ? x11_clipboard_new() : (BoxClipboard){0};
    if (!box.vtable) {
        box_drop(&offer.any);
        return false;
    }
    X11Clipboard *clipboard = box.data;
    /* With the time of the copy, it cannot displace a later one. */
    x11_owner_claim(&clipboard->owner, offer, copied_at);
    serve_until(clipboard, has_no_offer, G_MAXINT64);
    box_drop(&box.any);
    return true;
}
