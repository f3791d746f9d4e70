#include "app/clipboard/x11_owner.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_LIMIT = 1 << 20, TRANSFER_LIMIT = 64, MULTIPLE_BYTE_LIMIT = 1024 };
static const int64_t READER_PATIENCE = 30 * G_TIME_SPAN_SECOND;

/* Where a reader wants something put, and as what. */
typedef struct {
    xcb_window_t window;
    xcb_atom_t property, target;
} Destination;

typedef struct {
    Destination to;
    GBytes *bytes;
    size_t sent;
    int64_t deadline;
} Transfer;

/* A name for a form. Text has several. */
typedef struct {
    xcb_atom_t atom;
    const char *form;
} Target;

static void transfer_finish(void *self) {
    const Transfer *transfer = self;
    g_bytes_unref(transfer->bytes);
}

static Transfer *transfer_at(const X11Owner *owner, guint i) {
    return &g_array_index(owner->transfers, Transfer, i);
}

X11Owner x11_owner_new(const X11Link *link) {
    const X11Owner owner = {link, .transfers = g_array_new(FALSE, FALSE, sizeof(Transfer))};
    g_array_set_clear_func(owner.transfers, transfer_finish);
    return owner;
}

void x11_owner_finish(X11Owner *owner) {
    box_drop(&owner->offer.any);
    g_array_unref(owner->transfers);
}

void x11_owner_claim(X11Owner *owner, BoxOffer offer, xcb_timestamp_t time) {
    const X11Link *link = owner->link;
    box_drop(&owner->offer.any);
    owner->offer = offer;
    owner->since = time;
    xcb_set_selection_owner(link->connection, link->window, link->clipboard, time);
    x11_owner_confirm(owner);
}

void x11_owner_confirm(X11Owner *owner) {
    const X11Link *link = owner->link;
    if (owner->offer.vtable && x11_selection_owner(link, link->clipboard) != link->window)
        box_drop(&owner->offer.any);
}

static GArray *list_targets(const X11Owner *owner) {
    const X11Link *link = owner->link;
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(Target));
    for (const char *const *form = offer_forms(owner->offer.ref); *form; form++) {
        const Target names[] = {{x11_target_of(link, *form), *form},
                                {x11_atom(link, *form), *form},
                                {XCB_ATOM_STRING, *form}};
        g_array_append_vals(targets, names, strcmp(*form, FORM_TEXT) == 0 ? 3 : 1);
    }
    return targets;
}

static void put_bytes(const X11Owner *owner, Destination to, const void *data, size_t size) {
    xcb_change_property(owner->link->connection, XCB_PROP_MODE_REPLACE, to.window, to.property,
                        to.target, 8, (uint32_t)size, data);
}

static void put_words(const X11Owner *owner, Destination to, xcb_atom_t type, const void *words,
                      uint32_t count) {
    xcb_change_property(owner->link->connection, XCB_PROP_MODE_REPLACE, to.window, to.property,
                        type, 32, count, words);
}

static size_t piece_size(const X11Owner *owner) {
    return MIN((size_t)xcb_get_maximum_request_length(owner->link->connection) * 2, PIECE_LIMIT);
}

/* With no `property`, all that go to the window. */
static void end_transfers(X11Owner *owner, xcb_window_t window, xcb_atom_t property) {
    for (guint i = owner->transfers->len; i-- > 0;)
        if (transfer_at(owner, i)->to.window == window &&
            (!property || transfer_at(owner, i)->to.property == property))
            g_array_remove_index(owner->transfers, i);
}

static void start_transfer(X11Owner *owner, Destination to, GBytes *bytes) {
    if (owner->transfers->len == TRANSFER_LIMIT)
        g_array_remove_index(owner->transfers, 0);
    xcb_change_window_attributes(
        owner->link->connection, to.window, XCB_CW_EVENT_MASK,
        &(uint32_t){XCB_EVENT_MASK_PROPERTY_CHANGE | XCB_EVENT_MASK_STRUCTURE_NOTIFY});
    put_words(owner, to, owner->link->incr, &(uint32_t){(uint32_t)g_bytes_get_size(bytes)}, 1);
    const Transfer transfer = {to, g_bytes_ref(bytes), 0, g_get_monotonic_time() + READER_PATIENCE};
    g_array_append_val(owner->transfers, transfer);
}

/* The reader asks for each piece by deleting the last. An empty one ends them. */
static void send_piece(X11Owner *owner, const xcb_property_notify_event_t *event) {
    for (guint i = 0; event->state == XCB_PROPERTY_DELETE && i < owner->transfers->len; i++) {
        Transfer *transfer = transfer_at(owner, i);
        if (transfer->to.window != event->window || transfer->to.property != event->atom)
            continue;
        size_t size = 0;
        const char *data = g_bytes_get_data(transfer->bytes, &size);
        const size_t piece = MIN(size - transfer->sent, piece_size(owner));
        put_bytes(owner, transfer->to, data + transfer->sent, piece);
        transfer->sent += piece;
        transfer->deadline = g_get_monotonic_time() + READER_PATIENCE;
        if (piece == 0)
            g_array_remove_index(owner->transfers, i);
        return;
    }
}

static GBytes *make_latin1(GBytes *utf8) {
    g_autofree char *text = pasted_text((Pasted){.bytes = utf8});
    GString *latin1 = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        g_string_append_c(latin1, (char)(g_utf8_get_char(at) <= 0xff ? g_utf8_get_char(at) : '?'));
    return g_string_free_to_bytes(latin1);
}

static bool send_form(X11Owner *owner, Destination to, const char *form) {
    g_autoptr(GBytes) made = offer_make(owner->offer.ref, form);
    if (!made)
        return false;
    g_autoptr(GBytes) bytes = to.target == XCB_ATOM_STRING ? make_latin1(made) : g_bytes_ref(made);
    if (g_bytes_get_size(bytes) > piece_size(owner))
        start_transfer(owner, to, bytes);
    else
        put_bytes(owner, to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return true;
}

static void send_targets(const X11Owner *owner, Destination to, const GArray *targets) {
    const X11Link *link = owner->link;
    g_autoptr(GArray) atoms = g_array_new(FALSE, FALSE, sizeof(xcb_atom_t));
    const xcb_atom_t always[] = {link->targets, link->timestamp, link->multiple,
                                 link->save_targets};
    g_array_append_vals(atoms, always, G_N_ELEMENTS(always));
    for (guint i = 0; i < targets->len; i++)
        g_array_append_val(atoms, g_array_index(targets, Target, i).atom);
    put_words(owner, to, XCB_ATOM_ATOM, atoms->data, atoms->len);
}

static bool send_one(X11Owner *owner, Destination to) {
    end_transfers(owner, to.window, to.property);
    if (to.target == owner->link->timestamp) {
        put_words(owner, to, XCB_ATOM_INTEGER, &owner->since, 1);
        return true;
    }
    g_autoptr(GArray) targets = list_targets(owner);
    if (to.target == owner->link->targets) {
        send_targets(owner, to, targets);
        return true;
    }
    for (guint i = 0; i < targets->len; i++)
        if (g_array_index(targets, Target, i).atom == to.target)
            return send_form(owner, to, g_array_index(targets, Target, i).form);
    return false;
}

/* The property holds pairs of a target and a property. Those that fail lose the second. */
static bool send_multiple(X11Owner *owner, Destination to) {
    xcb_get_property_reply_t *list =
        x11_get_property(owner->link, to.window, to.property, MULTIPLE_BYTE_LIMIT, false);
    const bool is_list = list && list->format == 32 && list->bytes_after == 0;
    if (is_list) {
        xcb_atom_t *atoms = xcb_get_property_value(list);
        for (uint32_t i = 0; i + 1 < list->value_len; i += 2)
            if (atoms[i + 1] && !send_one(owner, (Destination){to.window, atoms[i + 1], atoms[i]}))
                atoms[i + 1] = XCB_NONE;
        put_words(owner, to, list->type, atoms, list->value_len);
    }
    free(list);
    return is_list;
}

/* The server's clock wraps every 49 days, and a holder can last that long, so only a time that is
 * a little earlier than ours is taken to be earlier. */
static bool predates_offer(const X11Owner *owner, xcb_timestamp_t time) {
    enum { HOUR_MS = 60 * 60 * 1000 };
    const xcb_timestamp_t earlier_by = owner->since - time;
    return time != XCB_CURRENT_TIME && earlier_by > 0 && earlier_by < HOUR_MS;
}

static bool send_requested(X11Owner *owner, const xcb_selection_request_event_t *request,
                           Destination to) {
    const X11Link *link = owner->link;
    if (!owner->offer.vtable || request->selection != link->clipboard ||
        predates_offer(owner, request->time))
        return false;
    return to.target == link->multiple ? request->property && send_multiple(owner, to)
                                       : send_one(owner, to);
}

static void answer(X11Owner *owner, const xcb_selection_request_event_t *request) {
    const X11Link *link = owner->link;
    /* Old programs name no property. */
    const Destination to = {request->requestor,
                            request->property ? request->property : request->target,
                            request->target};
    const bool is_sent = send_requested(owner, request, to);
    union {
        char wire[32];
        xcb_selection_notify_event_t event;
    } notice = {0};
    notice.event.response_type = XCB_SELECTION_NOTIFY;
    notice.event.time = request->time;
    notice.event.requestor = request->requestor;
    notice.event.selection = request->selection;
    notice.event.target = request->target;
    notice.event.property = is_sent ? to.property : XCB_NONE;
    xcb_send_event(link->connection, false, to.window, XCB_EVENT_MASK_NO_EVENT, notice.wire);
}

void x11_owner_handle(X11Owner *owner, const xcb_generic_event_t *event) {
    const xcb_generic_error_t *error = (const void *)event;
    switch (x11_event_type(event)) {
    case XCB_SELECTION_REQUEST:
        answer(owner, (const void *)event);
        break;
    case XCB_SELECTION_CLEAR: /* we may have taken it back since */
        x11_owner_confirm(owner);
        break;
    case XCB_PROPERTY_NOTIFY:
        send_piece(owner, (const void *)event);
        break;
    case XCB_DESTROY_NOTIFY:
        end_transfers(owner, ((const xcb_destroy_notify_event_t *)event)->window, XCB_NONE);
        break;
    case 0:
        if (error->error_code == XCB_WINDOW)
            end_transfers(owner, error->resource_id, XCB_NONE);
        break;
    default:
        break;
    }
}

int64_t x11_owner_deadline(const X11Owner *owner) {
    int64_t deadline = G_MAXINT64;
    for (guint i = 0; i < owner->transfers->len; i++)
        deadline = MIN(deadline, transfer_at(owner, i)->deadline);
    return deadline;
}

void x11_owner_expire(X11Owner *owner) {
    for (guint i = owner->transfers->len; i-- > 0;)
        if (g_get_monotonic_time() >= transfer_at(owner, i)->deadline)
            g_array_remove_index(owner->transfers, i);
}
