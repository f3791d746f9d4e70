#include "formats/image_file.h"

#include "formats/file.h"
#include "formats/image_scrub.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

enum { KEY_LENGTH = 16 };

static bool is_png(GBytes *file) {
    return bytes_start_with(file, "\x89PNG");
}

bool image_is_recognized(GBytes *file) {
    return is_png(file) || bytes_start_with(file, "\xff\xd8\xff");
}

bool image_size_is_allowed(double width, double height) {
    return width <= IMAGE_SIDE_LIMIT && height <= IMAGE_SIDE_LIMIT &&
           width * height <= IMAGE_MEGAPIXEL_LIMIT * 1e6;
}

static void on_size_known(GdkPixbufLoader *loader, int width, int height, void *too_large) {
    if (image_size_is_allowed(width, height))
        return;
    *(bool *)too_large = true;
    gdk_pixbuf_loader_set_size(loader, 0, 0); /* which stops it before it allocates */
}

static GdkPixbuf *load_pixbuf(GBytes *file, GError **error) {
    g_autoptr(GdkPixbufLoader) loader =
        gdk_pixbuf_loader_new_with_type(is_png(file) ? "png" : "jpeg", error);
    if (!loader)
        return NULL;
    bool too_large = false;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size_known), &too_large);
    g_autoptr(GError) failure = NULL;
    if (gdk_pixbuf_loader_write_bytes(loader, file, &failure))
        gdk_pixbuf_loader_close(loader, &failure);
    GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf(loader);
    if (too_large)
        format_fail(error, "the image is larger than %d pixels a side or %d megapixels",
                    IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
    else if (failure || !pixbuf)
        format_fail(error, "the image is damaged: %s", failure ? failure->message : "no pixels");
    else
        return g_object_ref(pixbuf);
    return NULL;
}

static uint32_t premultiply(uint32_t channel, uint32_t alpha) {
    return (channel * alpha + 127) / 255;
}

static Pixels pixels_of(const GdkPixbuf *pixbuf) {
    const int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    const int channels = gdk_pixbuf_get_n_channels(pixbuf);
    const Pixels pixels = {g_new(uint32_t, (size_t)width * (size_t)height), width, height};
    uint32_t *out = pixels.argb;
    for (int y = 0; y < height; y++) {
        const guint8 *in =
            gdk_pixbuf_read_pixels(pixbuf) + (ptrdiff_t)y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < width; x++, in += channels) {
            const uint32_t alpha = channels == 4 ? in[3] : 255;
            *out++ = alpha << 24 | premultiply(in[0], alpha) << 16 |
                     premultiply(in[1], alpha) << 8 | premultiply(in[2], alpha);
        }
    }
    return pixels;
}

static char *content_key(GBytes *bytes) {
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strndup(digest, KEY_LENGTH);
}

Image *image_decode(GBytes *file, const char *key, GError **error) {
    if (!image_is_recognized(file)) {
        format_fail(error, "the image is neither a PNG nor a JPEG");
        return NULL;
    }
    g_autoptr(GByteArray) clean = is_png(file) ? png_scrub(file) : jpeg_scrub(file);
    if (!clean) {
        format_fail(error, "the image is cut short");
        return NULL;
    }
    g_autoptr(GdkPixbuf) stored = load_pixbuf(file, error);
    if (!stored)
        return NULL;
    const char *orientation = gdk_pixbuf_get_option(stored, "orientation");
    if (orientation && !is_png(file) && *orientation > '1' && *orientation <= '8')
        jpeg_add_orientation(clean, (guint8)(*orientation - '0'));
    g_autoptr(GdkPixbuf) upright =
        is_png(file) ? g_object_ref(stored) : gdk_pixbuf_apply_embedded_orientation(stored);
    GBytes *bytes = g_byte_array_free_to_bytes(g_steal_pointer(&clean));
    return image_new(pixels_of(upright),
                     (ImageSource){key ? g_strdup(key) : content_key(bytes),
                                   is_png(file) ? "image/png" : "image/jpeg", bytes});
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

char *image_source_uri(const ImageSource *source) {
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(source->bytes, NULL), g_bytes_get_size(source->bytes));
    return g_strconcat("data:", source->mime_type, ";base64,", encoded, NULL);
}
