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
};

Image *image_new(Pixels pixels, ImageSource source) {
    Image *image = g_atomic_rc_box_new0(Image);
    image->source = source;
    image->levels[0] = pixels;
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

static Pixels pixels_new(int width, int height) {
    return (Pixels){g_new0(uint32_t, (size_t)width * (size_t)height), width, height};
}

static uint32_t *pixel_at(Pixels pixels, int x, int y) {
    return pixels.argb + (size_t)y * (size_t)pixels.width + (size_t)x;
}

static Rect whole_pixels(Rect r, Rect within) {
    const Point from = {floor(r.x), floor(r.y)}, to = {ceil(r.x + r.w), ceil(r.y + r.h)};
    return rect_is_nowhere(r) ? r : rect_intersection(rect_between(from, to), within);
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
        image->cut =
            image_new(cut_pixels(image->levels[0], area, redactions, count), (ImageSource){0});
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
