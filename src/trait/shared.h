/* Arc<[T]>: reference-counted blocks of plain data, often with a variable tail. A block never
 * changes once it is shared, so a clone of its owner is one more reference. NULL is a valid, empty
 * block. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A zeroed block with one reference, for the caller to fill before sharing it. */
void *shared_new(size_t size);
/* A new block that holds a copy of the text. */
const char *shared_text(const char *text);

const void *shared_ref(const void *block);
void shared_unref(const void *block);
size_t shared_size(const void *block);
bool shared_equal(const void *a, const void *b);

/* Replaces the shared text at `field` with a copy of `text`. */
void shared_set_text(const char **field, const char *text);
