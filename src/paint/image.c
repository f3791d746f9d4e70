#include "paint/image/parts.h"

#include "base/progress.h"

#include <stdatomic.h>

Image *image_new(Pixels pixels, ImageSource source) {
    static atomic_uint last_serial;
    Image *image = g_atomic_rc_box_new0(Image);
    image->source = source;
    image->size = (Size){pixels.width, pixels.height};
    image->pyramid = g_new0(Pyramid, 1);
    image->pyramid->levels[0] = pixels;
    image->serial = ++last_serial;
    image->photo =
        g_strcmp0(source.mime_type, "image/jpeg") == 0 ? g_bytes_ref(source.bytes) : NULL;
    pthread_mutex_init(&image->pyramid->lock, NULL);
    return image;
}

Image *image_ref(Image *image) {
    return g_atomic_rc_box_acquire(image);
}

static void image_clear(void *self) {
    Image *image = self;
    g_free(image->source.key);
    g_free(image->digest);
    g_free(image->presumption);
    g_bytes_unref(image->source.bytes);
    g_bytes_unref(image->photo);
    pthread_mutex_destroy(&image->pyramid->lock);
    for (size_t i = 0; i < LEVELS; i++)
        g_free(image->pyramid->levels[i].argb);
    g_free(image->pyramid->fault);
    g_free(image->pyramid->stand_in);
    g_free(image->pyramid);
    g_clear_pointer(&image->cut.from, image_unref);
    g_free(image->cut.redactions);
    box_drop(&image->artwork.any);
}

void image_unref(Image *image) {
    g_atomic_rc_box_release_full(image, image_clear);
}

Size image_size(const Image *image) {
    return image->size;
}

const ImageSource *image_source(const Image *image) {
    return &image->source;
}

Image *image_derived(const Image *original, Pixels pixels) {
    Image *image = image_new(pixels, (ImageSource){0});
    image->photo = original->photo ? g_bytes_ref(original->photo) : NULL;
    return image;
}

bool image_is_photo(const Image *image) {
    return image->photo != NULL;
}

const char *image_digest(Image *image) {
    if (!image->digest) {
        const Pixels pixels = image_pixels(image);
        if (work_is_cancelled())
            return "";
        g_autofree char *sum = g_compute_checksum_for_data(
            G_CHECKSUM_SHA256, (const guchar *)pixels.argb,
            (size_t)pixels.width * (size_t)pixels.height * sizeof *pixels.argb);
        image->digest = g_strdup_printf("%d %s", pixels.width, sum);
    }
    return image->digest;
}

bool pixels_are_opaque(Pixels pixels) {
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < (size_t)pixels.width * (size_t)pixels.height; i++)
        all &= pixels.argb[i];
    return all >> 24 == 0xff;
}
