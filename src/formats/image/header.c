#include "formats/image/header.h"

#include <libdeflate.h>
#include <string.h>
#include <webp/decode.h>

static size_t big_16(const guint8 *bytes) {
    return (size_t)bytes[0] << 8 | bytes[1];
}

static size_t big_32(const guint8 *bytes) {
    return big_16(bytes) << 16 | big_16(bytes + 2);
}

static size_t little_16(const guint8 *bytes) {
    return (size_t)bytes[1] << 8 | bytes[0];
}

/* The checksums find most damage, in a small part of the time that decoding takes. */
static RasterHeader png_header(const guint8 *data, size_t size) {
    enum { SIGNATURE = 8, FRAMING = 12, HEADER = 13 };
    if (size < SIGNATURE + FRAMING + HEADER || memcmp(data + SIGNATURE + 4, "IHDR", 4) != 0)
        return (RasterHeader){0};
    for (size_t at = SIGNATURE, length; at + FRAMING <= size; at += FRAMING + length) {
        length = big_32(data + at);
        if (length > size - at - FRAMING ||
            libdeflate_crc32(0, data + at + 4, 4 + length) != big_32(data + at + 8 + length))
            return (RasterHeader){0};
    }
    return (RasterHeader){big_32(data + SIGNATURE + 8), big_32(data + SIGNATURE + 12),
                          .is_lossy = false};
}

static RasterHeader jpeg_header(const guint8 *data, size_t size) {
    enum { BASELINE = 0xc0, PROGRESSIVE = 0xc2, FRAME = 9, DEPTH = 8 };
    for (size_t at = 2; at + FRAME <= size && data[at] == 0xff; at += 2 + big_16(data + at + 2))
        if (data[at + 1] >= BASELINE && data[at + 1] <= PROGRESSIVE && data[at + 4] == DEPTH)
            return (RasterHeader){big_16(data + at + 7), big_16(data + at + 5), .is_lossy = true};
    return (RasterHeader){0};
}

static RasterHeader webp_header(const guint8 *data, size_t size) {
    enum { LOSSY = 1 };
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data, size, &features) != VP8_STATUS_OK)
        return (RasterHeader){0};
    return (RasterHeader){(size_t)features.width, (size_t)features.height, features.format == LOSSY,
                          features.has_alpha};
}

/* The first frame may reach past the screen. */
static RasterHeader gif_header(const guint8 *data, size_t size) {
    enum { HEADER = 13, CONTROL = 8, DESCRIPTOR = 10 };
    if (size < HEADER)
        return (RasterHeader){0};
    size_t at = HEADER + (data[10] & 0x80 ? (size_t)6 << (data[10] & 7) : 0);
    if (at < size && data[at] == '!')
        at += CONTROL;
    if (at + DESCRIPTOR > size || data[at] != ',')
        return (RasterHeader){0};
    const guint8 *frame = data + at + 1;
    return (RasterHeader){MAX(little_16(data + 6), little_16(frame) + little_16(frame + 4)),
                          MAX(little_16(data + 8), little_16(frame + 2) + little_16(frame + 6)),
                          .is_lossy = false};
}

RasterHeader raster_header(RasterKind kind, GBytes *file) {
    static RasterHeader (*const readers[RASTER_NONE])(const guint8 *data, size_t size) = {
        [RASTER_PNG] = png_header,
        [RASTER_JPEG] = jpeg_header,
        [RASTER_WEBP] = webp_header,
        [RASTER_GIF] = gif_header,
    };
    return readers[kind](g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}
