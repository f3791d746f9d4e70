/* A photo is encoded again with the tables and the sampling of its own file. That keeps its quality
 * and its size, and gives back the blocks that have not changed all but exactly. */
#include "base/progress.h"
#include "paint/image/encode.h"
#include "paint/image/parts.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* This needs stdio.h first. */
#include <jpeglib.h>

enum { APP1 = 0xe1, APP2 = 0xe2, APP15 = 0xef, START_OF_SCAN = 0xda };

/* For a photo that has no tables to follow. */
enum { QUALITY = 80 };

typedef struct {
    struct jpeg_decompress_struct in;
    struct jpeg_compress_struct out;
    struct jpeg_error_mgr messages;
    jmp_buf escape;
    unsigned char *file;
    unsigned long size;
} Coder;

static void on_error(j_common_ptr jpeg) {
    longjmp(((Coder *)jpeg->client_data)->escape, 1);
}

static void on_message(j_common_ptr jpeg) {
    (void)jpeg;
}

/* Gives the file that `encode` writes, or NULL if it fails. */
static GBytes *run_coder(Coder *coder, bool (*encode)(Coder *coder, const void *job),
                         const void *job) {
    coder->in.err = coder->out.err = jpeg_std_error(&coder->messages);
    coder->in.client_data = coder->out.client_data = coder;
    coder->messages.error_exit = on_error;
    coder->messages.output_message = on_message;
    if (setjmp(coder->escape))
        return NULL;
    jpeg_create_decompress(&coder->in);
    jpeg_create_compress(&coder->out);
    jpeg_mem_dest(&coder->out, &coder->file, &coder->size);
    if (!encode(coder, job))
        return NULL;
    jpeg_finish_compress(&coder->out);
    return g_bytes_new(coder->file, coder->size);
}

static void coder_finish(Coder *coder) {
    if (coder->out.dest) /* so that `file` is the latest buffer, after a failure too */
        coder->out.dest->term_destination(&coder->out);
    jpeg_destroy_compress(&coder->out);
    jpeg_destroy_decompress(&coder->in);
    free(coder->file);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Coder, coder_finish)

/* Returns whether its colours are stored as light, and not as inks. */
static bool read_header(Coder *coder, GBytes *file) {
    jpeg_mem_src(&coder->in, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_save_markers(&coder->in, APP2, 0xffff);
    jpeg_read_header(&coder->in, TRUE);
    return coder->in.out_color_space == JCS_RGB || coder->in.out_color_space == JCS_GRAYSCALE;
}

static void set_size(Coder *coder, Size size, J_COLOR_SPACE space, int components) {
    coder->out.image_width = (JDIMENSION)size.w;
    coder->out.image_height = (JDIMENSION)size.h;
    coder->out.in_color_space = space;
    coder->out.input_components = components;
    coder->out.optimize_coding = TRUE;
}

/* Samples are not converted, nor colour smoothed, so no block has any effect on another. */
static void start_reading_samples(Coder *coder) {
    coder->in.out_color_space = coder->in.jpeg_color_space;
    coder->in.do_fancy_upsampling = FALSE;
    coder->in.do_block_smoothing = FALSE;
    jpeg_start_decompress(&coder->in);
}

static void blacken_row(const Coder *coder, JSAMPLE *row, const Cut *cut, double y) {
    const JSAMPLE rest = coder->in.jpeg_color_space == JCS_YCbCr ? CENTERJSAMPLE : 0;
    const JSAMPLE black[] = {0, rest, rest};
    const size_t components = (size_t)coder->in.output_components;
    for (const Rect *r = cut->redactions; r < cut->redactions + cut->count; r++)
        for (size_t x = (size_t)r->x; y >= r->y && y < r->y + r->h && x < (size_t)(r->x + r->w);
             x++)
            memcpy(row + x * components, black, components);
}

typedef struct {
    GBytes *file;
    Cut cut;
} Cutting;

static bool encode_cut(Coder *coder, const void *job) {
    const Cutting *cutting = job;
    const Rect area = cutting->cut.area;
    if (!read_header(coder, cutting->file))
        return false;
    jpeg_copy_critical_parameters(&coder->in, &coder->out);
    set_size(coder, rect_size(area), coder->in.jpeg_color_space, coder->in.num_components);
    jpeg_start_compress(&coder->out, TRUE);
    for (jpeg_saved_marker_ptr profile = coder->in.marker_list; profile; profile = profile->next)
        jpeg_write_marker(&coder->out, profile->marker, profile->data, profile->data_length);
    start_reading_samples(coder);
    const JDIMENSION components = (JDIMENSION)coder->in.output_components;
    JSAMPARRAY row = coder->in.mem->alloc_sarray((j_common_ptr)&coder->in, JPOOL_IMAGE,
                                                 coder->in.output_width * components, 1);
    for (int y = 0; y < area.y + area.h && !work_is_cancelled(); y++) {
        jpeg_read_scanlines(&coder->in, row, 1);
        blacken_row(coder, *row, &cutting->cut, y);
        if (y >= area.y)
            jpeg_write_scanlines(&coder->out, &(JSAMPROW){*row + (size_t)area.x * components}, 1);
    }
    return !work_is_cancelled();
}

GBytes *jpeg_cut(GBytes *file, Rect area, Rect *redactions, size_t count) {
    g_auto(Coder) coder = {0};
    return run_coder(&coder, encode_cut, &(Cutting){file, {NULL, area, redactions, count}});
}

static bool is_jpeg(GBytes *file) {
    return g_bytes_get_size(file) > 0 && *(const guint8 *)g_bytes_get_data(file, NULL) == 0xff;
}

static bool encode_pixels(Coder *coder, const void *job) {
    const Image *photo = job;
    const Pixels pixels = image_pixels(photo);
    if (photo->photo && is_jpeg(photo->photo) && read_header(coder, photo->photo) &&
        coder->in.jpeg_color_space != JCS_RGB) {
        jpeg_copy_critical_parameters(&coder->in, &coder->out);
    } else {
        set_size(coder, photo->size, JCS_EXT_BGRX, sizeof *pixels.argb);
        jpeg_set_defaults(&coder->out);
        jpeg_set_quality(&coder->out, QUALITY, TRUE);
    }
    set_size(coder, photo->size, JCS_EXT_BGRX, sizeof *pixels.argb);
    jpeg_start_compress(&coder->out, TRUE);
    for (int y = 0; y < pixels.height && !work_is_cancelled(); y++)
        jpeg_write_scanlines(&coder->out, &(JSAMPROW){(JSAMPROW)pixel_at(pixels, 0, y)}, 1);
    return !work_is_cancelled();
}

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

/* Without decoding it to pixels, if that can be done. */
static GBytes *from_own_file(const Image *photo) {
    GBytes *own = original_of(photo)->source.bytes;
    if (!own || !is_jpeg(own) || !is_plain(own))
        return NULL;
    const Cut cut = photo->cut;
    return cut.from ? jpeg_cut(own, cut.area, cut.redactions, cut.count) : g_bytes_ref(own);
}

GBytes *jpeg_encode(const Image *photo) {
    GBytes *file = from_own_file(photo);
    g_auto(Coder) coder = {0};
    if (!file)
        file = run_coder(&coder, encode_pixels, photo);
    if (!file && !work_is_cancelled() && !image_fault(original_of(photo)))
        g_error("failed to allocate memory to compress the photo");
    return file ? file : g_bytes_new_static("", 0);
}
