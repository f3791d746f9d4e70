#include "app/clipboard/x11_reader.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE_LIMIT = 512 << 20 };
static const int64_t OWNER_PATIENCE = 5 * G_TIME_SPAN_SECOND;

typedef enum { AWAITS_ANSWER, AWAITS_PIECES, HAS_ALL, HAS_NOTHING, HAS_TOO_MUCH } Stage;

struct X11Reader {
    const X11Link *link;
    const char *const *wanted;
    BoxReceiver receiver;
    xcb_timestamp_t time; /* of the paste, so that a later owner can tell it is not meant */
    xcb_window_t window;  /* its own, so that a late answer to an earlier paste cannot reach it */
    xcb_atom_t target;    /* which also names the property */
    const char *form;     /* NULL while it asks for the targets */
    Stage stage;
    GByteArray *bytes;
    int64_t heard_at;
};

static void ask_for(X11Reader *reader, xcb_atom_t target, const char *form) {
    reader->target = target;
    reader->form = form;
    reader->stage = AWAITS_ANSWER;
    reader->heard_at = g_get_monotonic_time();
    g_byte_array_set_size(reader->bytes, 0);
    xcb_convert_selection(reader->link->connection, reader->window, reader->link->clipboard, target,
                          target, reader->time);
}

X11Reader *x11_reader_new(const X11Link *link, const char *const *wanted, BoxReceiver receiver,
                          xcb_timestamp_t time) {
    X11Reader *reader = g_new(X11Reader, 1);
    *reader = (X11Reader){
        link, wanted, receiver, time, x11_window_new(link), .bytes = g_byte_array_new()};
    ask_for(reader, link->targets, NULL);
    return reader;
}

void x11_reader_free(X11Reader *reader) {
    xcb_destroy_window(reader->link->connection, reader->window);
    box_drop(&reader->receiver.any);
    g_clear_pointer(&reader->bytes, g_byte_array_unref);
    g_free(reader);
}

static bool ask_if_listed(X11Reader *reader, xcb_atom_t target, const char *form) {
    const xcb_atom_t *listed = (const void *)reader->bytes->data;
    for (size_t i = 0; i < reader->bytes->len / sizeof *listed; i++) {
        if (listed[i] == target) {
            ask_for(reader, target, form);
            return true;
        }
    }
    return false;
}

/* Only what is listed, since some programs answer any target with the one thing they have. */
static void ask_for_best(X11Reader *reader) {
    const X11Link *link = reader->link;
    for (const char *const *form = reader->wanted; *form; form++) {
        if (ask_if_listed(reader, x11_target_of(link, *form), *form))
            return;
        if (strcmp(*form, FORM_TEXT) == 0 &&
            (ask_if_listed(reader, x11_atom(link, FORM_TEXT), *form) ||
             ask_if_listed(reader, XCB_ATOM_STRING, *form) ||
             ask_if_listed(reader, x11_atom(link, "text/plain"), *form)))
            return;
    }
    reader->stage = HAS_NOTHING;
}

/* Deleting the property is what asks for the next piece. */
static void take_property(X11Reader *reader) {
    xcb_get_property_reply_t *reply = x11_get_property(reader->link, reader->window, reader->target,
                                                       BYTE_LIMIT - reader->bytes->len, true);
    reader->heard_at = g_get_monotonic_time();
    if (!reply) {
        reader->stage = HAS_NOTHING;
    } else if (reply->bytes_after > 0) {
        reader->stage = HAS_TOO_MUCH;
    } else if (reply->type == reader->link->incr) {
        const uint32_t *at_least = reply->format == 32 && reply->value_len > 0
                                       ? xcb_get_property_value(reply)
                                       : &(uint32_t){0};
        reader->stage = *at_least > BYTE_LIMIT ? HAS_TOO_MUCH : AWAITS_PIECES;
    } else if (reply->type != XCB_NONE || reader->stage == AWAITS_ANSWER) {
        const int size = xcb_get_property_value_length(reply);
        g_byte_array_append(reader->bytes, xcb_get_property_value(reply), (guint)size);
        if (reader->stage == AWAITS_ANSWER || size == 0)
            reader->stage = HAS_ALL;
    }
    free(reply);
    if (reader->stage == HAS_ALL && !reader->form)
        ask_for_best(reader);
}

void x11_reader_handle(X11Reader *reader, const xcb_generic_event_t *event) {
    const xcb_selection_notify_event_t *answer = (const void *)event;
    const xcb_property_notify_event_t *change = (const void *)event;
    if (reader->stage == AWAITS_ANSWER && x11_event_type(event) == XCB_SELECTION_NOTIFY &&
        answer->requestor == reader->window) {
        if (answer->property)
            take_property(reader);
        else
            reader->stage = HAS_NOTHING;
    } else if (reader->stage == AWAITS_PIECES && x11_event_type(event) == XCB_PROPERTY_NOTIFY &&
               change->window == reader->window && change->atom == reader->target &&
               change->state == XCB_PROPERTY_NEW_VALUE) {
        take_property(reader);
    }
}

int64_t x11_reader_deadline(const X11Reader *reader) {
    return reader->stage <= AWAITS_PIECES ? reader->heard_at + OWNER_PATIENCE : 0;
}

/* STRING is Latin-1 by the rules, though many programs put UTF-8 there. */
static GBytes *take_bytes(X11Reader *reader) {
    const char *text = (const char *)reader->bytes->data;
    const guint size = reader->bytes->len;
    if (reader->target != XCB_ATOM_STRING || size == 0 || g_utf8_validate_len(text, size, NULL))
        return g_byte_array_free_to_bytes(g_steal_pointer(&reader->bytes));
    GString *utf8 = g_string_sized_new(size);
    for (guint i = 0; i < size; i++)
        g_string_append_unichar(utf8, reader->bytes->data[i]);
    return g_string_free_to_bytes(utf8);
}

void x11_reader_deliver(X11Reader *reader) {
    g_autoptr(GBytes) bytes = reader->stage == HAS_ALL ? take_bytes(reader) : NULL;
    Pasted pasted = {.form = bytes ? reader->form : NULL, .bytes = bytes};
    if (reader->stage <= AWAITS_PIECES)
        pasted.trouble = "The program that holds the clipboard did not answer";
    else if (reader->stage == HAS_TOO_MUCH)
        pasted.trouble = "The clipboard holds more than 512 MB, which is too much to paste";
    const BoxReceiver receiver = {.any = box_take(&reader->receiver.any)};
    x11_reader_free(reader);
    receiver_give(receiver, pasted);
}
