/* One request to the desktop's FileChooser portal, over a D-Bus connection of its own. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct PortalCall PortalCall;

/* Called once, from the main loop; it may free the call. `was_shown` is false if there is no portal
 * or it refused. `uri` is NULL if nothing was chosen. */
typedef void (*PortalDone)(void *data, bool was_shown, const char *uri);

/* `parent` names our window as the portal wants it. It consumes the floating `options`, an a{sv}.
 * NULL if there is no session bus. */
PortalCall *portal_call_new(const char *method, const char *parent, const char *title,
                            GVariant *options, PortalDone done, void *data);

/* Closes the chooser, if it is still showing. */
void portal_call_free(PortalCall *call);
