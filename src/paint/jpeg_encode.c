#include "paint/image_encode.h"

#include <stdio.h>
#include <stdlib.h>

/* This needs stdio.h first. */
#include <jpeglib.h>

enum { APP1 = 0xe1, APP15 = 0xef, START_OF_SCAN = 0xda, QUALITY = 90 };

/* Readers disagree about an orientation, a colour profile or CMYK, each of which has a segment. */
static bool is_plain(GBytes *jpeg) {
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(jpeg, &size);
    for (size_t at = 2; at + 4 <= size; at += 2 + (size_t)(data[at + 2] << 8 | data[at + 3])) {
        if (data[at + 1] == START_OF_SCAN)
            return true;
        if (data[at + 1] >= APP1 && data[at + 1] <= APP15)
            break;
    }
    return false;
}

GBytes *jpeg_encode(const Image *photo) {
    GBytes *own = image_source(photo)->bytes;
    if (own && is_plain(own))
        return g_bytes_ref(own);
    const Pixels pixels = image_pixels(photo);
    /* Only a lack of memory can stop it, which ends the program everywhere else too. */
    struct jpeg_error_mgr messages;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&messages)};
    unsigned char *file = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file, &size);
    jpeg.image_width = (JDIMENSION)pixels.width;
    jpeg.image_height = (JDIMENSION)pixels.height;
    jpeg.input_components = sizeof *pixels.argb;
    jpeg.in_color_space = JCS_EXT_BGRX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, QUALITY, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < jpeg.image_height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)(pixels.argb + y * jpeg.image_width)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return g_bytes_new_with_free_func(file, size, free, file);
}
