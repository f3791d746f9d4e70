#include "formats/image/file.h"

#include "base/file.h"
#include "base/headroom.h"
#include "base/progress.h"
#include "formats/image/codecs.h"
#include "formats/image/header.h"
#include "formats/image/svg.h"
#include "formats/other_format.h"
#include "paint/image/loading.h"

#include <stdatomic.h>
#include <string.h>

enum { KEY_LENGTH = 16 };

bool image_is_recognized(GBytes *file) {
    return raster_kind(file) != RASTER_NONE || svg_is_recognized(file);
}

bool image_size_is_allowed(double width, double height) {
    return width <= IMAGE_SIDE_LIMIT && height <= IMAGE_SIDE_LIMIT &&
           width * height <= IMAGE_MEGAPIXEL_LIMIT * 1e6;
}

static void *key_of_content(void *bytes) {
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strndup(digest, KEY_LENGTH);
}

static bool (*const decoders[RASTER_NONE])(GBytes *file, Decoded *decoded, GError **error) = {
    [RASTER_PNG] = png_decode,
    [RASTER_JPEG] = jpeg_decode,
    [RASTER_WEBP] = webp_decode,
    [RASTER_GIF] = gif_decode,
};

static bool check_room_to_turn(Pixels pixels, GError **error) {
    return has_headroom((size_t)pixels.width * (size_t)pixels.height * sizeof *pixels.argb) ||
           format_fail(error, NO_HEADROOM);
}

static Pixels decode_scrubbed(RasterKind kind, GBytes *file, guint8 orientation, GError **error) {
    Decoded decoded = {0};
    const bool is_decoded = decoders[kind](file, &decoded, error) &&
                            (!orientation || check_room_to_turn(decoded.pixels, error));
    const Pixels pixels = is_decoded ? decoded_take_pixels(&decoded, orientation) : (Pixels){0};
    g_free(decoded.pixels.argb);
    g_bytes_unref(decoded.profile);
    return pixels;
}

guint8 image_file_orientation(GBytes *file) {
    const Scrubbed scrubbed = raster_scrub(raster_kind(file), file);
    if (scrubbed.file)
        g_byte_array_unref(scrubbed.file);
    return scrubbed.orientation;
}

static Pixels decode_source(GBytes *file, GError **error) {
    return decode_scrubbed(raster_kind(file), file, image_file_orientation(file), error);
}

typedef struct {
    const char *key; /* NULL for one from the content */
    bool is_lazy;
    Losses losses;
} Reading;

static Pixels size_when_upright(RasterHeader header, guint8 orientation) {
    enum { FIRST_SIDEWAYS = 5 };
    const int width = (int)header.width, height = (int)header.height;
    return orientation < FIRST_SIDEWAYS ? (Pixels){NULL, width, height}
                                        : (Pixels){NULL, height, width};
}

static bool is_promising(RasterHeader header) {
    return header.width > 0 && header.height > 0 &&
           image_size_is_allowed((double)header.width, (double)header.height);
}

/* Decodes what will be saved, so that it looks the same when it is opened again. */
static Image *raster_read(RasterKind kind, GBytes *file, Reading *reading, GError **error) {
    const Scrubbed scrubbed = raster_scrub(kind, file);
    if (!scrubbed.file) {
        format_fail(error, "the image is cut short");
        return NULL;
    }
    losses_add(&reading->losses, scrubbed.losses);
    g_autoptr(GBytes) clean = g_byte_array_free_to_bytes(scrubbed.file);
    /* A photo takes a quarter as long to hash as to decode. */
    GThread *hasher = reading->key ? NULL : g_thread_try_new("hash", key_of_content, clean, NULL);
    const RasterHeader header = raster_header(kind, clean);
    const Pixels pixels = reading->is_lazy && is_promising(header)
                              ? size_when_upright(header, scrubbed.orientation)
                              : decode_scrubbed(kind, clean, scrubbed.orientation, error);
    g_autofree char *key = reading->key ? g_strdup(reading->key)
                           : hasher     ? g_thread_join(hasher)
                                        : key_of_content(clean);
    if (pixels.width == 0)
        return NULL;
    const ImageSource source = {g_steal_pointer(&key), raster_mime_type(kind), g_bytes_ref(clean)};
    return image_from_file(pixels, source, decode_source, header.is_lossy && !header.has_alpha);
}

static Image *svg_read(GBytes *file, Reading *reading, GError **error) {
    const int seconds = reading->key ? SAVED_SVG_SECONDS : SVG_SECONDS;
    Draft draft = {0};
    g_autoptr(GBytes) clean = svg_import(file, seconds, &draft, &reading->losses, error);
    if (!clean)
        return NULL;
    const ImageSource source = {reading->key ? g_strdup(reading->key) : key_of_content(clean),
                                "image/svg+xml", g_bytes_ref(clean)};
    return image_from_draft(draft, source, svg_artwork_new(clean, seconds));
}

static Image *read_file(GBytes *file, Reading *reading, GError **error) {
    if (!progress_goes_on(progress_here)) {
        format_fail(error, READING_STOPPED);
        return NULL;
    }
    const RasterKind kind = raster_kind(file);
    if (kind != RASTER_NONE)
        return raster_read(kind, file, reading, error);
    if (svg_is_recognized(file))
        return svg_read(file, reading, error);
    fail_as_other_format(file, error);
    return NULL;
}

static Image *read_uri(const char *data_uri, Reading *reading, GError **error) {
    const char *marker = strstr(data_uri, ";base64,");
    if (g_ascii_strncasecmp(data_uri, "data:", strlen("data:")) != 0 || !marker) {
        format_fail(error, "it is not a base64 data: URI, and nothing outside the file is read");
        return NULL;
    }
    gsize size = 0;
    guchar *data = g_base64_decode(marker + strlen(";base64,"), &size);
    g_autoptr(GBytes) file = g_bytes_new_take(data, size);
    return read_file(file, reading, error);
}

Image *image_decode(GBytes *file, const char *key, GError **error) {
    return read_file(file, &(Reading){.key = key}, error);
}

Image *image_decode_uri(const char *data_uri, const char *key, GError **error) {
    return read_uri(data_uri, &(Reading){.key = key}, error);
}

Image *image_import(GBytes *file, Losses *losses, GError **error) {
    Reading reading = {0};
    Image *image = read_file(file, &reading, error);
    losses_add(losses, reading.losses);
    return image;
}

Image *image_skim(GBytes *file, const char *key, GError **error) {
    return read_file(file, &(Reading){key, .is_lazy = true}, error);
}

Image *image_skim_uri(const char *data_uri, const char *key, GError **error) {
    return read_uri(data_uri, &(Reading){key, .is_lazy = true}, error);
}

typedef struct {
    ImageOrder *orders;
    Reading *readings; /* beside them */
    size_t count;
    Progress *progress;
    atomic_size_t next;
} Backlog;

static void *fill_orders(void *data) {
    Backlog *backlog = data;
    progress_here = backlog->progress;
    for (size_t i; (i = backlog->next++) < backlog->count;)
        backlog->orders[i].image =
            read_uri(backlog->orders[i].data_uri, &backlog->readings[i], NULL);
    return NULL;
}

/* Not on the workers, which may be painting the window meanwhile. This thread takes part, so the
 * work is done even if no other can be started. */
Losses image_decode_uris(ImageOrder *orders, size_t count) {
    g_autofree Reading *readings = g_new0(Reading, count);
    Backlog backlog = {orders, readings, count, progress_here, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < MIN(count, g_get_num_processors()); i++) {
        GThread *thread = g_thread_try_new("decode", fill_orders, &backlog, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    fill_orders(&backlog);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    Losses losses = {0};
    for (size_t i = 0; i < count; i++)
        losses_add(&losses, readings[i].losses);
    return losses;
}

char *image_source_uri(const ImageSource *source) {
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(source->bytes, NULL), g_bytes_get_size(source->bytes));
    return g_strconcat("data:", source->mime_type, ";base64,", encoded, NULL);
}

static void release_image(void *image) {
    if (image)
        image_unref(image);
}

GHashTable *image_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_image);
}
