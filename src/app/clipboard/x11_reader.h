/* One paste from another program: it learns the targets, and then takes the best, in pieces if it
 * comes so. */
#pragma once

#include "app/clipboard/x11_link.h"
#include "interact/clipboard.h"

typedef struct X11Reader X11Reader;

X11Reader *x11_reader_new(const X11Link *link, const char *const *wanted, BoxReceiver receiver,
                          xcb_timestamp_t time);

/* Frees the reader, and drops its receiver uncalled. */
void x11_reader_free(X11Reader *reader);

void x11_reader_handle(X11Reader *reader, const xcb_generic_event_t *event);

/* The monotonic time after which the reader has all that it will get. */
int64_t x11_reader_deadline(const X11Reader *reader);

/* Frees the reader, and calls its receiver. */
void x11_reader_deliver(X11Reader *reader);
