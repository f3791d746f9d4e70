/* When an image's pixels are made, and when they are let go. */
#include "support/image_kit.h"

#include "base/file.h"
#include "base/progress.h"
#include "formats/image/file.h"
#include "formats/image/scrub.h"
#include "formats/native/parse.h"
#include "paint/image/loading.h"
#include "scene/images/redactions.h"

#define ONE_IMAGE "{'id':'i','type':'image','asset':'a'}"

enum { PNG, JPEG, TURNED_JPEG, WEBP, GIF, KINDS };

static GBytes *file_of_kind(int kind) {
    static const char gif[] = "GIF89a\3\0\2\0\x80\0\0\xff\0\0\0\0\0!\xf9\4\0\0\0\0\0"
                              ",\4\0\0\0\1\0\1\0\0\2\2D\1\0;";
    g_auto(Pixels) pixels = photo_pixels(90, 50, 1);
    if (kind == GIF)
        return g_bytes_new_static(gif, sizeof gif - 1);
    if (kind == PNG || kind == WEBP)
        return kind == PNG ? png_encode(pixels) : webp_of(pixels, 80);
    GByteArray *jpeg = g_bytes_unref_to_array(jpeg_of(pixels, 80));
    if (kind == TURNED_JPEG)
        jpeg_add_orientation(jpeg, 6);
    return g_byte_array_free_to_bytes(jpeg);
}

static Drawing *skim(const char *objects, GBytes *const *files, GError **error) {
    g_autoptr(GBytes) file = file_with_assets(objects, files);
    return drawing_skim(file, "test", error);
}

static void *first_pixel(void *image) {
    return image_pixels(image).argb;
}

START_TEST(a_skimmed_image_is_decoded_once_by_whichever_thread_needs_it)
{
    g_autoptr(GBytes) file = file_of_kind(_i);
    g_autoptr(Drawing) lazy = skim(ONE_IMAGE, (GBytes *[]){file, NULL}, NULL);
    g_autoptr(Drawing) eager = drawing_with_assets(ONE_IMAGE, (GBytes *[]){file, NULL});
    g_autofree char *of_lazy = saved_text(lazy), *of_eager = saved_text(eager);
    ck_assert_str_eq(of_lazy, of_eager);
    Image *image = image_in(lazy, "i");
    ck_assert_uint_eq(image_pixel_weight(image), 0);
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("reader", first_pixel, image);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        ck_assert_ptr_eq(g_thread_join(threads[i]), first_pixel(image));
    ck_assert(drawing_load_images(lazy, NULL));
    ck_assert_uint_eq(count_differences(image_pixels(image), image_pixels(image_in(eager, "i")), 0),
                      0);
}
END_TEST

START_TEST(a_redaction_of_one_image_has_no_other_decoded)
{
    g_autoptr(GBytes) first = file_of_kind(PNG), second = file_of_kind(JPEG);
    g_autoptr(Drawing) drawing =
        skim(ONE_IMAGE ",{'id':'j','type':'image','asset':'b','redactions':[[1,1,9,9]]}",
             (GBytes *[]){first, second, NULL}, NULL);
    g_free(saved_text(drawing));
    ck_assert_uint_eq(image_pixel_weight(image_in(drawing, "i")), 0);
}
END_TEST

/* The list is made longer by hand, so only a look at the pixels shows that they are not black. */
START_TEST(burnt_redactions_are_believed_until_the_image_is_decoded_or_gets_more)
{
    g_autoptr(GBytes) png = file_of_kind(PNG);
    g_autoptr(Drawing) first = drawing_with_assets(
        "{'id':'i','type':'image','asset':'a','redactions':[[1,1,9,9]]}", (GBytes *[]){png, NULL});
    g_autofree char *saved = saved_text(first);
    g_autoptr(GString) edited = g_string_new(saved);
    ck_assert_uint_eq(g_string_replace(edited, "[1,1,9,9]", "[1,1,9,9],[30,30,5,5]", 1), 1);
    g_autoptr(GBytes) file = g_bytes_new(edited->str, edited->len);
    g_autoptr(Drawing) drawing = drawing_skim(file, "test", NULL);
    g_autofree char *untouched = saved_text(drawing);
    ck_assert_str_eq(untouched, edited->str);
    if (_i == 0)
        ck_assert(drawing_load_images(drawing, NULL));
    else
        redactions_add(drawing->scene, 0, (Rect){60, 1, 5, 5});
    g_autoptr(Drawing) opened = saved_and_opened(drawing);
    ck_assert_uint_eq(pixel_at(image_pixels(image_in(opened, "i")), 32, 32), COLOR_BLACK);
}
END_TEST

static GBytes *bad_file(int fault) {
    if (fault == 0) {
        g_auto(Pixels) wide = photo_pixels(IMAGE_SIDE_LIMIT + 1, 1, 1);
        return png_encode(wide);
    }
    GByteArray *png = g_bytes_unref_to_array(file_of_kind(PNG));
    if (fault == 1)
        g_byte_array_set_size(png, png->len / 2);
    else
        png->data[png->len / 2] ^= 1;
    return g_byte_array_free_to_bytes(png);
}

START_TEST(skimming_refuses_a_bad_image_at_once)
{
    static const char *const causes[] = {"larger than", "cut short", "damaged"};
    g_autoptr(GBytes) file = bad_file(_i);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(skim(ONE_IMAGE, (GBytes *[]){file, NULL}, &error));
    ASSERT_CONTAINS(error->message, "asset \"a\"");
    ASSERT_CONTAINS(error->message, causes[_i]);
}
END_TEST

START_TEST(damage_that_only_decoding_finds_is_reported_then)
{
    GByteArray *jpeg = g_bytes_unref_to_array(file_of_kind(JPEG));
    g_autoptr(GBytes) file =
        g_byte_array_free_to_bytes(g_byte_array_remove_range(jpeg, jpeg->len - 402, 400));
    g_autoptr(Drawing) drawing = skim(ONE_IMAGE, (GBytes *[]){file, NULL}, NULL);
    ck_assert_int_eq(image_pixels(image_in(drawing, "i")).width, 90);
    g_autoptr(GError) error = NULL;
    ck_assert(!drawing_load_images(drawing, &error));
    ASSERT_CONTAINS(error->message, "asset \"a\": the image is cut short, or damaged");
    g_autoptr(GBytes) saved = drawing_serialize(drawing);
    ck_assert(!drawing_would_reopen(drawing, saved, NULL));
}
END_TEST

#define STRIPED_SVG                                                                                \
    "<svg xmlns='http://www.w3.org/2000/svg' width='1500' height='900'>"                           \
    "<path d='M0 0L1500 900M9 0L1500 890' stroke='red'/></svg>"

START_TEST(cancelled_work_leaves_nothing_behind)
{
    static const char objects[] = "{'id':'i','type':'image','asset':'a','redactions':[[1,1,2,2]]}";
    g_autoptr(GBytes) file =
        _i < GIF ? file_of_kind(_i) : g_bytes_new_static(STRIPED_SVG, sizeof STRIPED_SVG - 1);
    g_autoptr(Drawing) stopped = skim(objects, (GBytes *[]){file, NULL}, NULL);
    g_autoptr(Drawing) calm = skim(objects, (GBytes *[]){file, NULL}, NULL);
    Progress cancelled = {.is_cancelled = true};
    progress_here = &cancelled;
    g_free(saved_text(stopped));
    image_digest(image_in(stopped, "i"));
    image_pixels_for(image_in(stopped, "i"), (Size){9, 9});
    progress_here = NULL;
    g_autofree char *after = saved_text(stopped), *wanted = saved_text(calm);
    ck_assert_str_eq(after, wanted);
    ck_assert_str_eq(image_digest(image_in(stopped, "i")), image_digest(image_in(calm, "i")));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("image loading", &tests);
    tcase_add_loop_test(tests, a_skimmed_image_is_decoded_once_by_whichever_thread_needs_it, 0,
                        KINDS);
    tcase_add_test(tests, a_redaction_of_one_image_has_no_other_decoded);
    tcase_add_loop_test(
        tests, burnt_redactions_are_believed_until_the_image_is_decoded_or_gets_more, 0, 2);
    tcase_add_loop_test(tests, skimming_refuses_a_bad_image_at_once, 0, 3);
    tcase_add_test(tests, damage_that_only_decoding_finds_is_reported_then);
    tcase_add_loop_test(tests, cancelled_work_leaves_nothing_behind, 0, KINDS);
    return made;
}
