#include "paint/image/parts.h"

#include "base/progress.h"

Image *image_from_file(Pixels pixels, ImageSource source, ImageDecoder *decode, bool is_photo) {
    Image *image = image_new(pixels, source);
    image->decode = decode;
    if (is_photo && !image->photo)
        image->photo = g_bytes_ref(source.bytes);
    return image;
}

void image_set_key(Image *image, char *key) {
    g_free(image->source.key);
    image->source.key = key;
}

Pixels decoded_from_file(const Image *image) {
    g_autoptr(GError) error = NULL;
    const Pixels pixels = image->decode(image->source.bytes, &error);
    if (pixels.argb && pixels.width == image->size.w && pixels.height == image->size.h)
        return pixels;
    g_free(pixels.argb);
    if (!work_is_cancelled())
        image->pyramid->fault =
            g_strdup(error ? error->message : "the image is not of the size that it states");
    return pixels_new((int)image->size.w, (int)image->size.h);
}

const char *image_fault(const Image *image) {
    pthread_mutex_lock(&image->pyramid->lock);
    const char *fault = image->pyramid->fault;
    pthread_mutex_unlock(&image->pyramid->lock);
    return fault;
}

bool image_load(const Image *image, GError **error) {
    if (image->decode)
        image_level(image, 0);
    const char *fault = image_fault(image);
    if (fault)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, fault);
    return !fault;
}

Image *image_unloaded(const Image *image) {
    if (!image->decode)
        return NULL;
    const ImageSource source = image->source;
    return image_from_file(
        (Pixels){NULL, (int)image->size.w, (int)image->size.h},
        (ImageSource){g_strdup(source.key), source.mime_type, g_bytes_ref(source.bytes)},
        image->decode, image->photo != NULL);
}

void image_presume(Image *image, char *presumption) {
    g_free(image->presumption);
    image->presumption = presumption;
}

const char *image_presumption(const Image *image) {
    return image_pixel_weight(image) == 0 ? image->presumption : NULL;
}

size_t image_pixel_weight(const Image *image) {
    size_t weight = 0;
    pthread_mutex_lock(&image->pyramid->lock);
    for (const Pixels *level = image->pyramid->levels; level < image->pyramid->levels + LEVELS;
         level++)
        if (level->argb)
            weight += (size_t)level->width * (size_t)level->height * sizeof *level->argb;
    pthread_mutex_unlock(&image->pyramid->lock);
    return weight;
}
