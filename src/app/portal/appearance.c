#include "app/portal/appearance.h"

#include "app/portal/call.h"

#define SETTINGS_INTERFACE "org.freedesktop.portal.Settings"
#define NAMESPACE "org.freedesktop.appearance"

typedef enum { COLOR_SCHEME, REDUCED_MOTION, GNOME_ANIMATIONS, PREFERENCES } Preference;

static const struct {
    const char *group, *key;
} preferences[PREFERENCES] = {{NAMESPACE, "color-scheme"},
                              {NAMESPACE, "reduced-motion"},
                              {"org.gnome.desktop.interface", "enable-animations"}};

enum { PREFERS_DARK = 1 };

/* A running portal answers well within this. One that has to start is heard when it has. */
enum { FIRST_ANSWER_MS = 40 };

typedef struct {
    Appearance *appearance;
    Preference preference;
} Question;

struct Appearance {
    Question questions[PREFERENCES];
    bool wants_stillness[PREFERENCES];
    Settings *settings;
    GCancellable *freed; /* once it is cancelled, a callback must not touch this */
    GDBusConnection *bus;
    guint subscription, patience;
};

/* Portals wrap the value in one variant or in two. */
static void take(Appearance *appearance, Preference preference, GVariant *value) {
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT)) {
        g_autoptr(GVariant) inner = g_variant_get_variant(value);
        take(appearance, preference, inner);
    } else if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN)) {
        appearance->wants_stillness[preference] = !g_variant_get_boolean(value);
    } else if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT32)) {
        appearance->wants_stillness[preference] = g_variant_get_uint32(value) != 0;
        if (preference == COLOR_SCHEME)
            settings_follow_desktop(appearance->settings,
                                    g_variant_get_uint32(value) == PREFERS_DARK);
    }
    appearance->settings->animates = !appearance->wants_stillness[REDUCED_MOTION] &&
                                     !appearance->wants_stillness[GNOME_ANIMATIONS];
}

static void on_changed(GDBusConnection *bus, const char *sender, const char *path,
                       const char *interface, const char *signal, GVariant *arguments, void *data) {
    (void)bus, (void)sender, (void)path, (void)interface, (void)signal;
    if (!g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ssv)")))
        return;
    const char *group = NULL, *key = NULL;
    g_autoptr(GVariant) value = NULL;
    g_variant_get(arguments, "(&s&sv)", &group, &key, &value);
    for (Preference each = 0; each < PREFERENCES; each++)
        if (g_str_equal(group, preferences[each].group) && g_str_equal(key, preferences[each].key))
            take(data, each, value);
}

static void on_read(GObject *bus, GAsyncResult *result, void *data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    const Question *question = data;
    if (question->preference == COLOR_SCHEME)
        g_clear_handle_id(&question->appearance->patience, g_source_remove);
    g_autoptr(GVariant) value = reply ? g_variant_get_child_value(reply, 0) : NULL;
    if (value)
        take(question->appearance, question->preference, value);
}

static void on_connected(GObject *source, GAsyncResult *result, void *data) {
    (void)source;
    g_autoptr(GError) error = NULL;
    GDBusConnection *bus = g_dbus_connection_new_for_address_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    Appearance *appearance = data;
    appearance->bus = bus;
    if (!bus) {
        g_clear_handle_id(&appearance->patience, g_source_remove);
        return;
    }
    appearance->subscription = g_dbus_connection_signal_subscribe(
        bus, PORTAL_NAME, SETTINGS_INTERFACE, "SettingChanged", PORTAL_PATH, NULL,
        G_DBUS_SIGNAL_FLAGS_NONE, on_changed, appearance, NULL);
    for (Preference each = 0; each < PREFERENCES; each++) {
        appearance->questions[each] = (Question){appearance, each};
        g_dbus_connection_call(
            bus, PORTAL_NAME, PORTAL_PATH, SETTINGS_INTERFACE, "Read",
            g_variant_new("(ss)", preferences[each].group, preferences[each].key),
            G_VARIANT_TYPE("(v)"), G_DBUS_CALL_FLAGS_NONE, -1, appearance->freed, on_read,
            &appearance->questions[each]);
    }
}

static gboolean on_impatience(void *data) {
    ((Appearance *)data)->patience = 0;
    return G_SOURCE_REMOVE;
}

Appearance *appearance_follow(Settings *settings) {
    g_autofree char *address = session_bus_address();
    if (!address)
        return NULL;
    Appearance *appearance = g_new(Appearance, 1);
    *appearance =
        (Appearance){.settings = settings,
                     .freed = g_cancellable_new(),
                     .patience = g_timeout_add(FIRST_ANSWER_MS, on_impatience, appearance)};
    g_dbus_connection_new_for_address(address, PORTAL_BUS_FLAGS, NULL, appearance->freed,
                                      on_connected, appearance);
    while (appearance->patience && !settings->is_theme_chosen)
        g_main_context_iteration(NULL, TRUE);
    return appearance;
}

void appearance_free(Appearance *appearance) {
    g_clear_handle_id(&appearance->patience, g_source_remove);
    g_cancellable_cancel(appearance->freed);
    if (appearance->bus) {
        g_dbus_connection_signal_unsubscribe(appearance->bus, appearance->subscription);
        g_dbus_connection_close(appearance->bus, NULL, NULL, NULL);
        g_object_unref(appearance->bus);
    }
    g_object_unref(appearance->freed);
    g_free(appearance);
}
