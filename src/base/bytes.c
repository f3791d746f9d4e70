#include "base/bytes.h"

#include <libdeflate.h>
#include <string.h>

bool bytes_start_with(GBytes *bytes, const char *prefix) {
    return g_bytes_get_size(bytes) >= strlen(prefix) &&
           memcmp(g_bytes_get_data(bytes, NULL), prefix, strlen(prefix)) == 0;
}

const char *bytes_find(GBytes *bytes, const char *text) {
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return data ? memmem(data, size, text, strlen(text)) : NULL;
}

size_t bytes_utf8_mark_size(GBytes *bytes) {
    static const char mark[] = "\xef\xbb\xbf";
    return bytes_start_with(bytes, mark) ? strlen(mark) : 0;
}

size_t bytes_text_start(GBytes *bytes) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    size_t at = bytes_utf8_mark_size(bytes);
    while (at < size && g_ascii_isspace(text[at]))
        at++;
    return at;
}

/* The size is kept plus one, so that no run of zeros is a stamp. */
Stamp bytes_stamp(GBytes *bytes) {
    if (!bytes)
        return 0;
    const size_t size = g_bytes_get_size(bytes);
    return (Stamp)(size + 1) << 32 | libdeflate_crc32(0, g_bytes_get_data(bytes, NULL), size);
}

size_t stamp_size(Stamp stamp) {
    return (uint32_t)((stamp >> 32) - 1);
}
