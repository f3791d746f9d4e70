#include "app/portal/call.h"

#define REQUEST_INTERFACE "org.freedesktop.portal.Request"

/* For the portal to start and take the call, not for the user to choose. */
enum { PATIENCE_MS = 10000 };

/* Nobody closes a chooser this soon. */
enum { AT_ONCE_MS = 1000 };

enum { RESPONSE_CHOSEN, RESPONSE_CANCELLED };

struct PortalCall {
    const char *method;
    GVariant *arguments;
    PortalDone done;
    void *data;
    GCancellable *freed; /* once it is cancelled, a callback must not touch the call */
    GDBusConnection *bus;
    guint subscription, name_watch;
    gint64 taken_at; /* 0 until the portal has taken the call */
    char *request;   /* the object that stands for the chooser while that shows */
};

/* GIO's own search would start a bus where there is none. */
char *session_bus_address(void) {
    const char *given = g_getenv("DBUS_SESSION_BUS_ADDRESS");
    if (given)
        return g_dbus_is_supported_address(given, NULL) ? g_strdup(given) : NULL;
    g_autofree char *socket = g_build_filename(g_get_user_runtime_dir(), "bus", NULL);
    g_autofree char *escaped = g_dbus_address_escape_value(socket);
    return g_file_test(socket, G_FILE_TEST_EXISTS) ? g_strconcat("unix:path=", escaped, NULL)
                                                   : NULL;
}

static void conclude(PortalCall *call, PortalOutcome outcome, const char *uri) {
    const PortalDone done = call->done;
    call->done = NULL;
    if (done)
        done(call->data, outcome, uri);
}

/* The same response stands for a chooser that cannot start, and for GTK's close button. */
static PortalOutcome outcome_of(const PortalCall *call, guint32 response, bool has_file) {
    if (response == RESPONSE_CANCELLED || has_file)
        return PORTAL_ANSWERED;
    const bool is_prompt = !call->taken_at || g_get_monotonic_time() - call->taken_at <
                                                  AT_ONCE_MS * G_TIME_SPAN_MILLISECOND;
    return response == RESPONSE_CHOSEN || is_prompt ? PORTAL_FAILED : PORTAL_ENDED;
}

static void on_response(GDBusConnection *bus, const char *sender, const char *path,
                        const char *interface, const char *signal, GVariant *arguments,
                        void *data) {
    (void)bus, (void)sender, (void)interface, (void)signal;
    PortalCall *call = data;
    if (g_strcmp0(path, call->request) != 0)
        return;
    g_clear_pointer(&call->request, g_free);
    if (!g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ua{sv})"))) {
        conclude(call, PORTAL_FAILED, NULL);
        return;
    }
    guint32 response = 0;
    g_autoptr(GVariant) results = NULL;
    g_auto(GStrv) uris = NULL;
    g_variant_get(arguments, "(u@a{sv})", &response, &results);
    const bool has_file =
        response == RESPONSE_CHOSEN && g_variant_lookup(results, "uris", "^as", &uris) && uris[0];
    conclude(call, outcome_of(call, response, has_file), has_file ? uris[0] : NULL);
}

/* Also when the bus itself goes. */
static void on_vanished(GDBusConnection *bus, const char *name, void *data) {
    (void)bus, (void)name;
    conclude(data, PORTAL_FAILED, NULL);
}

static bool was_freed(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void on_taken(GObject *bus, GAsyncResult *result, void *data) {
    PortalCall *call = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    if (!reply) {
        if (!was_freed(error))
            conclude(call, PORTAL_ABSENT, NULL);
        return;
    }
    call->taken_at = g_get_monotonic_time();
    call->name_watch = g_bus_watch_name_on_connection(
        call->bus, PORTAL_NAME, G_BUS_NAME_WATCHER_FLAGS_NONE, NULL, on_vanished, call, NULL);
    if (call->request) { /* an old portal may have named it otherwise */
        g_free(call->request);
        g_variant_get(reply, "(o)", &call->request);
    }
}

/* The response can overtake the reply that names the request, so the name is foretold. */
static void on_connected(GObject *source, GAsyncResult *result, void *data) {
    (void)source;
    PortalCall *call = data;
    g_autoptr(GError) error = NULL;
    GDBusConnection *bus = g_dbus_connection_new_for_address_finish(result, &error);
    if (!bus) {
        if (!was_freed(error))
            conclude(call, PORTAL_ABSENT, NULL);
        return;
    }
    call->bus = bus;
    g_autofree char *sender = g_strdup(g_dbus_connection_get_unique_name(bus) + 1);
    call->request = g_strdup_printf(PORTAL_PATH "/request/%s/" PACKAGE_NAME,
                                    g_strcanon(sender, G_CSET_DIGITS, '_'));
    call->subscription =
        g_dbus_connection_signal_subscribe(bus, PORTAL_NAME, REQUEST_INTERFACE, "Response", NULL,
                                           NULL, G_DBUS_SIGNAL_FLAGS_NONE, on_response, call, NULL);
    g_dbus_connection_call(bus, PORTAL_NAME, PORTAL_PATH, "org.freedesktop.portal.FileChooser",
                           call->method, call->arguments, G_VARIANT_TYPE("(o)"),
                           G_DBUS_CALL_FLAGS_NONE, PATIENCE_MS, call->freed, on_taken, call);
}

PortalCall *portal_call_new(const char *method, const char *parent, const char *title,
                            GVariant *options, PortalDone done, void *data) {
    g_autoptr(GVariant) given = g_variant_ref_sink(options);
    g_autofree char *address = session_bus_address();
    if (!address)
        return NULL;
    g_autoptr(GVariantDict) all = g_variant_dict_new(given);
    g_variant_dict_insert(all, "handle_token", "s", PACKAGE_NAME);
    PortalCall *call = g_new(PortalCall, 1);
    *call = (PortalCall){
        method,
        g_variant_ref_sink(g_variant_new("(ss@a{sv})", parent, title, g_variant_dict_end(all))),
        done, data, .freed = g_cancellable_new()};
    g_dbus_connection_new_for_address(address, PORTAL_BUS_FLAGS, NULL, call->freed, on_connected,
                                      call);
    return call;
}

void portal_call_free(PortalCall *call) {
    g_cancellable_cancel(call->freed);
    g_clear_handle_id(&call->name_watch, g_bus_unwatch_name);
    if (call->request)
        g_dbus_connection_call(call->bus, PORTAL_NAME, call->request, REQUEST_INTERFACE, "Close",
                               NULL, NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, NULL, NULL);
    if (call->bus) {
        g_dbus_connection_signal_unsubscribe(call->bus, call->subscription);
        g_dbus_connection_flush_sync(call->bus, NULL, NULL);
        g_dbus_connection_close(call->bus, NULL, NULL, NULL);
        g_object_unref(call->bus);
    }
    g_object_unref(call->freed);
    g_variant_unref(call->arguments);
    g_free(call->request);
    g_free(call);
}
