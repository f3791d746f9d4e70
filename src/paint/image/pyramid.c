/* An image at ever smaller sizes, each made when it is first needed. */
#include "paint/image/parts.h"

#include "base/progress.h"

/* Of two pairs of pixels. Each channel is summed in its own quarter of a word. */
static inline uint32_t average(uint64_t upper, uint64_t lower) {
    const uint64_t mask = 0x00ff00ff00ff00ff, half = 0x00020002;
    const uint64_t low = (upper & mask) + (lower & mask) + half;
    const uint64_t high = (upper >> 8 & mask) + (lower >> 8 & mask) + half;
    return (uint32_t)(((low + (low >> 32)) >> 2 & mask) | ((high + (high >> 32)) >> 2 & mask) << 8);
}

static uint64_t pair_of(uint32_t first, uint32_t second) {
    return (uint64_t)second << 32 | first;
}

static Pixels halved(Pixels from) {
    const Pixels half = pixels_new((from.width + 1) / 2, (from.height + 1) / 2);
    for (int y = 0; y < half.height; y++) {
        const uint32_t *upper = pixel_at(from, 0, 2 * y);
        const uint32_t *lower = pixel_at(from, 0, MIN(2 * y + 1, from.height - 1));
        uint32_t *out = pixel_at(half, 0, y);
        for (int x = 0; x < from.width / 2; x++, upper += 2, lower += 2)
            *out++ = average(pair_of(upper[0], upper[1]), pair_of(lower[0], lower[1]));
        if (from.width % 2)
            *out = average(pair_of(*upper, *upper), pair_of(*lower, *lower));
    }
    return half;
}

/* Called and returns with the lock held. Artwork can be slow, and the window may want the draft
 * meanwhile. */
static Pixels made_unlocked(const Image *image) {
    pthread_mutex_unlock(&image->pyramid->lock);
    const Pixels made =
        image->cut.from ? cut_copy(image_level(image->cut.from, 0), image->cut.area, &image->cut, 1)
                        : artwork_at_full_size(image);
    pthread_mutex_lock(&image->pyramid->lock);
    return made;
}

/* A file is decoded under the lock, since every worker wants it at once. */
static void make_first_level(const Image *image) {
    Pixels *level = &image->pyramid->levels[0];
    const Pixels made = image->decode ? decoded_from_file(image) : made_unlocked(image);
    if (level->argb || work_is_cancelled())
        g_free(made.argb); /* another thread was quicker, or they may be wrong */
    else
        *level = made;
}

static Pixels stand_in(const Image *image, int depth) {
    const Size size = image->size;
    if (!image->pyramid->stand_in)
        image->pyramid->stand_in = pixels_new((int)size.w, (int)size.h).argb;
    return (Pixels){image->pyramid->stand_in, (int)ceil(ldexp(size.w, -depth)),
                    (int)ceil(ldexp(size.h, -depth))};
}

Pixels image_level(const Image *image, int depth) {
    Pixels *levels = image->pyramid->levels;
    const int start = depth < image->pyramid->first ? 0 : image->pyramid->first;
    pthread_mutex_lock(&image->pyramid->lock);
    if (!levels[start].argb && !work_is_cancelled())
        make_first_level(image);
    for (int i = start + 1; i <= depth && levels[start].argb; i++)
        if (!levels[i].argb)
            levels[i] = halved(levels[i - 1]);
    const Pixels pixels = levels[depth].argb ? levels[depth] : stand_in(image, depth);
    pthread_mutex_unlock(&image->pyramid->lock);
    return pixels;
}

int pyramid_depth_for(Size size, Size shown) {
    int depth = 0;
    for (; size.w >= 2 * shown.w && size.h >= 2 * shown.h && size.w * size.h > 1; depth++)
        size = (Size){ceil(size.w / 2), ceil(size.h / 2)};
    return depth;
}

Pixels image_pixels(const Image *image) {
    return image_level(image, 0);
}

Pixels image_pixels_for(Image *image, Size shown) {
    return image_level(image, pyramid_depth_for(image->size, shown));
}
