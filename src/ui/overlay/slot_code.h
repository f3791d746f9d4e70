/* Code on the overlay's page: C, and the instructions that were made of it. Each function moves the
 * page's line down past what it writes. */
#pragma once

#include "inspect/code/source.h"
#include "ui/overlay/page.h"

/* A function's source and first instructions. Writes nothing for an address that is no function's.
 * For a slot, that is its facts' `origin.address`. */
void write_slot_code(Page *page, uintptr_t function);

/* Dims the lines before the one numbered `start`. */
void write_excerpt(Page *page, Excerpt excerpt, int start);

/* Up to `limit` of them, with the indirect calls and jumps marked. */
void write_instructions(Page *page, uintptr_t function, size_t limit);
