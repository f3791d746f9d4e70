/* What an Image is made of. Private to the image files of paint/. */
#pragma once

#include "paint/image/loading.h"
#include "paint/image/view.h"

#include <pthread.h>

enum { LEVELS = 16 }; /* enough to halve the longest side to one pixel */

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
    int first;          /* the level that it starts with; larger ones come from its artwork */
    char *fault;        /* why its file could not be decoded */
    uint32_t *stand_in; /* blank, for work that was cancelled before there were pixels */
} Pyramid;

struct Image {
    ImageSource source;
    Size size;
    Pyramid *pyramid;
    Cut cut;
    BoxArtwork artwork;
    ImageDecoder *decode; /* of its source; may be NULL */
    GBytes *photo;        /* the lossy file that its pixels came from, or NULL */
    char *presumption;
    unsigned serial;
    char *digest; /* made when first needed */
};

static inline Pixels pixels_new(int width, int height) {
    return (Pixels){g_new0(uint32_t, (size_t)width * (size_t)height), width, height};
}

static inline uint32_t *pixel_at(Pixels pixels, int x, int y) {
    return pixels.argb + (size_t)y * (size_t)pixels.width + (size_t)x;
}

static inline Cut cut_of(const Image *image) {
    return image->cut.from ? image->cut : (Cut){.area = rect_of_size(image->size)};
}

static inline const Image *original_of(const Image *image) {
    return image->cut.from ? image->cut.from : image;
}

/* The pixels, halved `depth` times. */
Pixels image_level(const Image *image, int depth);

/* How often pixels of that size can be halved and still be as many as are shown. */
int pyramid_depth_for(Size size, Size shown);

/* Blackens each pixel that a redaction touches. `place` maps the cut's original to the pixels. */
void cut_redact(Pixels pixels, const Cut *cut, Transform place);

/* Copies a cut's pixels. `from` is the cut's original at `scale`, and `area` a part of that. */
Pixels cut_copy(Pixels from, Rect area, const Cut *cut, double scale);

/* Whether each pixel of its original's draft has something in it that the crop hides. */
bool cut_is_finer_than_draft(const Image *image);

/* Renders an image that started as a draft at its full size. */
Pixels artwork_at_full_size(const Image *image);

/* Decodes an image that has a decoder, with its lock held. The pixels are blank if that fails. */
Pixels decoded_from_file(const Image *image);
