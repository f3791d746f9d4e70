/* Holds the X clipboard, and answers those who paste from it, as the ICCCM says. */
#pragma once

#include "app/clipboard/x11_link.h"
#include "interact/clipboard.h"

typedef struct {
    const X11Link *link;
    BoxOffer offer; /* empty once something else is copied */
    xcb_timestamp_t since;
    GArray *transfers; /* incremental (INCR) transfers, which outlive the offer */
} X11Owner;

X11Owner x11_owner_new(const X11Link *link);
void x11_owner_finish(X11Owner *owner);

/* Takes the offer. It gets the clipboard unless something was copied after that server time. */
void x11_owner_claim(X11Owner *owner, BoxOffer offer, xcb_timestamp_t time);

/* Asks the server whether the clipboard is still ours, and drops the offer if not. */
void x11_owner_confirm(X11Owner *owner);

void x11_owner_handle(X11Owner *owner, const xcb_generic_event_t *event);

/* When, in monotonic time, to give up on a reader that has stalled; G_MAXINT64 with no readers. */
int64_t x11_owner_deadline(const X11Owner *owner);
void x11_owner_expire(X11Owner *owner);
