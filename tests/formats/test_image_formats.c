/* PNG, JPEG, WebP and GIF files: orientation, colour, metadata and damage. */
#include "support/support.h"

#include "base/file.h"
#include "formats/image/file.h"
#include "formats/image/scrub.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>
#include <libdeflate.h>
#include <stdio.h>
#include <string.h>
#include <webp/encode.h>

/* This needs stdio.h first. */
#include <jpeglib.h>

#define SECRET "taken at home"

enum { WIDTH = 32, HEIGHT = 16 };

static void append(GByteArray *file, const void *data, size_t size) {
    g_byte_array_append(file, data, (guint)size);
}

/* Adds metadata as the format frames it. A JPEG's `name` is its marker. */
static void append_part(GByteArray *file, RasterKind kind, const char *name, const void *data,
                        size_t size) {
    const size_t start = file->len;
    if (kind == RASTER_PNG)
        append(file, &(guint32){GUINT32_TO_BE(size)}, 4);
    append(file, name, strlen(name));
    if (kind == RASTER_JPEG)
        append(file, &(guint16){GUINT16_TO_BE(size + 2)}, 2);
    if (kind == RASTER_WEBP)
        append(file, &(guint32){GUINT32_TO_LE(size)}, 4);
    append(file, data, size);
    if (kind == RASTER_WEBP)
        append(file, "", size % 2);
    if (kind == RASTER_PNG) {
        const guint32 sum = libdeflate_crc32(0, file->data + start + 4, size + 4);
        append(file, &(guint32){GUINT32_TO_BE(sum)}, 4);
    }
}

static void append_metadata(GByteArray *file, RasterKind kind, int orientation) {
    static const char *const names[][2] = {
        {"eXIf", "tEXt"}, {"\xff\xe1", "\xff\xed"}, {"EXIF", "XMP "}};
    char exif[] = "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0?\0\0\0\0\0\0\0" SECRET;
    exif[24] = (char)orientation;
    const size_t skipped = kind == RASTER_JPEG ? 0 : 6;
    append_part(file, kind, names[kind][0], exif + skipped, sizeof exif - skipped);
    append_part(file, kind, names[kind][1], "Place\0" SECRET, sizeof "Place\0" SECRET - 1);
}

static void append_png_profile(GByteArray *file, GBytes *profile) {
    char chunk[4096] = "p"; /* its name, and then two zeros */
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(0);
    const size_t size =
        libdeflate_zlib_compress(compressor, g_bytes_get_data(profile, NULL),
                                 g_bytes_get_size(profile), chunk + 3, sizeof chunk - 3);
    libdeflate_free_compressor(compressor);
    append_part(file, RASTER_PNG, "iCCP", chunk, 3 + size);
}

static void append_webp(GByteArray *file, GdkPixbuf *pixbuf, int orientation, GBytes *profile) {
    guint8 *plain = NULL;
    const size_t size =
        WebPEncodeLosslessRGB(gdk_pixbuf_read_pixels(pixbuf), WIDTH, HEIGHT, 3 * WIDTH, &plain);
    append(file, plain, 12);
    const guint8 header[10] = {profile ? 0x2c : 0x0c, [4] = WIDTH - 1, [7] = HEIGHT - 1};
    append_part(file, RASTER_WEBP, "VP8X", header, sizeof header);
    if (profile)
        append_part(file, RASTER_WEBP, "ICCP", g_bytes_get_data(profile, NULL),
                    g_bytes_get_size(profile));
    append(file, plain + 12, size - 12);
    WebPFree(plain);
    append_metadata(file, RASTER_WEBP, orientation);
    memcpy(file->data + 4, &(guint32){GUINT32_TO_LE(file->len - 8)}, 4);
}

/* Red on the left and transparent on the right, then a comment and a second frame. */
static const char GIF[] = "GIF89a\x02\0\x01\0\x80\0\0\xff\0\0\0\0\xff"
                          "!\xf9\x04\x01\0\0\x01\0"
                          ",\0\0\0\0\x02\0\x01\0\0\x02\x02\x44\x0a\0"
                          "!\xfe\x0d" SECRET "\0"
                          ",\0\0\0\0\x02\0\x01\0\0\x02\x0d" SECRET "\0;";

/* Grey but for a black top left corner, and with SECRET in its metadata. */
static GBytes *marked_file(RasterKind kind, int orientation, GBytes *profile) {
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, WIDTH, HEIGHT);
    g_autoptr(GdkPixbuf) corner = gdk_pixbuf_new_subpixbuf(pixbuf, 0, 0, 8, 8);
    gdk_pixbuf_fill(pixbuf, 0x808080ff);
    gdk_pixbuf_fill(corner, COLOR_BLACK);
    GByteArray *file = g_byte_array_new();
    if (kind == RASTER_GIF) {
        append(file, GIF, sizeof GIF - 1);
    } else if (kind == RASTER_WEBP) {
        append_webp(file, pixbuf, orientation, profile);
    } else {
        g_autofree char *encoded =
            profile ? g_base64_encode(g_bytes_get_data(profile, NULL), g_bytes_get_size(profile))
                    : NULL;
        g_autofree char *plain = NULL;
        gsize size = 0;
        g_autoptr(GError) error = NULL;
        gdk_pixbuf_save_to_buffer(pixbuf, &plain, &size, kind == RASTER_PNG ? "png" : "jpeg",
                                  &error, profile && kind == RASTER_JPEG ? "icc-profile" : NULL,
                                  encoded, NULL);
        ck_assert_msg(!error, "%s", error->message);
        const size_t header = kind == RASTER_PNG ? 33 : 2;
        append(file, plain, header);
        append_metadata(file, kind, orientation);
        if (profile && kind == RASTER_PNG)
            append_png_profile(file, profile);
        append(file, plain + header, size - header);
    }
    return g_byte_array_free_to_bytes(file);
}

static Image *decoded(GBytes *file) {
    g_autoptr(GError) error = NULL;
    Image *image = image_decode(file, NULL, &error);
    ck_assert_msg(image, "%s", error->message);
    return image;
}

static void assert_refused(GByteArray *bytes, const char *cause) {
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(image_decode(file, NULL, &error));
    ASSERT_CONTAINS(error->message, cause);
}

START_TEST(every_orientation_is_upright_also_after_saving)
{
    /* Where EXIF puts the stored top left corner, for orientations 1 to 8. */
    static const Point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}};
    for (int orientation = 1; orientation <= 8; orientation++) {
        g_autoptr(GBytes) file = marked_file(_i, orientation, NULL);
        g_autoptr(Drawing) opened = drawing_from_bytes(file, "test", NULL);
        g_autoptr(GBytes) saved = drawing_serialize(opened);
        g_autoptr(Drawing) reloaded = drawing_from_bytes(saved, "test", NULL);
        const int width = orientation <= 4 ? WIDTH : HEIGHT, height = WIDTH + HEIGHT - width;
        g_auto(Pixels) pixels = render_scene(reloaded->scene, TRANSFORM_IDENTITY, width, height);
        for (int i = 0; i < 4; i++) {
            const Point at = rect_at((Rect){0, 0, width - 1, height - 1}, corners[i]);
            ck_assert_double_eq_tol(color_channel(pixel_at(pixels, (int)at.x, (int)at.y), 0),
                                    i == (orientation - 1) % 4 ? 0 : 0.5, 0.1);
        }
    }
}
END_TEST

START_TEST(metadata_and_trailing_data_are_stripped)
{
    GByteArray *bytes = g_bytes_unref_to_array(marked_file(_i, 6, NULL));
    ck_assert(memmem(bytes->data, bytes->len, SECRET, strlen(SECRET)));
    append(bytes, SECRET, sizeof SECRET);
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    g_autoptr(Image) image = decoded(file);
    GBytes *kept = image_source(image)->bytes;
    ck_assert(
        !memmem(g_bytes_get_data(kept, NULL), g_bytes_get_size(kept), SECRET, strlen(SECRET)));
    g_autoptr(Image) again = decoded(kept);
    ck_assert(g_bytes_equal(kept, image_source(again)->bytes));
}
END_TEST

/* Closes it. */
static GBytes *profile_bytes(cmsHPROFILE profile) {
    cmsUInt32Number size = 0;
    ck_assert(cmsSaveProfileToMem(profile, NULL, &size));
    void *bytes = g_malloc(size);
    ck_assert(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    return g_bytes_new_take(bytes, size);
}

START_TEST(a_colour_profile_is_followed_also_after_saving)
{
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    cmsHPROFILE made = cmsCreate_sRGBProfile();
    cmsWriteTag(made, cmsSigRedTRCTag, linear);
    cmsFreeToneCurve(linear);
    g_autoptr(GBytes) profile = profile_bytes(made);
    g_autoptr(GBytes) file = marked_file(_i, 1, profile);
    g_autoptr(Image) image = decoded(file);
    g_auto(Pixels) pixels = decode_pixels(image_source(image)->bytes);
    /* Half of the light is 188 in sRGB. */
    ck_assert_double_eq_tol(255 * color_channel(pixel_at(pixels, 30, 14), 0), 188, 2);
}
END_TEST

/* Every pixel has the same samples. `profile` may be NULL. */
static GBytes *even_jpeg(J_COLOR_SPACE space, const guint8 *samples, GBytes *profile,
                         bool is_progressive) {
    struct jpeg_error_mgr messages;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&messages)};
    guint8 *data = NULL, row[4 * WIDTH];
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.in_color_space = space;
    jpeg.input_components = space == JCS_CMYK ? 4 : 1;
    jpeg_set_defaults(&jpeg);
    if (is_progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (profile)
        jpeg_write_icc_profile(&jpeg, g_bytes_get_data(profile, NULL),
                               (unsigned)g_bytes_get_size(profile));
    for (size_t i = 0; i < sizeof row; i++)
        row[i] = samples[i % (size_t)jpeg.input_components];
    for (int y = 0; y < HEIGHT; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return g_bytes_new_with_free_func(data, size, free, data);
}

static void assert_shown_as(GBytes *file, Color wanted) {
    g_autoptr(Image) image = decoded(file);
    g_auto(Pixels) pixels = decode_pixels(image_source(image)->bytes);
    for (int channel = 0; channel < 4; channel++)
        ck_assert_double_eq_tol(color_channel(pixel_at(pixels, 5, 5), channel),
                                color_channel(wanted, channel), 0.015);
}

START_TEST(a_grey_profile_is_followed)
{
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    g_autoptr(GBytes) profile = profile_bytes(cmsCreateGrayProfile(cmsD50_xyY(), linear));
    cmsFreeToneCurve(linear);
    g_autoptr(GBytes) file = even_jpeg(JCS_GRAYSCALE, (guint8[]){128}, profile, false);
    assert_shown_as(file, 0xbcbcbcff);
}
END_TEST

/* A press on which cyan ink prints a middle grey. */
static cmsInt32Number print_cyan_as_grey(const cmsUInt16Number inks[], cmsUInt16Number lab[],
                                         void *data) {
    (void)data;
    cmsFloat2LabEncoded(lab, &(cmsCIELab){inks[3] ? 0 : inks[0] ? 50 : 100, 0, 0});
    return TRUE;
}

static GBytes *press_profile(void) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 2.4);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_cyan_as_grey, NULL, 0);
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    return profile_bytes(profile);
}

START_TEST(inks_are_converted_through_their_profile_if_they_have_one)
{
    static const guint8 inverted_cyan[] = {0, 255, 255, 255};
    g_autoptr(GBytes) profile = press_profile();
    g_autoptr(GBytes) printed = even_jpeg(JCS_CMYK, inverted_cyan, profile, false);
    g_autoptr(GBytes) plain = even_jpeg(JCS_CMYK, inverted_cyan, NULL, false);
    assert_shown_as(printed, 0x777777ff);
    assert_shown_as(plain, 0x00ffffff);
}
END_TEST

START_TEST(a_gif_shows_its_first_frame)
{
    g_autoptr(GBytes) file = marked_file(RASTER_GIF, 1, NULL);
    g_auto(Pixels) pixels = decode_pixels(file);
    ck_assert_uint_eq(pixel_at(pixels, 0, 0), 0xff0000ff);
    ck_assert_uint_eq(pixel_at(pixels, 1, 0), COLOR_NONE);
}
END_TEST

/* Two frames, which are both the still file's pixels. */
static GBytes *animated_file(RasterKind kind) {
    g_autoptr(GBytes) still = marked_file(kind, 1, NULL);
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(still, &size);
    GByteArray *file = g_byte_array_new();
    if (kind == RASTER_GIF) {
        append(file, data, size);
    } else if (kind == RASTER_PNG) {
        append(file, data, size - 12);
        append_part(file, kind, "fcTL", (guint8[26]){0}, 26);
        append(file, data + size - 12, 12);
    } else {
        enum { HEADER = 30, FLAGS = 20, IS_ANIMATED = 2 };
        g_autoptr(GByteArray) frame = g_byte_array_new();
        append(frame, (guint8[16]){[6] = WIDTH - 1, [9] = HEIGHT - 1}, 16);
        append(frame, data + HEADER, size - HEADER);
        append(file, data, HEADER);
        append_part(file, kind, "ANIM", (guint8[6]){0}, 6);
        for (int i = 0; i < 2; i++)
            append_part(file, kind, "ANMF", frame->data, frame->len);
        file->data[FLAGS] = IS_ANIMATED;
        memcpy(file->data + 4, &(guint32){GUINT32_TO_LE(file->len - 8)}, 4);
    }
    return g_byte_array_free_to_bytes(file);
}

static const RasterKind animated_kinds[] = {RASTER_PNG, RASTER_WEBP, RASTER_GIF};

START_TEST(an_animations_later_frames_are_reported)
{
    g_autoptr(GBytes) file = animated_file(animated_kinds[_i]);
    g_autoptr(Drawing) drawing = drawing_from_bytes(file, "test", NULL);
    ck_assert_pstr_eq(drawing->losses, "1 later frame of an animation");
}
END_TEST

static GByteArray *start_of(GBytes *file, size_t length) {
    return g_bytes_unref_to_array(g_bytes_new(g_bytes_get_data(file, NULL), length));
}

/* Of what follows the last pixel. A WebP file has no end marker, but states its size. */
static const size_t end_marker_sizes[] = {
    [RASTER_PNG] = 12, [RASTER_JPEG] = 2, [RASTER_WEBP] = 0, [RASTER_GIF] = 1};

START_TEST(an_image_cut_anywhere_before_its_end_marker_is_refused)
{
    enum { STILL_GIF = 42 }; /* to the end of its first frame */
    g_autoptr(GBytes) file = marked_file(_i, 1, NULL);
    const size_t end = _i == RASTER_GIF ? STILL_GIF : g_bytes_get_size(file) - end_marker_sizes[_i];
    for (size_t length = 0; length < end; length++)
        assert_refused(start_of(file, length), length < 12 ? " is " : "the image is cut short");
}
END_TEST

START_TEST(an_image_that_lacks_only_its_end_marker_opens_whole)
{
    g_autoptr(GBytes) file = marked_file(_i, 6, NULL);
    g_autoptr(GBytes) start =
        g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) - end_marker_sizes[_i]);
    g_autoptr(Image) whole = decoded(file), mended = decoded(start);
    ck_assert(g_bytes_equal(image_source(whole)->bytes, image_source(mended)->bytes));
}
END_TEST

START_TEST(a_progressive_jpeg_needs_every_scan_but_no_end_marker)
{
    g_autoptr(GBytes) file = even_jpeg(JCS_GRAYSCALE, (guint8[]){128}, NULL, true);
    const size_t end = g_bytes_get_size(file) - end_marker_sizes[RASTER_JPEG];
    for (size_t length = 12; length < end; length++)
        assert_refused(start_of(file, length), "the image is cut short");
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(file, 0, end);
    assert_shown_as(start, 0x808080ff);
}
END_TEST

static Drawing *open_case(const char *name, GError **error) {
    g_autofree char *folder = source_path("tests/cases/files");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) file = file_read(path, NULL);
    return drawing_from_bytes(file, "photo.jpg", error);
}

START_TEST(a_photo_with_no_end_marker_opens)
{
    g_autoptr(Drawing) drawing = open_case("noeoi.jpg", NULL);
    ck_assert_ptr_nonnull(drawing);
}
END_TEST

static const struct {
    const char *name, *format;
} other_images[] = {{"x.avif", "AVIF"}, {"x.heic", "HEIF"}, {"x.tiff", "TIFF"}};

START_TEST(another_image_format_is_named_whatever_the_file_is_called)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(open_case(other_images[_i].name, &error));
    ASSERT_CONTAINS(error->message, other_images[_i].format);
}
END_TEST

#define FILE_START(text) text, sizeof(text) - 1

static const struct {
    const char *start;
    size_t size;
    const char *format;
} other_files[] = {
    {FILE_START("%PDF-1.7\n"), "PDF"},
    {FILE_START("PK\3\4\x14\0\0\0"), "Zip"},
    {FILE_START("\x1f\x8b\x08\0\0\0\0\0\0\3\x4b\4\0\x43\xbe\xb7\xe8\1\0\0\0"), "Gzip"},
    {FILE_START("BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0"), "BMP"},
    {FILE_START("<!DOCTYPE html><html><body><svg/></body></html>"), "HTML"},
    {FILE_START("name,price\ntea,3\n"), "text"},
};

START_TEST(any_other_format_is_named)
{
    g_autoptr(GBytes) file = g_bytes_new_static(other_files[_i].start, other_files[_i].size);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(drawing_from_bytes(file, "file", &error));
    ASSERT_CONTAINS(error->message, other_files[_i].format);
}
END_TEST

START_TEST(a_jpeg_that_lacks_rows_is_refused_despite_its_end_marker)
{
    GByteArray *jpeg = g_bytes_unref_to_array(marked_file(RASTER_JPEG, 1, NULL));
    assert_refused(g_byte_array_remove_range(jpeg, jpeg->len - 10, 8), "damaged");
}
END_TEST

START_TEST(an_image_that_claims_too_many_pixels_is_refused)
{
    GByteArray *file = g_bytes_unref_to_array(marked_file(_i, 1, NULL));
    guint8 *data = file->data;
    if (_i == RASTER_PNG) {
        data[18] = data[22] = 0x70;
        memcpy(data + 29, &(guint32){GUINT32_TO_BE(libdeflate_crc32(0, data + 12, 17))}, 4);
    } else if (_i == RASTER_JPEG) {
        memset((guint8 *)memmem(data, file->len, "\xff\xc0", 2) + 5, 0x70, 4);
    } else if (_i == RASTER_WEBP) {
        memcpy(data + 24, (guint8[]){0xff, 0x3f, 0, 0xff, 0x3f, 0}, 6);
        memcpy(data + 39, (guint8[]){0xff, 0xff, 0xff, 0x0f}, 4);
    } else {
        memset(data + 6, 0x70, 4);
    }
    assert_refused(file, "megapixels");
}
END_TEST

START_TEST(a_damaged_image_opens_or_says_why)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GBytes) whole = marked_file(_i, 6, NULL);
    const int size = (int)g_bytes_get_size(whole);
    for (int i = 0; i < 300; i++) {
        guint8 *data = g_memdup2(g_bytes_get_data(whole, NULL), (size_t)size);
        data[g_rand_int_range(random, 0, size)] = (guint8)g_rand_int(random);
        g_autoptr(GBytes) file = g_bytes_new_take(data, (size_t)size);
        g_autoptr(GError) error = NULL;
        g_autoptr(Image) image = image_decode(file, NULL, &error);
        ck_assert(!image != !error);
    }
}
END_TEST

START_TEST(the_samples_match_imagemagick)
{
    g_autofree char *samples = sample_path("images");
    if (!samples) {
        skip_for_samples();
        return;
    }
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *out = g_build_filename(folder, "out.png", NULL);
    g_autofree char *target = g_strconcat("PNG24:", out, NULL);
    g_autoptr(GDir) files = g_dir_open(samples, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(samples, name, NULL);
        g_autofree char *first_frame = g_strconcat(path, "[0]", NULL);
        const char *argv[] = {"convert", first_frame,   "-auto-orient", "-colorspace",
                              "sRGB",    "-background", "white",        "-alpha",
                              "remove",  "-strip",      target,         NULL};
        int status = -1;
        g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                     &status, NULL);
        ck_assert_int_eq(status, 0);
        g_autoptr(GBytes) reference = file_read(out, NULL);
        g_auto(Pixels) wanted = decode_pixels(reference);
        g_autoptr(Drawing) drawing = drawing_open(path, NULL);
        ck_assert_msg(drawing, "%s does not open", name);
        g_auto(Pixels) shown =
            render_scene(drawing->scene, TRANSFORM_IDENTITY, wanted.width, wanted.height);
        /* Sixteen bits are rounded to eight before their gamma is applied. */
        const int tolerance = g_str_has_suffix(name, "16.png") ? 7 : 2;
        ck_assert_msg(count_differences(wanted, shown, tolerance) == 0, "%s differs", name);
    }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("image formats", &tests);
    tcase_add_loop_test(tests, every_orientation_is_upright_also_after_saving, 0, RASTER_GIF);
    tcase_add_loop_test(tests, metadata_and_trailing_data_are_stripped, 0, RASTER_NONE);
    tcase_add_loop_test(tests, a_colour_profile_is_followed_also_after_saving, 0, RASTER_GIF);
    tcase_add_test(tests, a_gif_shows_its_first_frame);
    tcase_add_loop_test(tests, an_animations_later_frames_are_reported, 0,
                        G_N_ELEMENTS(animated_kinds));
    tcase_add_test(tests, a_grey_profile_is_followed);
    tcase_add_test(tests, inks_are_converted_through_their_profile_if_they_have_one);
    tcase_add_loop_test(tests, an_image_cut_anywhere_before_its_end_marker_is_refused, 0,
                        RASTER_NONE);
    tcase_add_loop_test(tests, an_image_that_lacks_only_its_end_marker_opens_whole, 0, RASTER_NONE);
    tcase_add_test(tests, a_progressive_jpeg_needs_every_scan_but_no_end_marker);
    tcase_add_test(tests, a_photo_with_no_end_marker_opens);
    tcase_add_loop_test(tests, another_image_format_is_named_whatever_the_file_is_called, 0,
                        G_N_ELEMENTS(other_images));
    tcase_add_loop_test(tests, any_other_format_is_named, 0, G_N_ELEMENTS(other_files));
    tcase_add_test(tests, a_jpeg_that_lacks_rows_is_refused_despite_its_end_marker);
    tcase_add_loop_test(tests, an_image_that_claims_too_many_pixels_is_refused, 0, RASTER_NONE);
    tcase_add_loop_test(tests, a_damaged_image_opens_or_says_why, 0, RASTER_NONE);
    tcase_add_test(tests, the_samples_match_imagemagick);
    return made;
}
