/* What a PNG file is made of, however it is compressed. */
#pragma once

#include "paint/image.h"

/* What starts a row: whether its pixels are differences from those to the left, or above. */
enum { PNG_FROM_LEFT = 1, PNG_FROM_ABOVE = 2 };

typedef struct {
    int width, height;
    bool has_alpha;
} PngShape;

static inline size_t png_channels(PngShape shape) {
    return shape.has_alpha ? 4 : 3;
}

static inline size_t png_row_size(PngShape shape) {
    return 1 + (size_t)shape.width * png_channels(shape);
}

uint32_t pixel_unpremultiplied(uint32_t pixel);

/* Writes the differences of premultiplied pixels from those of `base`. `out` is all zero. */
void png_subtract(guint8 *out, const uint32_t *pixels, const uint32_t *base, size_t count,
                  size_t channels);

GByteArray *png_begin(PngShape shape);

void png_append_chunk(GByteArray *png, const char *name, const guint8 *data, size_t size);

/* The next piece of the zlib stream. */
void png_append_data(GByteArray *png, const guint8 *data, size_t size);

/* Ends the file, and consumes the array. */
GBytes *png_end(GByteArray *png);

bool bytes_are_png(GBytes *file);

/* A chunk's data, borrowed from its file. All zero is before the first. */
typedef struct {
    const char *data;
    size_t size;
} PngChunk;

/* Moves on to the next chunk of that name, and returns whether there is one. */
bool png_next_chunk(GBytes *png, const char *name, PngChunk *chunk);
