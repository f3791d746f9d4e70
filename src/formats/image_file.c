#include "formats/image_file.h"

#include "formats/file.h"
#include "formats/image_codecs.h"
#include "formats/image_scrub.h"
#include "formats/image_svg.h"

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

/* Decodes what will be saved, so that it looks the same when it is opened again. */
static Image *raster_decode(RasterKind kind, GBytes *file, const char *key, GError **error) {
    const Scrubbed scrubbed = raster_scrub(kind, file);
    if (!scrubbed.file) {
        format_fail(error, "the image is cut short");
        return NULL;
    }
    g_autoptr(GBytes) clean = g_byte_array_free_to_bytes(scrubbed.file);
    /* A photo takes a quarter as long to hash as to decode. */
    GThread *hasher = key ? NULL : g_thread_new("hash", key_of_content, clean);
    Decoded decoded = {0};
    const bool is_decoded = decoders[kind](clean, &decoded, error);
    g_autofree char *own_key = key ? g_strdup(key) : g_thread_join(hasher);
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

static void fill_order(void *data, void *unused) {
    ImageOrder *order = data;
    (void)unused;
    order->image = image_decode_uri(order->data_uri, NULL, NULL);
}

void image_decode_uris(ImageOrder *orders, size_t count) {
    if (count == 0)
        return;
    /* Not the workers, which may be painting the window meanwhile. */
    GThreadPool *pool =
        g_thread_pool_new(fill_order, NULL, (int)MIN(count, g_get_num_processors()), TRUE, NULL);
    for (size_t i = 0; i < count; i++)
        g_thread_pool_push(pool, &orders[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

char *image_source_uri(const ImageSource *source) {
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(source->bytes, NULL), g_bytes_get_size(source->bytes));
    return g_strconcat("data:", source->mime_type, ";base64,", encoded, NULL);
}
