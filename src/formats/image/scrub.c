#include "formats/image/scrub.h"

#include <libdeflate.h>
#include <stdbool.h>
#include <string.h>

static size_t big_endian(const guint8 *bytes, size_t count) {
    size_t value = 0;
    while (count-- > 0)
        value = value << 8 | *bytes++;
    return value;
}

static size_t little_endian(const guint8 *bytes, size_t count) {
    size_t value = 0;
    while (count-- > 0)
        value = value << 8 | bytes[count];
    return value;
}

static bool is_one_of(const guint8 *name, const char (*names)[5], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (memcmp(name, names[i], 4) == 0)
            return true;
    return false;
}

/* EXIF. */

static const char EXIF_PREFIX[6] = "Exif\0";

static guint8 exif_orientation(const guint8 *exif, size_t size) {
    enum { HEADER = 8, ENTRY = 12, ORIENTATION_TAG = 0x112, TYPE_LONG = 4 };
    if (size >= sizeof EXIF_PREFIX && memcmp(exif, EXIF_PREFIX, sizeof EXIF_PREFIX) == 0) {
        exif += sizeof EXIF_PREFIX;
        size -= sizeof EXIF_PREFIX;
    }
    if (size < HEADER || (memcmp(exif, "MM", 2) != 0 && memcmp(exif, "II", 2) != 0))
        return 0;
    size_t (*const number)(const guint8 *, size_t) = *exif == 'M' ? big_endian : little_endian;
    const size_t directory = number(exif + 4, 4);
    size_t count = directory <= size - 2 ? number(exif + directory, 2) : 0;
    for (size_t at = directory + 2; count-- > 0 && at + ENTRY <= size; at += ENTRY)
        if (number(exif + at, 2) == ORIENTATION_TAG) {
            const size_t value =
                number(exif + at + 8, number(exif + at + 2, 2) == TYPE_LONG ? 4 : 2);
            return value >= 2 && value <= 8 ? (guint8)value : 0;
        }
    return 0;
}

enum { EXIF_SIZE = 26 };

/* With the orientation as its one tag. */
static void append_exif(GByteArray *file, guint8 orientation) {
    /* clang-format off */
    const guint8 exif[EXIF_SIZE] = {
        'M', 'M', 0, 42, 0, 0, 0, 8,                        /* TIFF header */
        0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, /* one tag, of one short */
        0, 0, 0, 0, 0, 0,                                   /* its padding; no more directories */
    };
    /* clang-format on */
    g_byte_array_append(file, exif, sizeof exif);
}

/* PNG. */

static void append_png_exif(GByteArray *png, guint8 orientation) {
    g_byte_array_append(png, (const guint8[]){0, 0, 0, EXIF_SIZE, 'e', 'X', 'I', 'f'}, 8);
    append_exif(png, orientation);
    const guint32 sum =
        GUINT32_TO_BE(libdeflate_crc32(0, png->data + png->len - EXIF_SIZE - 4, EXIF_SIZE + 4));
    g_byte_array_append(png, (const guint8 *)&sum, sizeof sum);
}

static bool png_chunk_affects_pixels(const guint8 *name) {
    static const char kept[][5] = {"IHDR", "PLTE", "IDAT", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP"};
    return is_one_of(name, kept, G_N_ELEMENTS(kept));
}

static Scrubbed png_scrub(GBytes *file) {
    enum { SIGNATURE = 8, FRAMING = 12 };
    static const guint8 end[FRAMING] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    g_autoptr(GByteArray) clean =
        g_byte_array_append(g_byte_array_new(), data, MIN(size, SIGNATURE));
    Scrubbed scrubbed = {0};
    bool has_pixels = false;
    size_t at = SIGNATURE;
    for (size_t length; at + FRAMING <= size && memcmp(data + at + 4, "IEND", 4) != 0;
         at += length) {
        const guint8 *name = data + at + 4, *body = name + 4;
        length = big_endian(data + at, 4) + FRAMING;
        if (length > size - at)
            return (Scrubbed){0};
        if (png_chunk_affects_pixels(name))
            g_byte_array_append(clean, data + at, (guint)length);
        if (!scrubbed.orientation && memcmp(name, "eXIf", 4) == 0) {
            scrubbed.orientation = exif_orientation(body, length - FRAMING);
            if (scrubbed.orientation)
                append_png_exif(clean, scrubbed.orientation);
        }
        scrubbed.losses.of[LOST_FRAME] += has_pixels && memcmp(name, "fcTL", 4) == 0;
        has_pixels |= memcmp(name, "IDAT", 4) == 0;
    }
    if (has_pixels)
        scrubbed.file = g_byte_array_append(g_steal_pointer(&clean), end, sizeof end);
    return scrubbed;
}

/* JPEG. */

enum {
    MARKER = 0xff,
    BASELINE_FRAME = 0xc0,
    PROGRESSIVE_FRAME = 0xc2,
    START_OF_SCAN = 0xda,
    END_OF_IMAGE = 0xd9,
    APP0 = 0xe0,
    APP1 = 0xe1,
    APP14 = 0xee
};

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
    return at + 1 < size ? at : size;
}

/* Of the coefficients of a block in each component, how many the frame calls for and how many the
 * scans have completed. libjpeg notices a scan that is cut short, but not one that is missing. */
typedef struct {
    int wanted, completed;
} Coefficients;

static void count_coefficients(Coefficients *count, const guint8 *segment, size_t length) {
    enum { PER_BLOCK = 64, SHORTEST = 10 };
    if (length < SHORTEST)
        return;
    const guint8 *last = segment + length - 1;
    if (segment[1] >= BASELINE_FRAME && segment[1] <= PROGRESSIVE_FRAME)
        count->wanted = PER_BLOCK * segment[9];
    else if (segment[1] == START_OF_SCAN && (*last & 0x0f) == 0 && count->completed < count->wanted)
        count->completed += segment[4] * MAX(last[-1] - last[-2] + 1, 0);
}

static Scrubbed jpeg_scrub(GBytes *file) {
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    g_autoptr(GByteArray) clean = g_byte_array_append(g_byte_array_new(), data, 2);
    guint8 orientation = 0;
    Coefficients count = {0};
    size_t at = 2;
    while ((at = next_segment(data, size, at)) < size && data[at + 1] != END_OF_IMAGE) {
        size_t length = at + 4 <= size ? 2 + big_endian(data + at + 2, 2) : size;
        if (length > size - at)
            return (Scrubbed){0};
        count_coefficients(&count, data + at, length);
        if (data[at + 1] == START_OF_SCAN)
            length = next_segment(data, size, at + length) - at;
        if (!orientation && data[at + 1] == APP1 && length > 4)
            orientation = exif_orientation(data + at + 4, length - 4);
        if (jpeg_segment_affects_pixels(data + at, length))
            g_byte_array_append(clean, data + at, (guint)length);
        at += length;
    }
    if (at == size && (count.wanted == 0 || count.completed < count.wanted))
        return (Scrubbed){0};
    if (orientation)
        jpeg_add_orientation(clean, orientation);
    g_byte_array_append(clean, (const guint8[]){MARKER, END_OF_IMAGE}, 2);
    return (Scrubbed){g_steal_pointer(&clean), .orientation = orientation};
}

void jpeg_add_orientation(GByteArray *jpeg, guint8 orientation) {
    g_autoptr(GByteArray) start = g_byte_array_new();
    g_byte_array_append(start, jpeg->data, 2);
    g_byte_array_append(start,
                        (const guint8[]){MARKER, APP1, 0, 2 + sizeof EXIF_PREFIX + EXIF_SIZE}, 4);
    g_byte_array_append(start, (const guint8 *)EXIF_PREFIX, sizeof EXIF_PREFIX);
    append_exif(start, orientation);
    g_byte_array_remove_range(jpeg, 0, 2);
    g_byte_array_prepend(jpeg, start->data, start->len);
}

/* WebP. */

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, FRAME_HEADER = 16 };

static void set_riff_size(GByteArray *webp, size_t chunk) {
    const guint32 size = GUINT32_TO_LE((guint32)(webp->len - chunk - CHUNK_HEADER));
    memcpy(webp->data + chunk + 4, &size, sizeof size);
}

static bool webp_chunk_affects_pixels(const guint8 *name) {
    static const char kept[][5] = {"VP8X", "VP8 ", "VP8L", "ALPH", "ICCP", "ANIM"};
    return is_one_of(name, kept, G_N_ELEMENTS(kept));
}

/* `found` is NULL within a frame. Returns whether the chunks were whole. */
static bool copy_webp_chunks(GByteArray *clean, const guint8 *data, size_t size, Scrubbed *found) {
    bool wants_frame = found != NULL;
    for (size_t at = 0; at + CHUNK_HEADER <= size;) {
        const guint8 *chunk = data + at, *body = chunk + CHUNK_HEADER;
        const size_t length = little_endian(chunk + 4, 4), start = clean->len;
        if (length > size - at - CHUNK_HEADER)
            return false;
        if (webp_chunk_affects_pixels(chunk)) {
            g_byte_array_append(clean, chunk, (guint)(CHUNK_HEADER + length));
            g_byte_array_append(clean, (const guint8[]){0}, length % 2);
        } else if (found && memcmp(chunk, "EXIF", 4) == 0) {
            found->orientation = exif_orientation(body, length);
        } else if (wants_frame && memcmp(chunk, "ANMF", 4) == 0 && length >= FRAME_HEADER) {
            wants_frame = false;
            g_byte_array_append(clean, chunk, CHUNK_HEADER + FRAME_HEADER);
            if (!copy_webp_chunks(clean, body + FRAME_HEADER, length - FRAME_HEADER, NULL))
                return false;
            set_riff_size(clean, start);
        } else if (found && memcmp(chunk, "ANMF", 4) == 0) {
            found->losses.of[LOST_FRAME]++;
        }
        at += CHUNK_HEADER + length + length % 2;
    }
    return true;
}

static Scrubbed webp_scrub(GBytes *file) {
    enum { FLAGS = RIFF_HEADER + CHUNK_HEADER, HAS_XMP = 0x04, HAS_EXIF = 0x08 };
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    const size_t end = size < RIFF_HEADER ? 0 : CHUNK_HEADER + little_endian(data + 4, 4);
    if (end < RIFF_HEADER || end > size)
        return (Scrubbed){0};
    g_autoptr(GByteArray) clean = g_byte_array_append(g_byte_array_new(), data, RIFF_HEADER);
    Scrubbed found = {0};
    if (!copy_webp_chunks(clean, data + RIFF_HEADER, end - RIFF_HEADER, &found))
        return (Scrubbed){0};
    const guint8 orientation = found.orientation;
    if (clean->len > FLAGS && memcmp(clean->data + RIFF_HEADER, "VP8X", 4) == 0)
        clean->data[FLAGS] =
            (clean->data[FLAGS] & ~(HAS_XMP | HAS_EXIF)) | (orientation ? HAS_EXIF : 0);
    if (orientation)
        append_exif(g_byte_array_append(clean,
                                        (const guint8[]){'E', 'X', 'I', 'F', EXIF_SIZE, 0, 0, 0},
                                        CHUNK_HEADER),
                    orientation);
    set_riff_size(clean, 0);
    return (Scrubbed){g_steal_pointer(&clean), orientation, found.losses};
}

/* GIF. */

static size_t gif_palette_size(guint8 flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

static Scrubbed gif_scrub(GBytes *file) {
    enum { HEADER = 13, DESCRIPTOR = 10, FRAME = ',', EXTENSION = '!', END = ';', CONTROL = 0xf9 };
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    size_t at = size < HEADER ? size : HEADER + gif_palette_size(data[10]);
    g_autoptr(GByteArray) clean =
        g_byte_array_append(g_byte_array_new(), data, (guint)MIN(at, size));
    Losses losses = {0};
    bool has_frame = false;
    while (at < size && data[at] != END) {
        const guint8 *block = data + at;
        if (*block == FRAME && at + DESCRIPTOR < size)
            at += DESCRIPTOR + gif_palette_size(block[DESCRIPTOR - 1]) + 1;
        else if (*block == EXTENSION)
            at += 2;
        else
            return (Scrubbed){0};
        while (at < size && data[at] > 0)
            at += 1 + (size_t)data[at];
        if (++at <= size && !has_frame && (*block == FRAME || block[1] == CONTROL))
            g_byte_array_append(clean, block, (guint)(data + at - block));
        losses.of[LOST_FRAME] += has_frame && *block == FRAME;
        has_frame |= *block == FRAME;
    }
    if (at > size || (at == size && !has_frame))
        return (Scrubbed){0};
    g_byte_array_append(clean, &(guint8){END}, 1);
    return (Scrubbed){g_steal_pointer(&clean), .losses = losses};
}

/* Any of them. */

static const struct {
    const char *mime_type, *signature; /* in which ? is any byte */
    Scrubbed (*scrub)(GBytes *file);
} rasters[RASTER_NONE] = {
    [RASTER_PNG] = {"image/png", "\x89PNG", png_scrub},
    [RASTER_JPEG] = {"image/jpeg", "\xff\xd8\xff", jpeg_scrub},
    [RASTER_WEBP] = {"image/webp", "RIFF????WEBP", webp_scrub},
    [RASTER_GIF] = {"image/gif", "GIF8?a", gif_scrub},
};

static bool has_signature(GBytes *file, const char *signature) {
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    for (size_t i = 0; signature[i]; i++)
        if (i == size || (signature[i] != '?' && signature[i] != data[i]))
            return false;
    return true;
}

RasterKind raster_kind(GBytes *file) {
    RasterKind kind = 0;
    while (kind < RASTER_NONE && !has_signature(file, rasters[kind].signature))
        kind++;
    return kind;
}

const char *raster_mime_type(RasterKind kind) {
    return rasters[kind].mime_type;
}

Scrubbed raster_scrub(RasterKind kind, GBytes *file) {
    return rasters[kind].scrub(file);
}
