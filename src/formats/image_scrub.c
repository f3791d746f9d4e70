#include "formats/image_scrub.h"

#include <stdbool.h>
#include <string.h>

static size_t big_endian(const guint8 *bytes, size_t count) {
    size_t value = 0;
    while (count-- > 0)
        value = value << 8 | *bytes++;
    return value;
}

static bool png_chunk_affects_pixels(const guint8 *name) {
    static const char kept[][5] = {"IHDR", "PLTE", "IDAT", "IEND", "tRNS",
                                   "gAMA", "cHRM", "sRGB", "iCCP"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (memcmp(name, kept[i], 4) == 0)
            return true;
    return false;
}

GByteArray *png_scrub(GBytes *file) {
    enum { SIGNATURE = 8, FRAMING = 12 };
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    g_autoptr(GByteArray) clean =
        g_byte_array_append(g_byte_array_new(), data, MIN(size, SIGNATURE));
    for (size_t at = SIGNATURE; at + FRAMING <= size;) {
        const size_t length = big_endian(data + at, 4) + FRAMING;
        if (length > size - at)
            break;
        if (png_chunk_affects_pixels(data + at + 4))
            g_byte_array_append(clean, data + at, (guint)length);
        if (memcmp(data + at + 4, "IEND", 4) == 0)
            return g_steal_pointer(&clean);
        at += length;
    }
    return NULL;
}

enum { MARKER = 0xff, START_OF_SCAN = 0xda, END_OF_IMAGE = 0xd9, APP0 = 0xe0, APP14 = 0xee };

static bool jpeg_segment_affects_pixels(const guint8 *segment, size_t length) {
    const guint8 kind = segment[1];
    const bool is_plain_jfif = kind == APP0 && length == 18; /* a longer one has a thumbnail */
    const bool is_profile = length > 16 && memcmp(segment + 4, "ICC_PROFILE", 12) == 0;
    return kind < APP0 || kind == APP14 || is_plain_jfif || is_profile;
}

/* Within a scan, 0xff is followed by 0 or by a restart marker. */
static size_t next_segment(const guint8 *data, size_t size, size_t at) {
    while (at + 1 < size && (data[at] != MARKER || data[at + 1] == 0 || data[at + 1] == MARKER ||
                             (data[at + 1] & 0xf8) == 0xd0))
        at++;
    return at;
}

GByteArray *jpeg_scrub(GBytes *file) {
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    g_autoptr(GByteArray) clean = g_byte_array_append(g_byte_array_new(), data, 2);
    for (size_t at = 2; (at = next_segment(data, size, at)) + 2 <= size;) {
        if (data[at + 1] == END_OF_IMAGE)
            return g_byte_array_append(g_steal_pointer(&clean), data + at, 2);
        size_t length = at + 4 <= size ? 2 + big_endian(data + at + 2, 2) : size;
        if (length > size - at)
            break;
        if (data[at + 1] == START_OF_SCAN)
            length = next_segment(data, size, at + length) - at;
        if (jpeg_segment_affects_pixels(data + at, length))
            g_byte_array_append(clean, data + at, (guint)length);
        at += length;
    }
    return NULL;
}

void jpeg_add_orientation(GByteArray *jpeg, guint8 orientation) {
    /* clang-format off */
    const guint8 start[] = {
        0xff, 0xd8,                                         /* start of image */
        0xff, 0xe1, 0, 34, 'E', 'x', 'i', 'f', 0, 0,        /* APP1 */
        'M', 'M', 0, 42, 0, 0, 0, 8,                        /* TIFF header */
        0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, /* one tag, of one short */
        0, 0, 0, 0, 0, 0,                                   /* its padding; no more directories */
    };
    /* clang-format on */
    g_byte_array_remove_range(jpeg, 0, 2);
    g_byte_array_prepend(jpeg, start, sizeof start);
}
