/* Decoding and journaling when threads or time are short. */
#include "support/support.h"

#include "base/headroom.h"
#include "formats/image/file.h"
#include "formats/journal/file.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* This needs stdio.h first. */
#include <jpeglib.h>

static void *do_nothing(void *unused) {
    return unused;
}

/* Gives the stack size that there was. With no room for a stack, no thread starts. */
static size_t set_stack_size(size_t size) {
    pthread_attr_t attributes;
    size_t old = 0;
    pthread_getattr_default_np(&attributes);
    pthread_attr_getstacksize(&attributes, &old);
    pthread_attr_setstacksize(&attributes, size);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    return old;
}

static size_t usual_stack_size;

static void forbid_threads(void) {
    usual_stack_size = set_stack_size((size_t)1 << 60);
    ck_assert_ptr_null(g_thread_try_new("test", do_nothing, NULL, NULL));
}

static void allow_threads(void) {
    set_stack_size(usual_stack_size);
}

static GBytes *blank_png(int side) {
    g_auto(Pixels) pixels = {g_new0(uint32_t, (size_t)side * (size_t)side), side, side};
    return png_encode(pixels);
}

START_TEST(images_are_decoded_with_no_other_thread)
{
    g_autoptr(GBytes) png = blank_png(4);
    g_autoptr(Image) usual = image_decode(png, NULL, NULL);
    g_autofree char *uri = image_source_uri(image_source(usual));
    ImageOrder orders[] = {{.data_uri = uri}, {.data_uri = uri}};
    forbid_threads();
    image_decode_uris(orders, G_N_ELEMENTS(orders));
    allow_threads();
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        g_autoptr(Image) image = orders[i].image;
        ck_assert_str_eq(image_source(image)->key, image_source(usual)->key);
    }
}
END_TEST

START_TEST(a_journal_is_written_with_no_other_thread)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autoptr(GBytes) record = g_bytes_new_static("record", 6);
    JournalFile *file = journal_file_new(folder);
    forbid_threads();
    journal_file_replace(file, record, record);
    journal_file_append(file, record);
    journal_file_close(file);
    allow_threads();
    g_autoptr(GPtrArray) paths = journal_files_in(folder);
    ck_assert_uint_eq(paths->len, 1);
    g_autoptr(GPtrArray) records = journal_file_records(paths->pdata[0], G_MAXUINT);
    ck_assert_uint_eq(records->len, 3);
}
END_TEST

/* A progressive JPEG, with so many more copies of its last scan. */
static GBytes *jpeg_with_scans(int more) {
    struct jpeg_error_mgr messages;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&messages)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPLE[]){128}}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);

    const guint end = (guint)size - 2;
    guint scan = end;
    while (data[scan] != 0xff || data[scan + 1] != 0xda)
        scan--;
    GByteArray *file = g_byte_array_append(g_byte_array_new(), data, end);
    for (int i = 0; i < more; i++)
        g_byte_array_append(file, data + scan, end - scan);
    g_byte_array_append(file, data + end, 2);
    free(data);
    return g_byte_array_free_to_bytes(file);
}

START_TEST(a_jpeg_cannot_ask_for_endless_passes)
{
    g_autoptr(GBytes) file = jpeg_with_scans(_i ? 500 : 400);
    g_autoptr(GError) error = NULL;
    g_autoptr(Image) image = image_decode(file, NULL, &error);
    ck_assert_int_eq(image == NULL, _i);
    ck_assert_pstr_eq(error ? error->message : NULL,
                      _i ? "the image has more than 500 scans" : NULL);
}
END_TEST

START_TEST(the_caps_of_control_groups_count)
{
    static const char *const files[][3] = {{"a", "memory.max", "300\n"},
                                           {"a/b", "memory.max", "max\n"},
                                           {"a/b", "memory.swap.max", "5\n"},
                                           {"memory/c", "memory.limit_in_bytes", "200\n"},
                                           {"memory/c", "memory.memsw.limit_in_bytes", "210\n"}};
    g_autoptr(TempFolder) root = temp_folder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *group = g_build_filename(root, files[i][0], NULL);
        g_mkdir_with_parents(group, 0700);
        g_free(write_text(group, files[i][1], files[i][2]));
    }
    ck_assert_double_eq(memory_within_groups("0::/a/b\n", root, 1000, 50), 305);
    ck_assert_double_eq(memory_within_groups("0::/a\n", root, 100, 50), 150);
    ck_assert_double_eq(memory_within_groups("5:cpu:/a\n4:memory:/c\n0::/\n", root, 1000, 50), 210);
    ck_assert_double_eq(memory_within_groups("", root, 1000, 50), 1050);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("shortage", &tests);
    tcase_add_test(tests, images_are_decoded_with_no_other_thread);
    tcase_add_test(tests, a_journal_is_written_with_no_other_thread);
    tcase_add_loop_test(tests, a_jpeg_cannot_ask_for_endless_passes, 0, 2);
    tcase_add_test(tests, the_caps_of_control_groups_count);
    return made;
}
