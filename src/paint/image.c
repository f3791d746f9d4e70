#include "paint/image.h"

#include <pthread.h>
#include <string.h>

enum { LEVELS = 16 }; /* enough to halve the longest side to one pixel */

struct Image {
    ImageSource source;
    pthread_mutex_t lock; /* over the levels past the first, which are made when first needed */
    Pixels levels[LEVELS];
    Image *cut; /* the last one, which is asked for whenever its object is drawn or hit */
    GBytes *cut_request;
    bool is_photo;
    char *digest; /* made when first needed */
};

Image *image_new(Pixels pixels, ImageSource source) {
    Image *image = g_atomic_rc_box_new0(Image);
    image->source = source;
    image->levels[0] = pixels;
    image->is_photo = g_strcmp0(source.mime_type, "image/jpeg") == 0;
    pthread_mutex_init(&image->lock, NULL);
    return image;
}

Image *image_ref(Image *image) {
    return g_atomic_rc_box_acquire(image);
}

static void forget_cut(Image *image) {
    g_clear_pointer(&image->cut, image_unref);
    g_clear_pointer(&image->cut_request, g_bytes_unref);
}

static void image_clear(void *self) {
    Image *image = self;
    g_free(image->source.key);
    g_free(image->digest);
    g_bytes_unref(image->source.bytes);
    pthread_mutex_destroy(&image->lock);
    for (size_t i = 0; i < LEVELS; i++)
        g_free(image->levels[i].argb);
    forget_cut(image);
}

void image_unref(Image *image) {
    g_atomic_rc_box_release_full(image, image_clear);
}

Size image_size(const Image *image) {
    return (Size){image->levels[0].width, image->levels[0].height};
}

const ImageSource *image_source(const Image *image) {
    return &image->source;
}

Pixels image_pixels(const Image *image) {
    return image->levels[0];
}

Image *image_derived(const Image *original, Pixels pixels) {
    Image *image = image_new(pixels, (ImageSource){0});
    image->is_photo = original->is_photo;
    return image;
}

bool image_is_photo(const Image *image) {
    return image->is_photo;
}

const char *image_digest(Image *image) {
    if (!image->digest) {
        const Pixels pixels = image->levels[0];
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

static Pixels pixels_new(int width, int height) {
    return (Pixels){g_new0(uint32_t, (size_t)width * (size_t)height), width, height};
}

static uint32_t *pixel_at(Pixels pixels, int x, int y) {
    return pixels.argb + (size_t)y * (size_t)pixels.width + (size_t)x;
}

static Rect whole_pixels(Rect r, Rect within) {
    return rect_is_nowhere(r) ? r : rect_intersection(rect_rounded_out(r), within);
}

Rect image_crop_area(const Image *image, Rect crop) {
    const Rect all = rect_of_size(image_size(image)), area = whole_pixels(crop, all);
    return area.w > 0 && area.h > 0 ? area : all;
}

static Pixels cut_pixels(Pixels from, Rect area, const Rect *redactions, size_t count) {
    const Pixels cut = pixels_new((int)area.w, (int)area.h);
    for (int y = 0; y < cut.height; y++)
        memcpy(pixel_at(cut, 0, y), pixel_at(from, (int)area.x, (int)area.y + y),
               (size_t)cut.width * sizeof *cut.argb);
    for (size_t i = 0; i < count; i++) {
        const Rect hidden = whole_pixels(redactions[i], area);
        for (int y = 0; y < (int)hidden.h; y++)
            for (int x = 0; x < (int)hidden.w; x++)
                *pixel_at(cut, (int)(hidden.x - area.x) + x, (int)(hidden.y - area.y) + y) =
                    0xff000000;
    }
    return cut;
}

Image *image_cut(Image *image, Rect crop, const Rect *redactions, size_t count) {
    const Rect area = image_crop_area(image, crop);
    if (count == 0 && rect_equal(area, rect_of_size(image_size(image))))
        return image_ref(image);
    GByteArray *rects = g_byte_array_new();
    g_byte_array_append(rects, (const guint8 *)&area, sizeof area);
    g_byte_array_append(rects, (const guint8 *)redactions, (guint)(count * sizeof *redactions));
    g_autoptr(GBytes) request = g_byte_array_free_to_bytes(rects);
    if (!image->cut || !g_bytes_equal(request, image->cut_request)) {
        forget_cut(image);
        image->cut = image_derived(image, cut_pixels(image->levels[0], area, redactions, count));
        image->cut_request = g_steal_pointer(&request);
    }
    return image_ref(image->cut);
}

/* Averages two channels at a time, each in its own half of a word. */
static uint32_t average(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t mask = 0x00ff00ff, half = 0x00020002;
    const uint32_t low = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
    const uint32_t high =
        (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;
    return (low >> 2 & mask) | (high >> 2 & mask) << 8;
}

static Pixels halved(Pixels from) {
    const Pixels half = pixels_new((from.width + 1) / 2, (from.height + 1) / 2);
    for (int y = 0; y < half.height; y++) {
        const uint32_t *upper = pixel_at(from, 0, 2 * y);
        const uint32_t *lower = pixel_at(from, 0, MIN(2 * y + 1, from.height - 1));
        for (int x = 0; x < half.width; x++) {
            const int left = 2 * x, right = MIN(left + 1, from.width - 1);
            *pixel_at(half, x, y) = average(upper[left], upper[right], lower[left], lower[right]);
        }
    }
    return half;
}

Pixels image_pixels_for(Image *image, Size shown) {
    pthread_mutex_lock(&image->lock);
    Pixels *level = image->levels;
    for (; level->width >= 2 * shown.w && level->height >= 2 * shown.h &&
           level->width * level->height > 1;
         level++)
        if (!level[1].argb)
            level[1] = halved(*level);
    const Pixels pixels = *level;
    pthread_mutex_unlock(&image->lock);
    return pixels;
}
