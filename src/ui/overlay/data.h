/* An object's data as a map of memory, whose bytes flash as they change. */
#pragma once

#include "ui/overlay/page.h"

/* The bytes as they were last seen. All zero: none were. */
typedef struct {
    Id id;
    const AnyVTable *vtable;
    uint8_t *bytes;
    int64_t *fades_at; /* for each byte */
    int64_t all_fade_at;
} ByteWatch;

void byte_watch_finish(ByteWatch *watch);
int64_t byte_watch_next_tick(const ByteWatch *watch, int64_t now);

/* For a type that is not zero-sized. */
void write_data(Page *page, ByteWatch *watch, DynDraw object, const Node *node);
