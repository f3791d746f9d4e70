#include "formats/image/codecs.h"

#include "base/file.h"
#include "base/headroom.h"
#include "formats/image/file.h"

#include <gif_lib.h>
#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <webp/demux.h>

/* These need stdio.h first. */
#include <jerror.h>
#include <jpeglib.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* so that B, G, R, A is a pixel */

static bool fail_as_damaged(GError **error, const char *cause) {
    return format_fail(error, "the image is damaged: %s", cause);
}

static bool check_size(double width, double height, GError **error) {
    if (width < 1 || height < 1)
        return fail_as_damaged(error, "it has no pixels");
    return image_size_is_allowed(width, height) ||
           format_fail(error, "the image is larger than %d pixels a side or %d megapixels",
                       IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
}

static bool make_room(Decoded *decoded, size_t width, size_t height, GError **error) {
    if (!check_size((double)width, (double)height, error))
        return false;
    const size_t size = width * height * sizeof(uint32_t);
    decoded->pixels =
        (Pixels){has_headroom(size) ? g_try_malloc0(size) : NULL, (int)width, (int)height};
    return decoded->pixels.argb || format_fail(error, NO_HEADROOM);
}

static uint32_t *row_of(const Decoded *decoded, size_t y) {
    return decoded->pixels.argb + y * (size_t)decoded->pixels.width;
}

typedef struct {
    const guint8 *data;
    gsize left;
} Reader;

static Reader reader_of(GBytes *file) {
    return (Reader){g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
}

static size_t read_some(Reader *reader, guint8 *into, size_t count) {
    count = MIN(count, reader->left);
    memcpy(into, reader->data, count);
    reader->data += count;
    reader->left -= count;
    return count;
}

/* PNG. */

static void on_png_read(png_struct *png, png_byte *into, size_t count) {
    if (read_some(png_get_io_ptr(png), into, count) < count)
        png_error(png, "it is cut short");
}

static void on_png_error(png_struct *png, const char *message) {
    fail_as_damaged(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_struct *png, const char *message) {
    (void)png;
    (void)message;
}

typedef struct {
    Reader reader;
    png_struct *png;
    png_info *info;
    int passes;
} PngFile;

static void png_file_finish(PngFile *file) {
    png_destroy_read_struct(&file->png, &file->info, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PngFile, png_file_finish)

/* Reads what comes before the pixels: of `decoded`, all but those. */
static bool png_file_open(PngFile *file, GBytes *bytes, Decoded *decoded, GError **error) {
    png_struct *png = file->png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, on_png_warning);
    png_info *info = file->info = png_create_info_struct(png);
    if (!info)
        return format_fail(error, NO_HEADROOM);
    file->reader = reader_of(bytes);
    png_set_read_fn(png, &file->reader, on_png_read);
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours are lower */
    png_read_info(png, info);
    if (!check_size(png_get_image_width(png, info), png_get_image_height(png, info), error))
        return false;
    decoded->pixels.width = (int)png_get_image_width(png, info);
    decoded->pixels.height = (int)png_get_image_height(png, info);
    decoded->channels =
        png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR ? CHANNELS_RGB : CHANNELS_GREY;
    char *name = NULL;
    png_byte *profile = NULL;
    png_uint_32 size = 0;
    if (png_get_iCCP(png, info, &name, &(int){0}, &profile, &size))
        decoded->profile = g_bytes_new(profile, size);
    double encoding = 0;
    if (png_get_gAMA(png, info, &encoding) && fabs(1 / encoding - 2.2) > 0.1) /* 2.2 means sRGB */
        decoded->gamma = 1 / encoding;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    file->passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return true;
}

/* Reads the next rows, which for an interlaced file must be all of them. */
static bool png_file_read(PngFile *file, Pixels rows) {
    if (setjmp(png_jmpbuf(file->png)))
        return false;
    for (int pass = 0; pass < file->passes; pass++)
        for (size_t y = 0; y < (size_t)rows.height; y++)
            png_read_row(file->png, (png_byte *)(rows.argb + y * (size_t)rows.width), NULL);
    return true;
}

bool png_decode(GBytes *file, Decoded *decoded, GError **error) {
    g_auto(PngFile) png = {0};
    return png_file_open(&png, file, decoded, error) &&
           make_room(decoded, (size_t)decoded->pixels.width, (size_t)decoded->pixels.height,
                     error) &&
           png_file_read(&png, decoded->pixels);
}

/* Also fails if the file says that its colours are not sRGB's. */
static bool png_file_open_plain(PngFile *file, GBytes *bytes, Pixels *size) {
    Decoded header = {0};
    const bool is_open = png_file_open(file, bytes, &header, NULL);
    g_autoptr(GBytes) profile = header.profile;
    *size = header.pixels;
    return is_open && !profile && header.gamma == 0;
}

bool pngs_have_same_pixels(GBytes *first, GBytes *second) {
    g_auto(PngFile) a = {0}, b = {0};
    Pixels size, other;
    if (!png_file_open_plain(&a, first, &size) || !png_file_open_plain(&b, second, &other) ||
        size.width != other.width || size.height != other.height)
        return false;
    const int step = a.passes > 1 || b.passes > 1 ? size.height : 1;
    const size_t length = (size_t)size.width * (size_t)step * sizeof(uint32_t);
    g_autofree uint32_t *of_a = g_malloc(length), *of_b = g_malloc(length);
    for (int y = 0; y < size.height; y += step)
        if (!png_file_read(&a, (Pixels){of_a, size.width, step}) ||
            !png_file_read(&b, (Pixels){of_b, size.width, step}) || memcmp(of_a, of_b, length) != 0)
            return false;
    return true;
}

/* JPEG. */

/* Encoders write about ten. A scan of a few bytes can cost a pass over the whole image. */
enum { JPEG_SCAN_LIMIT = 500 };

typedef struct {
    jmp_buf escape;
    GError **error;
    struct jpeg_progress_mgr progress;
} JpegGuard;

static void on_jpeg_error(j_common_ptr jpeg) {
    JpegGuard *guard = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        format_fail(guard->error, NO_HEADROOM);
    else if (jpeg->err->msg_code == JWRN_HIT_MARKER)
        format_fail(guard->error, "the image is cut short, or damaged");
    else
        fail_as_damaged(guard->error, message);
    longjmp(guard->escape, 1);
}

static void on_jpeg_progress(j_common_ptr jpeg) {
    JpegGuard *guard = jpeg->client_data;
    if (((j_decompress_ptr)jpeg)->input_scan_number <= JPEG_SCAN_LIMIT)
        return;
    format_fail(guard->error, "the image has more than %d scans", JPEG_SCAN_LIMIT);
    longjmp(guard->escape, 1);
}

/* To libjpeg, data that ends early is only worth a warning. */
static void on_jpeg_message(j_common_ptr jpeg, int level) {
    if (level < 0 &&
        (jpeg->err->msg_code == JWRN_HIT_MARKER || jpeg->err->msg_code == JWRN_JPEG_EOF))
        on_jpeg_error(jpeg);
}

static bool read_jpeg(j_decompress_ptr jpeg, GBytes *file, Decoded *decoded) {
    JpegGuard *guard = jpeg->client_data;
    if (setjmp(guard->escape))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &guard->progress;
    jpeg_mem_src(jpeg, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    if (!make_room(decoded, jpeg->image_width, jpeg->image_height, guard->error))
        return false;
    JOCTET *profile = NULL;
    unsigned size = 0;
    if (jpeg_read_icc_profile(jpeg, &profile, &size))
        decoded->profile = g_bytes_new_with_free_func(profile, size, free, profile);
    decoded->is_opaque = true;
    decoded->channels = jpeg->out_color_space == JCS_CMYK        ? CHANNELS_CMYK
                        : jpeg->out_color_space == JCS_GRAYSCALE ? CHANNELS_GREY
                                                                 : CHANNELS_RGB;
    jpeg->out_color_space = decoded->channels == CHANNELS_CMYK ? JCS_CMYK : JCS_EXT_BGRA;
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < jpeg->output_height; y++)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row_of(decoded, y)}, 1);
    return true;
}

bool jpeg_decode(GBytes *file, Decoded *decoded, GError **error) {
    JpegGuard guard = {.error = error, .progress.progress_monitor = on_jpeg_progress};
    struct jpeg_error_mgr messages;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&messages), .client_data = &guard};
    messages.error_exit = on_jpeg_error;
    messages.emit_message = on_jpeg_message;
    const bool is_read = read_jpeg(&jpeg, file, decoded);
    jpeg_destroy_decompress(&jpeg);
    return is_read;
}

/* WebP. */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPIterator, WebPDemuxReleaseIterator)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPChunkIterator, WebPDemuxReleaseChunkIterator)

bool webp_decode(GBytes *file, Decoded *decoded, GError **error) {
    g_autoptr(WebPDemuxer) parts =
        WebPDemux(&(WebPData){g_bytes_get_data(file, NULL), g_bytes_get_size(file)});
    g_auto(WebPIterator) frame = {0};
    if (!parts || !WebPDemuxGetFrame(parts, 1, &frame))
        return fail_as_damaged(error, "it has no whole frame");
    const size_t width = WebPDemuxGetI(parts, WEBP_FF_CANVAS_WIDTH);
    const size_t height = WebPDemuxGetI(parts, WEBP_FF_CANVAS_HEIGHT);
    if (!make_room(decoded, width, height, error))
        return false;
    g_auto(WebPChunkIterator) profile = {0};
    if (WebPDemuxGetChunk(parts, "ICCP", 1, &profile))
        decoded->profile = g_bytes_new(profile.chunk.bytes, profile.chunk.size);
    /* The demuxer has seen to it that the frame lies within the canvas. */
    uint32_t *corner = row_of(decoded, (size_t)frame.y_offset) + frame.x_offset;
    return WebPDecodeBGRAInto(frame.fragment.bytes, frame.fragment.size, (uint8_t *)corner,
                              4 * (size_t)(row_of(decoded, height) - corner), 4 * (int)width) ||
           fail_as_damaged(error, "its pixels cannot be read");
}

/* GIF. */

static int on_gif_read(GifFileType *gif, GifByteType *into, int count) {
    return (int)read_some(gif->UserData, into, (size_t)count);
}

static bool read_gif_frame(GifFileType *gif, int transparent, Decoded *decoded, GError **error) {
    static const struct { int first, step; } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    enum { PLAIN_PASS = G_N_ELEMENTS(passes) - 1 };
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!palette)
        return fail_as_damaged(error, "it has no colours");
    if (!check_size(frame->Width, frame->Height, error) ||
        !make_room(decoded, (size_t)MAX(gif->SWidth, frame->Left + frame->Width),
                   (size_t)MAX(gif->SHeight, frame->Top + frame->Height), error))
        return false;
    uint32_t colors[256] = {0};
    for (int i = 0; i < palette->ColorCount; i++) {
        const GifColorType color = palette->Colors[i];
        colors[i] =
            i == transparent ? 0 : 0xff000000 | color.Red << 16 | color.Green << 8 | color.Blue;
    }
    g_autofree GifPixelType *line = g_malloc((size_t)frame->Width);
    for (int pass = frame->Interlace ? 0 : PLAIN_PASS; pass < PLAIN_PASS + !frame->Interlace;
         pass++)
        for (int y = passes[pass].first; y < frame->Height; y += passes[pass].step) {
            if (!DGifGetLine(gif, line, frame->Width))
                return fail_as_damaged(error, "its pixels cannot be read");
            uint32_t *row = row_of(decoded, (size_t)frame->Top + (size_t)y) + frame->Left;
            for (int x = 0; x < frame->Width; x++)
                row[x] = colors[line[x]];
        }
    return true;
}

/* Moves past the header of the first frame. */
static bool find_gif_frame(GifFileType *gif, GraphicsControlBlock *control) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif, &record) && record == EXTENSION_RECORD_TYPE) {
        int code = 0;
        GifByteType *block = NULL;
        bool is_read = DGifGetExtension(gif, &code, &block);
        if (is_read && block && code == GRAPHICS_EXT_FUNC_CODE)
            DGifExtensionToGCB(block[0], block + 1, control);
        while (is_read && block)
            is_read = DGifGetExtensionNext(gif, &block);
    }
    return record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif);
}

bool gif_decode(GBytes *file, Decoded *decoded, GError **error) {
    Reader reader = reader_of(file);
    GifFileType *gif = DGifOpen(&reader, on_gif_read, NULL);
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    const bool is_read = gif && find_gif_frame(gif, &control)
                             ? read_gif_frame(gif, control.TransparentColor, decoded, error)
                             : fail_as_damaged(error, "it has no whole frame");
    DGifCloseFile(gif, NULL);
    return is_read;
}
