/* PNG, JPEG, WebP and GIF files: orientation, colour, metadata and damage. */
#include "support.h"

#include "formats/file.h"
#include "formats/image_file.h"
#include "formats/image_scrub.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>
#include <libdeflate.h>
#include <string.h>
#include <webp/encode.h>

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

START_TEST(a_colour_profile_is_followed_also_after_saving)
{
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    cmsHPROFILE made = cmsCreate_sRGBProfile();
    cmsWriteTag(made, cmsSigRedTRCTag, linear);
    guint8 bytes[4096];
    cmsUInt32Number size = 0;
    ck_assert(cmsSaveProfileToMem(made, NULL, &size) && size <= sizeof bytes);
    ck_assert(cmsSaveProfileToMem(made, bytes, &size));
    cmsCloseProfile(made);
    cmsFreeToneCurve(linear);
    g_autoptr(GBytes) profile = g_bytes_new(bytes, size);
    g_autoptr(GBytes) file = marked_file(_i, 1, profile);
    g_autoptr(Image) image = decoded(file);
    g_auto(Pixels) pixels = decode_pixels(image_source(image)->bytes);
    /* Half of the light is 188 in sRGB. */
    ck_assert_double_eq_tol(255 * color_channel(pixel_at(pixels, 30, 14), 0), 188, 2);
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

START_TEST(an_image_cut_anywhere_is_refused)
{
    g_autoptr(GBytes) file = marked_file(_i, 1, NULL);
    for (size_t length = 0; length < g_bytes_get_size(file); length++)
        assert_refused(g_bytes_unref_to_array(g_bytes_new(g_bytes_get_data(file, NULL), length)),
                       length < 12 ? "the image is " : "the image is cut short");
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
        skip("there are no sample images");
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
    tcase_add_loop_test(tests, an_image_cut_anywhere_is_refused, 0, RASTER_NONE);
    tcase_add_test(tests, a_jpeg_that_lacks_rows_is_refused_despite_its_end_marker);
    tcase_add_loop_test(tests, an_image_that_claims_too_many_pixels_is_refused, 0, RASTER_NONE);
    tcase_add_loop_test(tests, a_damaged_image_opens_or_says_why, 0, RASTER_NONE);
    tcase_add_test(tests, the_samples_match_imagemagick);
    return made;
}
