#include "paint/image_view.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { LEVELS = 16 }; /* enough to halve the longest side to one pixel */

static const double MOST_FLATTENED_PIXELS = 16e6, LONGEST_FLATTENED_SIDE = 16384;

/* A cut copies nothing until all of its pixels are asked for, which painting never does. */
typedef struct {
    Image *from;      /* NULL if the image is no cut */
    Rect area;        /* of `from` */
    Rect *redactions; /* in `from`, and within the area */
    size_t count;
} Cut;

/* What is made when first needed, and so changes even in a const image. */
typedef struct {
    pthread_mutex_t lock;
    Pixels levels[LEVELS];
    int first; /* the level that it starts with; larger ones come from its artwork */
} Pyramid;

struct Image {
    ImageSource source;
    Size size;
    Pyramid *pyramid;
    Cut cut;
    BoxArtwork artwork;
    unsigned serial;
    bool is_photo;
    char *digest; /* made when first needed */
};

Image *image_new(Pixels pixels, ImageSource source) {
    static atomic_uint last_serial;
    Image *image = g_atomic_rc_box_new0(Image);
    image->source = source;
    image->size = (Size){pixels.width, pixels.height};
    image->pyramid = g_new0(Pyramid, 1);
    image->pyramid->levels[0] = pixels;
    image->serial = ++last_serial;
    image->is_photo = g_strcmp0(source.mime_type, "image/jpeg") == 0;
    pthread_mutex_init(&image->pyramid->lock, NULL);
    return image;
}

Image *image_from_draft(Draft draft, ImageSource source, BoxArtwork artwork) {
    Image *image = image_new((Pixels){0}, source);
    image->size = draft.size;
    image->pyramid->first = draft.depth;
    image->pyramid->levels[draft.depth] = draft.pixels;
    image->artwork = artwork;
    return image;
}

Image *image_ref(Image *image) {
    return g_atomic_rc_box_acquire(image);
}

static void image_clear(void *self) {
    Image *image = self;
    g_free(image->source.key);
    g_free(image->digest);
    g_bytes_unref(image->source.bytes);
    pthread_mutex_destroy(&image->pyramid->lock);
    for (size_t i = 0; i < LEVELS; i++)
        g_free(image->pyramid->levels[i].argb);
    g_free(image->pyramid);
    g_clear_pointer(&image->cut.from, image_unref);
    g_free(image->cut.redactions);
    if (image->artwork.vtable)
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
    image->is_photo = original->is_photo;
    return image;
}

bool image_is_photo(const Image *image) {
    return image->is_photo;
}

const char *image_digest(Image *image) {
    if (!image->digest) {
        const Pixels pixels = image_pixels(image);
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

Image *image_cut(Image *image, Rect crop, const Rect *redactions, size_t count) {
    const Rect area = image_crop_area(image, crop);
    if (count == 0 && rect_equal(area, rect_of_size(image->size)))
        return image_ref(image);
    /* A cut of a cut is one of the original, with the redactions of both. */
    const Cut first = image->cut;
    const Point shift = rect_origin(first.area);
    Cut cut = {image_ref(first.from ? first.from : image), rect_moved(area, shift),
               g_new(Rect, first.count + count), 0};
    for (size_t i = 0; i < first.count + count; i++) {
        const Rect hidden = whole_pixels(
            i < count ? rect_moved(redactions[i], shift) : first.redactions[i - count], cut.area);
        if (hidden.w > 0 && hidden.h > 0)
            cut.redactions[cut.count++] = hidden;
    }
    Image *made = image_derived(image, (Pixels){NULL, (int)area.w, (int)area.h});
    made->cut = cut;
    return made;
}

/* Blackens each pixel that a redaction touches. `place` maps the cut's original to the pixels. */
static void redact(Pixels pixels, const Cut *cut, Transform place) {
    for (size_t i = 0; i < cut->count; i++) {
        const Rect hidden = whole_pixels(transform_rect(place, cut->redactions[i]),
                                         (Rect){0, 0, pixels.width, pixels.height});
        for (int y = 0; y < (int)hidden.h; y++)
            for (int x = 0; x < (int)hidden.w; x++)
                *pixel_at(pixels, (int)hidden.x + x, (int)hidden.y + y) = 0xff000000;
    }
}

/* `from` is the cut's original at `scale`, and `area` a part of that. */
static Pixels redacted_copy(Pixels from, Rect area, const Cut *cut, double scale) {
    const Pixels copy = pixels_new((int)area.w, (int)area.h);
    for (int y = 0; y < copy.height; y++)
        memcpy(pixel_at(copy, 0, y), pixel_at(from, (int)area.x, (int)area.y + y),
               (size_t)copy.width * sizeof *copy.argb);
    redact(copy, cut, transform_scaling(scale, point_scale(rect_origin(area), -1)));
    return copy;
}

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

/* If the artwork fails at full size, the draft is all that there is to go by. */
static Pixels full_size_of_draft(const Image *image) {
    const Pixels drawn =
        image->artwork.vtable->render(image->artwork.data, rect_of_size(image->size), image->size);
    if (drawn.argb)
        return drawn;
    image_count_blur();
    const int depth = image->pyramid->first;
    const Pixels coarse = pixels_new((int)image->size.w, (int)image->size.h);
    for (int y = 0; y < coarse.height; y++)
        for (int x = 0; x < coarse.width; x++)
            *pixel_at(coarse, x, y) =
                *pixel_at(image->pyramid->levels[depth], x >> depth, y >> depth);
    return coarse;
}

/* The pixels, halved `depth` times. */
static Pixels level_of(const Image *image, int depth) {
    Pixels *levels = image->pyramid->levels;
    const int start = depth < image->pyramid->first ? 0 : image->pyramid->first;
    pthread_mutex_lock(&image->pyramid->lock);
    if (!levels[start].argb)
        levels[0] = image->cut.from ? redacted_copy(level_of(image->cut.from, 0), image->cut.area,
                                                    &image->cut, 1)
                                    : full_size_of_draft(image);
    for (int i = start + 1; i <= depth; i++)
        if (!levels[i].argb)
            levels[i] = halved(levels[i - 1]);
    const Pixels pixels = levels[depth];
    pthread_mutex_unlock(&image->pyramid->lock);
    return pixels;
}

static int depth_for(Size size, Size shown) {
    int depth = 0;
    for (; size.w >= 2 * shown.w && size.h >= 2 * shown.h && size.w * size.h > 1; depth++)
        size = (Size){ceil(size.w / 2), ceil(size.h / 2)};
    return depth;
}

Pixels image_pixels(const Image *image) {
    return level_of(image, 0);
}

Pixels image_pixels_for(Image *image, Size shown) {
    return level_of(image, depth_for(image->size, shown));
}

/* The pixels of the original at `scale` into which nothing from outside the area was averaged. */
static Rect unmixed_pixels(Rect area, Size original, double scale) {
    const Point end = rect_at(area, (Point){1, 1});
    const double x = ceil(area.x * scale), y = ceil(area.y * scale);
    return (Rect){x, y, (end.x < original.w ? floor(end.x * scale) : ceil(end.x * scale)) - x,
                  (end.y < original.h ? floor(end.y * scale) : ceil(end.y * scale)) - y};
}

static Cut cut_of(const Image *image) {
    return image->cut.from ? image->cut : (Cut){.area = rect_of_size(image->size)};
}

static const Image *original_of(const Image *image) {
    return image->cut.from ? image->cut.from : image;
}

ImageView image_view(Image *image, Size shown, Rect area) {
    enum { FILTER_REACH = 2 };
    const Image *original = original_of(image);
    const Cut cut = cut_of(image);
    int depth = MAX(depth_for(image->size, shown), original->pyramid->first) + 1;
    Rect part = {0};
    while (depth > 0 && (part.w < 1 || part.h < 1))
        part = unmixed_pixels(cut.area, original->size, ldexp(1, -(--depth)));
    const double scale = ldexp(1, -depth);
    const Transform to_level = transform_scaling(scale, point_scale(rect_origin(cut.area), scale));
    const Rect needed =
        whole_pixels(rect_grown(transform_rect(to_level, area), FILTER_REACH), part);
    const Pixels level = level_of(original, depth);
    ImageView view = {.argb = pixel_at(level, (int)part.x, (int)part.y), .stride = level.width};
    if (cut.count > 0) {
        part = needed.w > 0 && needed.h > 0 ? needed : part;
        view.argb = view.owned = redacted_copy(level, part, &cut, scale).argb;
        view.stride = (int)part.w;
    }
    view.width = (int)part.w;
    view.height = (int)part.h;
    view.place = transform_rect(transform_inverse(to_level), part);
    return view;
}

void image_view_finish(ImageView *view) {
    g_free(view->owned);
}

void image_set_artwork(Image *image, BoxArtwork artwork) {
    box_drop(&image->artwork.any);
    image->artwork = artwork;
}

bool image_needs_artwork(const Image *image, Size shown) {
    const double held = ldexp(1, -original_of(image)->pyramid->first);
    return image_has_artwork(image) &&
           (shown.w > image->size.w * held || shown.h > image->size.h * held);
}

bool image_has_artwork(const Image *image) {
    return original_of(image)->artwork.vtable != NULL;
}

Pixels image_render(const Image *image, Size whole, Rect part) {
    const Image *original = original_of(image);
    const Cut cut = cut_of(image);
    const Transform place =
        transform_then(transform_scaling(1, point_scale(rect_origin(cut.area), -1)),
                       transform_onto(image->size, (Rect){-part.x, -part.y, whole.w, whole.h}));
    const Pixels pixels = original->artwork.vtable->render(
        original->artwork.data, transform_rect(place, rect_of_size(original->size)),
        rect_size(part));
    redact(pixels, &cut, place);
    return pixels;
}

static atomic_uint blurs;

void image_count_blur(void) {
    blurs++;
}

unsigned image_blur_count(void) {
    return blurs;
}

Image *image_flattened(Image *image, Size wanted) {
    if (!image_has_artwork(image))
        return image_ref(image);
    const Size own = image->size;
    const double most = MIN(sqrt(MOST_FLATTENED_PIXELS / (own.w * own.h)),
                            LONGEST_FLATTENED_SIDE / MAX(own.w, own.h));
    /* A whole factor keeps the edges of redactions between pixels. */
    const double factor = MIN(ceil(MAX(wanted.w / own.w, wanted.h / own.h)), floor(most));
    const Size whole = {own.w * factor, own.h * factor};
    const Pixels sharp = factor > 1 ? image_render(image, whole, rect_of_size(whole)) : (Pixels){0};
    if (factor > 1 && !sharp.argb)
        image_count_blur();
    return image_derived(
        image,
        sharp.argb ? sharp : redacted_copy(image_pixels(image), rect_of_size(own), &(Cut){0}, 1));
}

GBytes *image_identity(const Image *image) {
    const Cut cut = cut_of(image);
    GByteArray *identity = g_byte_array_new();
    g_byte_array_append(identity, (const guint8 *)&original_of(image)->serial, sizeof(unsigned));
    g_byte_array_append(identity, (const guint8 *)&cut.area, sizeof cut.area);
    g_byte_array_append(identity, (const guint8 *)cut.redactions,
                        (guint)(cut.count * sizeof *cut.redactions));
    return g_byte_array_free_to_bytes(identity);
}

bool images_are_same(const Image *a, const Image *b) {
    g_autoptr(GBytes) first = image_identity(a);
    g_autoptr(GBytes) second = image_identity(b);
    return g_bytes_equal(first, second);
}
