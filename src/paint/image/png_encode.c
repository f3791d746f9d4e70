/* Pixels that are all at hand go through libdeflate, which is several times faster than zlib on
 * photos and screenshots. Saved drawings and vector exports hold these bytes. */
#include "paint/image/encode.h"
#include "paint/image/png_parts.h"

#include <libdeflate.h>

enum { COMPRESSION_LEVEL = 1 };

static guint8 *filtered(Pixels pixels, PngShape shape) {
    const size_t width = (size_t)pixels.width;
    guint8 *rows = g_malloc0_n((size_t)pixels.height, png_row_size(shape));
    g_autofree uint32_t *nothing = g_new0(uint32_t, width);
    for (size_t y = 0; y < (size_t)pixels.height; y++) {
        const uint32_t *row = pixels.argb + y * width;
        guint8 *out = rows + y * png_row_size(shape);
        *out = PNG_FROM_ABOVE;
        png_subtract(out + 1, row, y > 0 ? row - width : nothing, width, png_channels(shape));
    }
    return rows;
}

GBytes *png_encode(Pixels pixels) {
    const PngShape shape = {pixels.width, pixels.height, !pixels_are_opaque(pixels)};
    const size_t size = (size_t)pixels.height * png_row_size(shape);
    g_autofree guint8 *rows = filtered(pixels, shape);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    if (!compressor)
        g_error("there is no memory to compress the picture");
    const size_t room = libdeflate_zlib_compress_bound(compressor, size);
    g_autofree guint8 *packed = g_malloc(room);
    GByteArray *png = png_begin(shape);
    png_append_data(png, packed, libdeflate_zlib_compress(compressor, rows, size, packed, room));
    libdeflate_free_compressor(compressor);
    return png_end(png);
}
