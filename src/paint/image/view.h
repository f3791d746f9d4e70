/* What painters ask of an image: the pixels that suit the size at which it is shown. */
#pragma once

#include "paint/image.h"
#include "trait/type.h"

/* Artwork: the trait of what can draw an image afresh at any size, as its SVG can. Any thread may
 * ask. */
typedef struct {
    AnyVTable any;
    /* Draws all of the image into `place`, on pixels of `size`. No pixels if that fails. */
    Pixels (*render)(const void *self, Rect place, Size size);
} ArtworkVTable;

DECLARE_DYN(Artwork);

/* The pixels of an image of that size, halved `depth` times and rounded up. */
typedef struct {
    Size size;
    int depth;
    Pixels pixels;
} Draft;

/* Takes the draft, the source and the artwork. The artwork is drawn at full size only if those
 * pixels are asked for. */
Image *image_from_draft(Draft draft, ImageSource source, BoxArtwork artwork);

/* Whether the image has artwork, and at hand too few pixels to be shown that large. */
bool image_needs_artwork(const Image *image, Size shown);

/* Takes the artwork, in place of any other. For an image that nothing else has seen yet. */
void image_set_artwork(Image *image, BoxArtwork artwork);
bool image_has_artwork(const Image *image);

/* A cache key. It is equal for equal cuts of one image, and never for two images, even after one is
 * freed. */
GBytes *image_identity(const Image *image);
bool images_are_same(const Image *a, const Image *b);

/* Whether the cut's original is already black under each of its redactions. */
bool cut_hides_only_black(const Image *image);

/* The `part` of an image with artwork, were all of it `whole` pixels large. Both are in whole
 * pixels. No pixels if that fails. */
Pixels image_render(const Image *image, Size whole, Rect part);

/* An image with no artwork, and with up to `wanted` pixels if this one has any. */
Image *image_flattened(Image *image, Size wanted);

/* Counts each time that an export had to take an image's own pixels, since its artwork could not be
 * drawn. Painters return nothing, so this is how an exporter learns of it. */
void image_count_blur(void);
unsigned image_blur_count(void);

/* Some pixels of an image, to paint from. Declare it with g_auto(ImageView). */
typedef struct {
    const uint32_t *argb;
    int width, height, stride; /* in pixels */
    Rect place;                /* in the image */
    uint32_t *owned;
} ImageView;

/* A view with what is needed to paint `area` of the image, and nothing of what a cut hides. Its
 * cost follows the area as `shown`, and not the image. It has no pixels if only artwork could give
 * any. Any thread may ask. */
ImageView image_view(Image *image, Size shown, Rect area);
void image_view_finish(ImageView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ImageView, image_view_finish)
