/* Images that can be drawn afresh at any size. */
#include "paint/image/parts.h"

#include <stdatomic.h>

static const double MOST_FLATTENED_PIXELS = 16e6, LONGEST_FLATTENED_SIDE = 16384;

Image *image_from_draft(Draft draft, ImageSource source, BoxArtwork artwork) {
    Image *image = image_new((Pixels){0}, source);
    image->size = draft.size;
    image->pyramid->first = draft.depth;
    image->pyramid->levels[draft.depth] = draft.pixels;
    image->artwork = artwork;
    return image;
}

/* If the artwork fails at full size, the draft is all that there is to go by. */
Pixels artwork_at_full_size(const Image *image) {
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

void image_set_artwork(Image *image, BoxArtwork artwork) {
    box_drop(&image->artwork.any);
    image->artwork = artwork;
}

bool image_needs_artwork(const Image *image, Size shown) {
    const double held = ldexp(1, -original_of(image)->pyramid->first);
    return image_has_artwork(image) &&
           (shown.w > image->size.w * held || shown.h > image->size.h * held ||
            cut_is_finer_than_draft(image));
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
    cut_redact(pixels, &cut, place);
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
        image, sharp.argb ? sharp : cut_copy(image_pixels(image), rect_of_size(own), &(Cut){0}, 1));
}
