/* One request to the desktop's FileChooser portal, over a D-Bus connection of its own. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define PORTAL_NAME "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_BUS_FLAGS                                                                           \
    (G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION)

/* For the caller to free; NULL if there is no session bus. */
char *session_bus_address(void);

typedef struct PortalCall PortalCall;

typedef enum {
    PORTAL_ANSWERED, /* the user chose a file, or cancelled */
    PORTAL_ENDED,    /* no answer, but so late that the user may have closed the chooser */
    PORTAL_FAILED,
    PORTAL_ABSENT, /* there is no portal, or it did not take the call */
} PortalOutcome;

/* Called once, from the main loop; it may free the call. `uri` is NULL if nothing was chosen. */
typedef void (*PortalDone)(void *data, PortalOutcome outcome, const char *uri);

/* Starts a request; NULL if there is no session bus. `parent` is the portal's identifier for our
 * window. It consumes the floating `options`, an a{sv}. */
PortalCall *portal_call_new(const char *method, const char *parent, const char *title,
                            GVariant *options, PortalDone done, void *data);

/* Closes the chooser, if it is still showing. */
void portal_call_free(PortalCall *call);
