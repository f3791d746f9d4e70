/* Another program on a test's X server, for what xclip cannot be made to do. The test builds it.
 *
 *   slow TARGET           pastes into the file "pasted", but stalls until there is a file "go"
 *   manager               as a clipboard manager, saves the first target to "pasted"
 *   huge                  holds the clipboard, and says that its text is 4 GB long
 *   early                 is refused what it asks for with a time before the copy
 *   drop WINDOW TYPE DATA drops on the window
 *
 * It makes a file "ready" once the test can go on, and "done" at its end. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <unistd.h>
#include <xcb/xcb.h>

static xcb_connection_t *server;
static xcb_window_t self;

static void require(bool holds) {
    if (!holds)
        exit(EXIT_FAILURE);
}

static void touch(const char *name) {
    FILE *file = fopen(name, "w");
    require(file && fclose(file) == 0);
}

static xcb_atom_t atom(const char *name) {
    const xcb_intern_atom_cookie_t asked = xcb_intern_atom(server, 0, (uint16_t)strlen(name), name);
    xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(server, asked, NULL);
    require(reply);
    const xcb_atom_t found = reply->atom;
    free(reply);
    return found;
}

/* By a round trip. */
static void catch_up(void) {
    atom("CLIPBOARD");
}

/* It lasts until the next. */
static const void *await(int type) {
    static xcb_generic_event_t *event;
    xcb_flush(server);
    do {
        free(event);
        event = xcb_wait_for_event(server);
        require(event);
    } while ((event->response_type & 0x7f) != type);
    return event;
}

/* It lasts until the next. */
static xcb_get_property_reply_t *take(xcb_window_t window, xcb_atom_t property) {
    static xcb_get_property_reply_t *reply;
    free(reply);
    reply = xcb_get_property_reply(
        server, xcb_get_property(server, 1, window, property, XCB_ATOM_ANY, 0, 1 << 28), NULL);
    require(reply);
    return reply;
}

static void put(xcb_window_t window, xcb_atom_t property, xcb_atom_t type, uint8_t format,
                size_t count, const void *data) {
    xcb_change_property(server, XCB_PROP_MODE_REPLACE, window, property, type, format,
                        (uint32_t)count, data);
}

static void answer(xcb_selection_request_event_t request) {
    union {
        char wire[32];
        xcb_selection_notify_event_t event;
    } notice = {.event = {XCB_SELECTION_NOTIFY, .time = request.time,
                          .requestor = request.requestor, .selection = request.selection,
                          .target = request.target, .property = request.property}};
    xcb_send_event(server, 0, request.requestor, 0, notice.wire);
    catch_up();
}

static xcb_selection_request_event_t await_request(void) {
    return *(const xcb_selection_request_event_t *)await(XCB_SELECTION_REQUEST);
}

static void own(const char *selection) {
    xcb_set_selection_owner(server, self, atom(selection), XCB_CURRENT_TIME);
    catch_up();
    touch("ready");
}

static bool converts_at(xcb_timestamp_t time, xcb_atom_t target, xcb_atom_t property) {
    xcb_convert_selection(server, self, atom("CLIPBOARD"), target, property, time);
    return ((const xcb_selection_notify_event_t *)await(XCB_SELECTION_NOTIFY))->property;
}

static void convert(xcb_atom_t target, xcb_atom_t property) {
    require(converts_at(XCB_CURRENT_TIME, target, property));
}

static void paste_early(void) {
    touch("ready");
    convert(atom("TIMESTAMP"), atom("TIME"));
    const xcb_timestamp_t copied_at =
        *(const uint32_t *)xcb_get_property_value(take(self, atom("TIME")));
    require(converts_at(copied_at, atom("UTF8_STRING"), atom("DATA")));
    require(!converts_at(copied_at - 1, atom("UTF8_STRING"), atom("DATA")));
}

static void save(xcb_atom_t property) {
    FILE *file = fopen("pasted", "w");
    require(file);
    xcb_get_property_reply_t *piece = take(self, property);
    const bool comes_in_pieces = piece->type == atom("INCR");
    do {
        while (comes_in_pieces && (piece = take(self, property))->type == XCB_NONE)
            await(XCB_PROPERTY_NOTIFY);
        require(fwrite(xcb_get_property_value(piece), 1, piece->value_len, file) ==
                piece->value_len);
    } while (comes_in_pieces && piece->value_len > 0);
    require(fclose(file) == 0);
}

static void paste_slowly(const char *target) {
    convert(atom(target), atom("DATA"));
    touch("ready");
    while (access("go", F_OK) != 0)
        (void)thrd_sleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    save(atom("DATA"));
}

static void manage(void) {
    own("CLIPBOARD_MANAGER");
    const xcb_selection_request_event_t request = await_request();
    require(request.target == atom("SAVE_TARGETS"));
    const xcb_atom_t *listed = xcb_get_property_value(take(request.requestor, request.property));
    const xcb_atom_t pairs[] = {listed[0],    atom("DATA"),    atom("TIMESTAMP"),
                                atom("TIME"), atom("NO_SUCH"), atom("NOTHING")};
    put(self, atom("PAIRS"), atom("ATOM_PAIR"), 32, 6, pairs);
    convert(atom("MULTIPLE"), atom("PAIRS"));
    const xcb_atom_t *results = xcb_get_property_value(take(self, atom("PAIRS")));
    require(results[1] && results[3] && !results[5]);
    require(*(const uint32_t *)xcb_get_property_value(take(self, atom("TIME"))) == request.time);
    save(atom("DATA"));
    answer(request);
}

static void offer_too_much(void) {
    own("CLIPBOARD");
    xcb_selection_request_event_t request = await_request();
    require(request.time != XCB_CURRENT_TIME);
    put(request.requestor, request.property, XCB_ATOM_ATOM, 32, 1,
        &(xcb_atom_t){atom("UTF8_STRING")});
    answer(request);
    request = await_request();
    put(request.requestor, request.property, atom("INCR"), 32, 1, &(uint32_t){UINT32_MAX});
    xcb_change_window_attributes(server, request.requestor, XCB_CW_EVENT_MASK,
                                 &(uint32_t){XCB_EVENT_MASK_STRUCTURE_NOTIFY});
    answer(request);
    await(XCB_DESTROY_NOTIFY);
}

static void send_drag_step(xcb_window_t to, const char *step, uint32_t flags, xcb_atom_t type) {
    const xcb_client_message_event_t message = {
        XCB_CLIENT_MESSAGE, 32, .window = to, .type = atom(step),
        .data.data32 = {self, flags, type, 0, flags ? 0 : atom("XdndActionCopy")}};
    xcb_send_event(server, 0, to, 0, (const char *)&message);
}

static void drop(xcb_window_t on, const char *type, const char *data) {
    enum { VERSION_5 = 5 << 24 };
    own("XdndSelection");
    send_drag_step(on, "XdndEnter", VERSION_5, atom(type));
    send_drag_step(on, "XdndPosition", 0, 0);
    await(XCB_CLIENT_MESSAGE);
    send_drag_step(on, "XdndDrop", 0, 0);
    const xcb_selection_request_event_t request = await_request();
    put(request.requestor, request.property, request.target, 8, strlen(data), data);
    answer(request);
    await(XCB_CLIENT_MESSAGE);
}

int main(int argc, char **argv) {
    server = xcb_connect(NULL, NULL);
    require(argc > 1 && !xcb_connection_has_error(server));
    self = xcb_generate_id(server);
    xcb_create_window(server, 0, self, xcb_setup_roots_iterator(xcb_get_setup(server)).data->root,
                      0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, 0, XCB_CW_EVENT_MASK,
                      &(uint32_t){XCB_EVENT_MASK_PROPERTY_CHANGE});
    if (strcmp(argv[1], "slow") == 0)
        paste_slowly(argv[2]);
    else if (strcmp(argv[1], "manager") == 0)
        manage();
    else if (strcmp(argv[1], "huge") == 0)
        offer_too_much();
    else if (strcmp(argv[1], "early") == 0)
        paste_early();
    else
        drop((xcb_window_t)strtoul(argv[2], NULL, 10), argv[3], argv[4]);
    touch("done");
    return EXIT_SUCCESS;
}
