#include "paint/image/png_parts.h"

#include "base/bytes.h"

#include <libdeflate.h>
#include <string.h>

enum { COLOR_RGB = 2, COLOR_RGBA = 6 };

uint32_t pixel_unpremultiplied(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0xff || alpha == 0)
        return pixel;
    uint32_t straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        straight |= MIN(((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha, 255) << shift;
    return straight;
}

void png_subtract(guint8 *out, const uint32_t *pixels, const uint32_t *base, size_t count,
                  size_t channels) {
    for (size_t x = 0; x < count; x++, out += channels) {
        if (pixels[x] == base[x]) /* as most of a drawing is */
            continue;
        const uint32_t pixel = pixel_unpremultiplied(pixels[x]),
                       other = pixel_unpremultiplied(base[x]);
        out[0] = (guint8)((pixel >> 16) - (other >> 16));
        out[1] = (guint8)((pixel >> 8) - (other >> 8));
        out[2] = (guint8)(pixel - other);
        if (channels == 4)
            out[3] = (guint8)((pixel >> 24) - (other >> 24));
    }
}

static void append_number(GByteArray *png, uint32_t number) {
    const uint32_t big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(png, (const guint8 *)&big_endian, 4);
}

void png_append_chunk(GByteArray *png, const char *name, const guint8 *data, size_t size) {
    append_number(png, (uint32_t)size);
    g_byte_array_append(png, (const guint8 *)name, 4);
    g_byte_array_append(png, data, (guint)size);
    append_number(png, libdeflate_crc32(0, png->data + png->len - size - 4, size + 4));
}

GByteArray *png_begin(PngShape shape) {
    g_autoptr(GByteArray) header = g_byte_array_new();
    append_number(header, (uint32_t)shape.width);
    append_number(header, (uint32_t)shape.height);
    const guint8 kind[] = {8, shape.has_alpha ? COLOR_RGBA : COLOR_RGB, 0, 0, 0};
    g_byte_array_append(header, kind, sizeof kind);
    GByteArray *png =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)"\x89PNG\r\n\x1a\n", 8);
    png_append_chunk(png, "IHDR", header->data, header->len);
    return png;
}

void png_append_data(GByteArray *png, const guint8 *data, size_t size) {
    png_append_chunk(png, "IDAT", data, size);
}

GBytes *png_end(GByteArray *png) {
    png_append_chunk(png, "IEND", NULL, 0);
    return g_byte_array_free_to_bytes(png);
}

bool bytes_are_png(GBytes *file) {
    return bytes_start_with(file, "\x89PNG");
}

bool png_next_chunk(GBytes *png, const char *name, PngChunk *chunk) {
    enum { SIGNATURE = 8, HEAD = 8, CHECKSUM = 4 };
    gsize size = 0;
    const char *data = g_bytes_get_data(png, &size);
    size_t at = chunk->data ? (size_t)(chunk->data - data) + chunk->size + CHECKSUM : SIGNATURE;
    for (; at + HEAD <= size; at += HEAD + chunk->size + CHECKSUM) {
        guint32 big_endian = 0;
        memcpy(&big_endian, data + at, sizeof big_endian);
        *chunk = (PngChunk){data + at + HEAD, MIN(GUINT32_FROM_BE(big_endian), size - at - HEAD)};
        if (memcmp(data + at + 4, name, 4) == 0)
            return true;
    }
    return false;
}
