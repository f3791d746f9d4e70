#include "formats/image_file.h"

#include "formats/file.h"
#include "formats/headroom.h"
#include "formats/image_codecs.h"
#include "formats/image_scrub.h"
#include "formats/image_svg.h"
#include "scene/progress.h"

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

/* Decodes what will be saved, so that it looks the same when it is opened again. */
static Image *raster_decode(RasterKind kind, GBytes *file, const char *key, GError **error) {
    const Scrubbed scrubbed = raster_scrub(kind, file);
    if (!scrubbed.file) {
        format_fail(error, "the image is cut short");
        return NULL;
    }
    g_autoptr(GBytes) clean = g_byte_array_free_to_bytes(scrubbed.file);
    /* A photo takes a quarter as long to hash as to decode. */
    GThread *hasher = key ? NULL : g_thread_try_new("hash", key_of_content, clean, NULL);
    Decoded decoded = {0};
    const bool is_decoded = decoders[kind](clean, &decoded, error) &&
                            (!scrubbed.orientation || check_room_to_turn(decoded.pixels, error));
    g_autofree char *own_key = key      ? g_strdup(key)
                               : hasher ? g_thread_join(hasher)
                                        : key_of_content(clean);
    Image *image = NULL;
    if (is_decoded)
        image = image_new(
            decoded_take_pixels(&decoded, scrubbed.orientation),
            (ImageSource){g_steal_pointer(&own_key), raster_mime_type(kind), g_bytes_ref(clean)});
    g_free(decoded.pixels.argb);
    g_bytes_unref(decoded.profile);
    return image;
}

static Image *svg_decode(GBytes *file, const char *key, GError **error) {
    const int seconds = key ? SAVED_SVG_SECONDS : SVG_SECONDS;
    Draft draft = {0};
    g_autoptr(GBytes) clean = svg_open(file, seconds, &draft, error);
    if (!clean)
        return NULL;
    const ImageSource source = {key ? g_strdup(key) : key_of_content(clean), "image/svg+xml",
                                g_bytes_ref(clean)};
    return image_from_draft(draft, source, svg_artwork_new(clean, seconds));
}

Image *image_decode(GBytes *file, const char *key, GError **error) {
    if (!progress_goes_on(progress_here)) {
        format_fail(error, READING_STOPPED);
        return NULL;
    }
    const RasterKind kind = raster_kind(file);
    if (kind != RASTER_NONE)
        return raster_decode(kind, file, key, error);
    if (svg_is_recognized(file))
        return svg_decode(file, key, error);
    format_fail(error, "the image is not a " IMAGE_FORMAT_NAMES);
    return NULL;
}

Image *image_decode_uri(const char *data_uri, const char *key, GError **error) {
    const char *marker = strstr(data_uri, ";base64,");
    if (g_ascii_strncasecmp(data_uri, "data:", strlen("data:")) != 0 || !marker) {
        format_fail(error, "it is not a base64 data: URI, and nothing outside the file is read");
        return NULL;
    }
    gsize size = 0;
    guchar *data = g_base64_decode(marker + strlen(";base64,"), &size);
    g_autoptr(GBytes) file = g_bytes_new_take(data, size);
    return image_decode(file, key, error);
}

typedef struct {
    ImageOrder *orders;
    size_t count;
    Progress *progress;
    atomic_size_t next;
} Backlog;

static void *fill_orders(void *data) {
    Backlog *backlog = data;
    progress_here = backlog->progress;
    for (size_t i; (i = backlog->next++) < backlog->count;)
        backlog->orders[i].image = image_decode_uri(backlog->orders[i].data_uri, NULL, NULL);
    return NULL;
}

/* Not on the workers, which may be painting the window meanwhile. This thread takes part, so the
 * work is done even if no other can be started. */
void image_decode_uris(ImageOrder *orders, size_t count) {
    Backlog backlog = {orders, count, progress_here, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (size_t i = 1; i < MIN(count, g_get_num_processors()); i++) {
        GThread *thread = g_thread_try_new("decode", fill_orders, &backlog, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    fill_orders(&backlog);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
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
