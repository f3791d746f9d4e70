/* LZ-String's compression, in its base64 form. */
#pragma once

#include <glib.h>

/* Decompresses to UTF-8, skipping white space. NULL if it is damaged, or unpacks to more than
 * `most` UTF-16 code units. */
GBytes *lz_string_unpack(const char *packed, size_t size, size_t most);
