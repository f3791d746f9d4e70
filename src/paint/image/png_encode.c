/* Encodes pixels that are all at hand as a PNG, by giving them to the strip writer. */
#include "paint/image/encode.h"
#include "paint/image/png_writer.h"

GBytes *png_encode(Pixels pixels) {
    g_auto(PngWriter) writer;
    png_writer_init(&writer, (PngShape){pixels.width, pixels.height, !pixels_are_opaque(pixels)});
    g_autofree Rows *inked = g_new(Rows, (size_t)columns_in(pixels.width));
    for (int column = 0; column < columns_in(pixels.width); column++)
        inked[column] = (Rows){0, STRIP_HEIGHT};
    for (int top = 0; top < pixels.height; top += STRIP_HEIGHT) {
        const Pixels rows = {pixels.argb + (size_t)top * (size_t)pixels.width, pixels.width,
                             MIN(STRIP_HEIGHT, pixels.height - top)};
        png_writer_add(&writer, &(Strip){top, rows, inked, {0}});
    }
    return png_writer_take_file(&writer);
}
