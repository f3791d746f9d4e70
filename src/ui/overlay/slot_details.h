/* What an opened slot of a vtable shows: what it is for, where it points, and the code there. */
#pragma once

#include "ui/overlay/page.h"

/* Moves the page's line down past what it writes. */
void write_slot_details(Page *page, const AnyVTable *vtable, const Slot *slot, size_t calls);
