#include "paint/image_encode.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

enum { APP1 = 0xe1, APP15 = 0xef, START_OF_SCAN = 0xda, CHANNELS = 3 };

/* Readers disagree about an orientation, a colour profile or CMYK, each of which has a segment. */
static bool is_plain(GBytes *jpeg) {
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(jpeg, &size);
    for (size_t at = 2; at + 4 <= size; at += 2 + (size_t)(data[at + 2] << 8 | data[at + 3])) {
        if (data[at + 1] == START_OF_SCAN)
            return true;
        if (data[at + 1] >= APP1 && data[at + 1] <= APP15)
            break;
    }
    return false;
}

GBytes *jpeg_encode(const Image *photo) {
    GBytes *own = image_source(photo)->bytes;
    if (own && is_plain(own))
        return g_bytes_ref(own);
    const Pixels pixels = image_pixels(photo);
    const size_t count = (size_t)pixels.width * (size_t)pixels.height;
    g_autofree guint8 *rgb = g_malloc_n(count, CHANNELS);
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < CHANNELS; channel++)
            rgb[CHANNELS * i + channel] = (guint8)(pixels.argb[i] >> (16 - 8 * channel));
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data(rgb, GDK_COLORSPACE_RGB, FALSE, 8, pixels.width, pixels.height,
                                 CHANNELS * pixels.width, NULL, NULL);
    char *file = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    /* Only a lack of memory can stop it, which ends the program everywhere else too. */
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &file, &size, "jpeg", &error, "quality", "90", NULL))
        g_error("%s", error->message);
    return g_bytes_new_take(file, size);
}
