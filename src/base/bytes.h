/* Questions about the contents of a file. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

bool bytes_start_with(GBytes *bytes, const char *prefix);

/* The first place in the bytes that has the text, or NULL. */
const char *bytes_find(GBytes *bytes, const char *text);

/* The size of the UTF-8 byte order mark at the start; 0 if there is none. */
size_t bytes_utf8_mark_size(GBytes *bytes);

/* The offset of the first byte after any byte order mark and white space. */
size_t bytes_text_start(GBytes *bytes);

/* A size and a checksum, which tell contents apart. It is 0 only for NULL. */
typedef uint64_t Stamp;

Stamp bytes_stamp(GBytes *bytes);
size_t stamp_size(Stamp stamp);
