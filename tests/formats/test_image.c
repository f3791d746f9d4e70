/* Image files in, and PNG out. */
#include "support/support.h"

#include "base/file.h"
#include "formats/export/export.h"
#include "formats/image/file.h"
#include "formats/image/scrub.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#define RED ((Color)0xff0000ff)

static GBytes *noise_file(int width, int height) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Pixels) pixels = {g_new(uint32_t, (size_t)width * height), width, height};
    for (int i = 0; i < width * height; i++)
        pixels.argb[i] = g_rand_int(random) | 0xff010101;
    return png_encode(pixels);
}

static Drawing *open_bytes(GBytes *file) {
    g_autoptr(GError) error = NULL;
    Drawing *drawing = drawing_from_bytes(file, "test", &error);
    ck_assert_msg(drawing, "%s", error->message);
    return drawing;
}

static Pixels exported(Drawing *drawing, ExportOptions options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = export_png(drawing, &options, &error);
    ck_assert_msg(png, "%s", error->message);
    return decode_pixels(png);
}

/* Opens the image, saves that drawing, loads it again and exports it. */
static Pixels after_a_round_trip(GBytes *file) {
    g_autoptr(Drawing) opened = open_bytes(file);
    ck_assert(!opened->is_native);
    g_autoptr(GBytes) saved = drawing_serialize(opened);
    g_autoptr(Drawing) reloaded = open_bytes(saved);
    return exported(reloaded, (ExportOptions){.has_background = true, .background = COLOR_NONE});
}

START_TEST(an_image_that_is_too_wide_is_refused)
{
    g_autoptr(GBytes) file = noise_file(IMAGE_SIDE_LIMIT + 1, 1);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(drawing_from_bytes(file, "test", &error));
    ASSERT_CONTAINS(error->message, "test: the image is larger than");
}
END_TEST

START_TEST(a_lone_image_exports_pixel_for_pixel)
{
    g_autoptr(GBytes) file = noise_file(601, 333);
    g_auto(Pixels) original = decode_pixels(file);
    g_auto(Pixels) copy = after_a_round_trip(file);
    ck_assert_uint_eq(count_differences(original, copy, 0), 0);
}
END_TEST

START_TEST(crops_and_redactions_are_in_source_pixels)
{
    g_autoptr(GBytes) file = noise_file(40, 40);
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autofree char *json =
        g_strdup_printf("{'format':'dyndraw','version':1,'objects':[{'type':'image','asset':'a',"
                        "'crop':[10,5,20,30],'redactions':[[12.5,10,4,4]]}],"
                        "'assets':{'a':'data:image/png;base64,%s'}}",
                        encoded);
    g_autoptr(Drawing) drawing = parse_drawing(json);
    g_auto(Pixels) original = decode_pixels(file);
    g_auto(Pixels) shown = exported(drawing, (ExportOptions){0});
    ck_assert(shown.width == 20 && shown.height == 30);
    for (int y = 5; y < 35; y++)
        for (int x = 10; x < 30; x++) {
            const bool is_redacted = x >= 12 && x < 17 && y >= 10 && y < 14;
            ck_assert_uint_eq(pixel_at(shown, x - 10, y - 5),
                              is_redacted ? COLOR_BLACK : pixel_at(original, x, y));
        }
}
END_TEST

static Pixels painted(Image *image, double scale) {
    BoxPainter recorder = recorder_new();
    paint_image(recorder.ref, image, rect_of_size(image_size(image)));
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    return render_picture(picture, transform_scaling(scale, (Point){0.3, 0.6}), 150, 150);
}

static const double scales[] = {0.01, 0.11, 0.37, 0.5, 1, 1.7};

START_TEST(a_shrunk_cut_shows_nothing_that_it_hides)
{
    const Rect crop = {13, 7, 70, 81}, redaction = {21, 33, 17, 5};
    g_autoptr(GBytes) file = noise_file(101, 99);
    const Pixels other = decode_pixels(file);
    for (int y = 0; y < other.height; y++)
        for (int x = 0; x < other.width; x++) {
            const Point at = {x + 0.5, y + 0.5};
            if (!rect_contains(crop, at) || rect_contains(redaction, at))
                other.argb[y * other.width + x] = 0xffff0000;
        }
    g_autoptr(Image) first = image_decode(file, NULL, NULL);
    g_autoptr(Image) second = image_new(other, (ImageSource){0});
    g_autoptr(Image) first_cut = image_cut(first, crop, &redaction, 1);
    g_autoptr(Image) second_cut = image_cut(second, crop, &redaction, 1);
    g_auto(Pixels) a = painted(first_cut, scales[_i]);
    g_auto(Pixels) b = painted(second_cut, scales[_i]);
    ck_assert_uint_eq(count_differences(a, b, 0), 0);
    ck_assert_uint_ne(pixel_at(a, 0, 0) & pixel_at(a, 0, 1), COLOR_WHITE);
}
END_TEST

START_TEST(a_cut_of_a_cut_hides_what_either_does)
{
    g_autoptr(GBytes) file = noise_file(40, 40);
    g_autoptr(Image) image = image_decode(file, NULL, NULL);
    g_autoptr(Image) once = image_cut(image, (Rect){10, 10, 20, 20}, &(Rect){15, 15, 1, 1}, 1);
    g_autoptr(Image) twice = image_cut(once, (Rect){5, 5, 9, 9}, &(Rect){6, 5, 1, 1}, 1);
    ck_assert_uint_eq(pixel_at(image_pixels(twice), 0, 0), COLOR_BLACK);
    ck_assert_uint_eq(pixel_at(image_pixels(twice), 1, 0), COLOR_BLACK);
    ck_assert_uint_eq(pixel_at(image_pixels(twice), 2, 0), pixel_at(image_pixels(image), 17, 15));
}
END_TEST

START_TEST(fine_stripes_shrink_to_an_even_grey)
{
    enum { SIDE = 800 };
    const Pixels stripes = {g_new(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    for (int i = 0; i < SIDE * SIDE; i++)
        stripes.argb[i] = i % 2 ? 0xffffffff : 0xff000000;
    g_autoptr(Image) image = image_new(stripes, (ImageSource){0});
    g_auto(Pixels) small = painted(image, 0.037);
    for (int x = 1; x < 29; x++)
        ck_assert_double_eq_tol(color_channel(pixel_at(small, x, 10), 0), 0.5, 0.01);
}
END_TEST

static const char red_box[] =
    "{'type':'rect','x':-30,'y':7,'w':100,'h':50,'fill':'#f00','stroke':'none'}";

static const struct {
    ExportOptions options;
    int width, height;
    Color corner;
} exports[] = {
    {{.scale = 0}, 120, 70, COLOR_WHITE},
    {{.scale = 2}, 240, 140, COLOR_WHITE},
    {{.width = 60}, 60, 35, COLOR_WHITE},
    {{.has_padding = true, .padding = 0}, 100, 50, RED},
    {{.has_padding = true, .padding = 25}, 150, 100, COLOR_WHITE},
    {{.has_background = true, .background = COLOR_NONE}, 120, 70, COLOR_NONE},
    {{.has_background = true, .background = 0x0000ff80}, 120, 70, 0x00008080},
};

START_TEST(an_export_follows_its_options)
{
    g_autoptr(Drawing) drawing = parse_objects(red_box);
    g_auto(Pixels) pixels = exported(drawing, exports[_i].options);
    ck_assert_int_eq(pixels.width, exports[_i].width);
    ck_assert_int_eq(pixels.height, exports[_i].height);
    ck_assert_uint_eq(pixel_at(pixels, 0, 0), exports[_i].corner);
    ck_assert_uint_eq(pixel_at(pixels, pixels.width - 1, pixels.height - 1), exports[_i].corner);
    ck_assert_uint_eq(pixel_at(pixels, pixels.width / 2, pixels.height / 2), RED);
}
END_TEST

START_TEST(a_frame_exports_alone_and_unpadded)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'rect','w':200,'h':200,'fill':'#00f'},"
                      "{'type':'frame','name':'Home','w':80,'h':60,'fill':'#f00'}");
    g_auto(Pixels) pixels = exported(drawing, (ExportOptions){.frame = "Home"});
    ck_assert(pixels.width == 80 && pixels.height == 60);
    ck_assert_uint_eq(pixel_at(pixels, 40, 30), RED);
}
END_TEST

START_TEST(an_impossible_export_says_why)
{
    g_autoptr(Drawing) drawing = parse_objects(red_box);
    const ExportOptions options[] = {{.frame = "Home"}, {.scale = 1000}};
    const char *const causes[] = {"no frame named \"Home\"", "120000 by 70000"};
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_png(drawing, &options[_i], &error));
    ASSERT_CONTAINS(error->message, causes[_i]);
}
END_TEST

START_TEST(every_sample_image_opens_and_exports)
{
    g_autofree char *folder = sample_path("images");
    if (!folder) {
        skip_for_samples();
        return;
    }
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_autofree char *upright_path = g_build_filename(folder, "exif-orientation-1.jpg", NULL);
    g_autoptr(GBytes) upright_file = file_read(upright_path, NULL);
    g_auto(Pixels) upright = decode_pixels(upright_file);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) file = file_read(path, NULL);
        g_auto(Pixels) original = decode_pixels(file);
        g_auto(Pixels) copy = after_a_round_trip(file);
        ck_assert_msg(count_differences(original, copy, 0) == 0, "%s changed", name);
        if (g_str_has_prefix(name, "exif-orientation"))
            ck_assert_msg(count_differences(upright, copy, 128) == 0, "%s is not upright", name);
    }
}
END_TEST

START_TEST(a_photo_stays_a_jpeg_with_no_metadata)
{
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 32, 16);
    gdk_pixbuf_fill(pixbuf, 0x2060c0ff);
    char *data = NULL;
    gsize size = 0;
    ck_assert(gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "jpeg", NULL, NULL));
    GByteArray *turned = g_byte_array_new_take((guint8 *)data, size);
    g_autoptr(GBytes) plain = g_bytes_new(data, size);
    jpeg_add_orientation(turned, 6);
    g_autoptr(GBytes) tagged = g_byte_array_free_to_bytes(turned);

    g_autoptr(Image) untouched = image_decode(plain, NULL, NULL);
    g_autoptr(GBytes) same = jpeg_encode(untouched);
    ck_assert(g_bytes_equal(same, plain));
    g_autoptr(Image) cropped = image_cut(untouched, (Rect){0, 0, 8, 8}, NULL, 0);
    ck_assert(image_is_photo(cropped));
    g_autoptr(Image) upright = image_decode(tagged, NULL, NULL);
    g_autoptr(GBytes) again = jpeg_encode(upright);
    g_autoptr(Image) read = image_decode(again, NULL, NULL);
    ck_assert_double_eq(image_size(read).w, 16);
    ck_assert(!g_bytes_equal(again, image_source(upright)->bytes));
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("image", &tests);
    tcase_add_test(tests, a_photo_stays_a_jpeg_with_no_metadata);
    tcase_add_test(tests, an_image_that_is_too_wide_is_refused);
    tcase_add_loop_test(tests, a_shrunk_cut_shows_nothing_that_it_hides, 0, G_N_ELEMENTS(scales));
    tcase_add_test(tests, a_cut_of_a_cut_hides_what_either_does);
    tcase_add_test(tests, fine_stripes_shrink_to_an_even_grey);
    tcase_add_test(tests, a_lone_image_exports_pixel_for_pixel);
    tcase_add_test(tests, crops_and_redactions_are_in_source_pixels);
    tcase_add_loop_test(tests, an_export_follows_its_options, 0, G_N_ELEMENTS(exports));
    tcase_add_test(tests, a_frame_exports_alone_and_unpadded);
    tcase_add_loop_test(tests, an_impossible_export_says_why, 0, 2);
    tcase_add_test(tests, every_sample_image_opens_and_exports);
    return made;
}
