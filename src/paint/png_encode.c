/* Writes PNG through libdeflate, which compresses several times faster than libpng's zlib. */
#include "paint/image_encode.h"

#include <libdeflate.h>
#include <string.h>

enum { COMPRESSION_LEVEL = 1, FILTER_UP = 2, COLOR_RGB = 2, COLOR_RGBA = 6 };

static uint32_t unpremultiplied(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0xff || alpha == 0)
        return pixel;
    uint32_t straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        straight |= MIN(((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha, 255) << shift;
    return straight;
}

static size_t filtered_size(Pixels pixels, size_t channels) {
    return (size_t)pixels.height * (1 + (size_t)pixels.width * channels);
}

/* Writes each row as its difference from the one above. `out` is all zero, or for three channels
 * may be the pixels themselves. */
static void filter_rows(Pixels pixels, size_t channels, guint8 *out) {
    const size_t width = (size_t)pixels.width;
    const bool is_in_place = out == (guint8 *)pixels.argb;
    g_autofree uint32_t *copies = g_new0(uint32_t, 2 * width);
    for (size_t y = 0; y < (size_t)pixels.height; y++) {
        const uint32_t *row =
            memcpy(copies + y % 2 * width, pixels.argb + y * width, width * sizeof *row);
        const uint32_t *row_above = copies + (y + 1) % 2 * width;
        *out++ = FILTER_UP;
        if (is_in_place)
            memset(out, 0, width * channels);
        for (size_t x = 0; x < width; x++, out += channels) {
            if (row[x] == row_above[x]) /* as most of a drawing is */
                continue;
            const uint32_t pixel = unpremultiplied(row[x]), above = unpremultiplied(row_above[x]);
            out[0] = (guint8)((pixel >> 16) - (above >> 16));
            out[1] = (guint8)((pixel >> 8) - (above >> 8));
            out[2] = (guint8)(pixel - above);
            if (channels == 4)
                out[3] = (guint8)((pixel >> 24) - (above >> 24));
        }
    }
}

static void append_number(GByteArray *png, uint32_t number) {
    const uint32_t big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(png, (const guint8 *)&big_endian, 4);
}

static void append_chunk(GByteArray *png, const char *name, const guint8 *data, size_t size) {
    append_number(png, (uint32_t)size);
    g_byte_array_append(png, (const guint8 *)name, 4);
    g_byte_array_append(png, data, (guint)size);
    append_number(png, libdeflate_crc32(0, png->data + png->len - size - 4, size + 4));
}

static GBytes *encode(Pixels pixels, bool may_overwrite) {
    const bool has_alpha = !pixels_are_opaque(pixels);
    const size_t channels = has_alpha ? 4 : 3;
    size_t size = filtered_size(pixels, channels);
    g_autofree guint8 *spare = may_overwrite && !has_alpha ? NULL : g_malloc0(size);
    guint8 *rows = spare ? spare : (guint8 *)pixels.argb;
    filter_rows(pixels, channels, rows);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t room = libdeflate_zlib_compress_bound(compressor, size);
    g_autofree guint8 *packed = g_malloc(room);
    size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);

    g_autoptr(GByteArray) header = g_byte_array_new();
    append_number(header, (uint32_t)pixels.width);
    append_number(header, (uint32_t)pixels.height);
    g_byte_array_append(header, (const guint8[]){8, has_alpha ? COLOR_RGBA : COLOR_RGB, 0, 0, 0},
                        5);
    GByteArray *png =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)"\x89PNG\r\n\x1a\n", 8);
    append_chunk(png, "IHDR", header->data, header->len);
    append_chunk(png, "IDAT", packed, size);
    append_chunk(png, "IEND", NULL, 0);
    return g_byte_array_free_to_bytes(png);
}

GBytes *png_encode(Pixels pixels) {
    return encode(pixels, false);
}

GBytes *png_encode_overwriting(Pixels pixels) {
    return encode(pixels, true);
}
