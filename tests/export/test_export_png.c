/* A PNG that is put together from bands and blanks is the picture that one plain pass paints. */
#include "formats/export/page.h"
#include "formats/image/codecs.h"
#include "formats/image/file.h"
#include "paint/image/png_writer.h"
#include "support/support.h"

#include <libdeflate.h>
#include <sched.h>
#include <string.h>

enum { COLOR_TYPE_AT = 25, RGB = 2, RGBA = 6 };

static uint32_t number_at(const guint8 *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static guint8 color_type(GBytes *png) {
    return ((const guint8 *)g_bytes_get_data(png, NULL))[COLOR_TYPE_AT];
}

/* libpng forgives a stream whose end or checksum is wrong, and other readers do not. */
static void assert_stream_is_whole(GBytes *png, PngShape shape) {
    gsize size = 0;
    const guint8 *file = g_bytes_get_data(png, &size);
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (const guint8 *chunk = file + 8; chunk < file + size; chunk += 12 + number_at(chunk))
        if (memcmp(chunk + 4, "IDAT", 4) == 0)
            g_byte_array_append(stream, chunk + 8, number_at(chunk));
    const size_t plain_size = png_row_size(shape) * (size_t)shape.height;
    g_autofree guint8 *plain = g_malloc(plain_size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    ck_assert_int_eq(
        libdeflate_zlib_decompress(inflater, stream->data, stream->len, plain, plain_size, NULL),
        LIBDEFLATE_SUCCESS);
    libdeflate_free_decompressor(inflater);
}

static GBytes *written_from(Pixels pixels, PngShape shape, bool is_backwards) {
    g_auto(PngWriter) writer;
    png_writer_init(&writer, shape);
    g_autofree Rows *inked = g_new(Rows, (size_t)columns_in(pixels.width));
    for (int column = 0; column < columns_in(pixels.width); column++)
        inked[column] = (Rows){0, STRIP_HEIGHT};
    const int count = strips_in(pixels.height);
    for (int i = 0; i < count; i++) {
        const int top = (is_backwards ? count - 1 - i : i) * STRIP_HEIGHT;
        const Pixels rows = {pixels.argb + (size_t)top * (size_t)pixels.width, pixels.width,
                             MIN(STRIP_HEIGHT, pixels.height - top)};
        ck_assert(png_writer_add(&writer, &(Strip){top, rows, inked, {0}}));
    }
    return png_writer_take_file(&writer);
}

static const PngShape shapes[] = {{1, 1, false},      {1, 3000, true},   {64, 128, false},
                                  {65, 129, true},    {700, 400, false}, {3001, 260, true},
                                  {6400, 130, false}, {32767, 20, false}};

START_TEST(strips_in_any_order_give_the_same_whole_file)
{
    const PngShape shape = shapes[_i];
    const int area = shape.width * shape.height;
    g_auto(Pixels) pixels = {g_new(uint32_t, (size_t)area), shape.width, shape.height};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int i = 0; i < area; i++)
        pixels.argb[i] = shape.has_alpha ? 0 : 0xff102030;
    for (int run = 0; run < 30; run++) {
        const int start = g_rand_int_range(random, 0, area);
        for (int i = start; i < MIN(start + run * run * run, area); i++)
            pixels.argb[i] = 0xff000000 | g_rand_int(random);
    }
    g_autoptr(GBytes) png = written_from(pixels, shape, false);
    g_autoptr(GBytes) backwards = written_from(pixels, shape, true);
    ck_assert(g_bytes_equal(png, backwards));
    assert_stream_is_whole(png, shape);
    g_auto(Pixels) decoded = decode_pixels(png);
    ck_assert_uint_eq(count_differences(pixels, decoded, 0), 0);
}
END_TEST

static const char SPARSE[] = "{'type':'rect','x':0,'y':0,'w':90,'h':700,'fill':'#f00'},"
                             "{'type':'rect','x':5000,'y':120,'w':50,'h':9,'fill':'#00f'},"
                             "{'type':'rect','x':40,'y':245,'w':3000,'h':200,'fill':'#00ff0080'},"
                             "{'type':'rect','x':900,'y':900,'hidden':true},"
                             "{'type':'text','x':4000,'y':1130,'text':'Far away'}";

START_TEST(an_export_is_what_one_pass_paints)
{
    g_autoptr(Drawing) drawing = parse_objects(SPARSE);
    g_auto(ExportPage) page = {0};
    ck_assert(export_page_plan(&page, drawing, &(ExportOptions){0}, NULL));
    g_autoptr(GBytes) png = export_png(drawing, &(ExportOptions){0}, NULL);
    g_auto(Pixels) banded = decode_pixels(png);
    g_auto(Pixels) whole =
        render_scene(drawing->scene, export_page_to_pixels(&page), banded.width, banded.height);
    ck_assert_uint_eq(count_differences(whole, banded, 16), 0);
    assert_stream_is_whole(png, (PngShape){banded.width, banded.height, false});
    ck_assert_uint_lt(g_bytes_get_size(png), (size_t)(banded.width * banded.height / 100));
}
END_TEST

START_TEST(one_core_gives_the_same_bytes)
{
    g_autoptr(Drawing) drawing = parse_objects(SPARSE);
    g_autoptr(GBytes) by_all = export_png(drawing, &(ExportOptions){0}, NULL);
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_getaffinity(0, sizeof all, &all), 0);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    g_autoptr(GBytes) by_one = export_png(drawing, &(ExportOptions){0}, NULL);
    ck_assert_int_eq(sched_setaffinity(0, sizeof all, &all), 0);
    ck_assert(g_bytes_equal(by_all, by_one));
}
END_TEST

START_TEST(alpha_is_stored_only_if_a_pixel_needs_it)
{
    static const char *const objects[] = {
        "{'type':'rect','w':50,'h':600,'fill':'#f00','stroke':'none','radius':0}",
        "{'type':'rect','w':50,'h':590,'fill':'#f00','stroke':'none','radius':0},"
        "{'type':'rect','y':590,'w':20,'h':10,'fill':'#f00','stroke':'none','radius':0}"};
    g_autoptr(Drawing) drawing = parse_objects(objects[_i]);
    const ExportOptions clear = {.has_padding = true, .has_background = true};
    g_autoptr(GBytes) png = export_png(drawing, &clear, NULL);
    ck_assert_int_eq(color_type(png), _i ? RGBA : RGB);
    g_auto(Pixels) pixels = decode_pixels(png);
    ck_assert_uint_eq(pixel_at(pixels, 40, 5), 0xff0000ff);
    ck_assert_uint_eq(pixel_at(pixels, 40, 595), _i ? 0 : 0xff0000ff);
}
END_TEST

START_TEST(pngs_are_compared_by_their_pixels)
{
    g_autoptr(Drawing) drawing = parse_objects("{'type':'ellipse','w':200,'h':300}");
    g_autoptr(GBytes) png = export_png(drawing, &(ExportOptions){0}, NULL);
    g_auto(Pixels) pixels = decode_pixels(png);
    g_autoptr(GBytes) same =
        written_from(pixels, (PngShape){pixels.width, pixels.height, true}, false);
    ck_assert(!g_bytes_equal(same, png) && pngs_have_same_pixels(same, png));

    g_autoptr(GBytes) shorter = png_encode((Pixels){pixels.argb, pixels.width, pixels.height - 1});
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(png, 0, g_bytes_get_size(png) / 2);
    g_autoptr(GBytes) text = g_bytes_new_static("text", 4);
    pixels.argb[pixels.width * pixels.height - 1] ^= 1;
    g_autoptr(GBytes) changed = png_encode(pixels);
    GBytes *const others[] = {shorter, cut, text, changed};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        ck_assert(!pngs_have_same_pixels(others[i], png));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("export_png", &tests);
    tcase_add_loop_test(tests, strips_in_any_order_give_the_same_whole_file, 0,
                        G_N_ELEMENTS(shapes));
    tcase_add_test(tests, an_export_is_what_one_pass_paints);
    tcase_add_test(tests, one_core_gives_the_same_bytes);
    tcase_add_loop_test(tests, alpha_is_stored_only_if_a_pixel_needs_it, 0, 2);
    tcase_add_test(tests, pngs_are_compared_by_their_pixels);
    return made;
}
