/* What the app puts on the clipboard, and what it makes of what is pasted or dropped. */
#include "base/file.h"
#include "editor/clipboard/placing.h"
#include "formats/image/file.h"
#include "object/pixels.h"
#include "support/driver.h"

#include <string.h>
#include <sys/stat.h>

/* Stripes, but for a square of `secret` at (10, 10) and another at (50, 10). */
static GBytes *make_png(int width, int height, uint32_t secret) {
    g_auto(Pixels) pixels = {g_new(uint32_t, (size_t)width * height), width, height};
    for (int i = 0; i < width * height; i++) {
        const int x = i % width, y = i / width;
        const bool is_secret = y / 10 == 1 && (x / 10 == 1 || x / 10 == 5);
        pixels.argb[i] = 0xff000000 | (is_secret ? secret : (uint32_t)i % 7 * 0x241f13);
    }
    return png_encode(pixels);
}

static void paste_from_outside(const char *form, GBytes *bytes) {
    box_drop(&app.offer.any);
    press_keys("Ctrl+v");
    answer_paste((Pasted){.form = form, .bytes = bytes});
}

static void paste_words(const char *form, const char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    paste_from_outside(form, bytes);
}

static char *drawing_with_image(uint32_t secret, const char *keys) {
    g_autoptr(GBytes) png = make_png(80, 40, secret);
    g_autofree char *uri = image_source_uri(&(ImageSource){"a", "image/png", png});
    g_autofree char *json =
        g_strdup_printf("{'format':'dyndraw','version':1,'assets':{'a':'%s'},'objects':["
                        "{'id':'shot','type':'image','asset':'a'%s}]}",
                        uri, keys);
    return double_quoted(json);
}

static void open_image(uint32_t secret, const char *keys) {
    g_autofree char *json = drawing_with_image(secret, keys);
    editor_set_drawing(app.editor, parse_drawing(json), NULL);
    press_keys("Ctrl+a");
}

static DynDraw object_at(size_t index) {
    return scene_object(app.editor->scene, index);
}

START_TEST(hidden_pixels_are_in_no_form)
{
    static const char *const forms[] = {FORM_OBJECTS, FORM_TEXT, FORM_PNG, FORM_PNG};
    g_autoptr(GBytes) first = NULL, second = NULL;
    for (uint32_t secret = 0; secret < 2; secret++) {
        open_image(secret * 0xffffff, ",'crop':[30,0,50,40],'redactions':[[50,10,10,10]]");
        press_keys(_i == 3 ? "Ctrl+Shift+c" : "Ctrl+c");
        *(secret ? &second : &first) = copied_form(forms[_i]);
    }
    ck_assert(g_bytes_equal(first, second));
}
END_TEST

START_TEST(within_the_window_a_crop_stays_reversible)
{
    open_image(0, ",'crop':[30,0,50,40]");
    press_keys("Ctrl+x Ctrl+v");
    ck_assert_double_eq(object_crop(object_at(0)).x, 30);
    ck_assert_double_eq(image_size(object_image(object_at(0))).w, 80);
}
END_TEST

START_TEST(an_image_that_comes_again_has_its_redactions)
{
    open_image(0, ",'redactions':[[50,10,10,10]]");
    g_autoptr(GBytes) png = make_png(80, 40, 0);
    paste_from_outside(FORM_PNG, png);
    ck_assert_ptr_eq(object_image(object_at(1)), object_image(object_at(0)));
    ck_assert_ptr_nonnull(object_redactions(object_at(1)));
}
END_TEST

START_TEST(redactions_that_come_with_an_image_reach_its_other_copies)
{
    open_image(0, "");
    g_autofree char *other = drawing_with_image(0, ",'redactions':[[50,10,10,10]]");
    paste_words(FORM_OBJECTS, other);
    ck_assert_ptr_nonnull(object_redactions(object_at(0)));
    press_keys("Ctrl+z");
    ck_assert_ptr_null(object_redactions(object_at(0)));
}
END_TEST

START_TEST(another_drawings_key_does_not_take_an_images_place)
{
    open_image(0, "");
    g_autofree char *other = drawing_with_image(0xffffff, "");
    paste_words(FORM_OBJECTS, other);
    ck_assert_str_ne(image_source(object_image(object_at(1)))->key, "a");
}
END_TEST

START_TEST(a_first_image_has_its_own_size_and_the_view_fits_it)
{
    g_autoptr(GBytes) png = make_png(2001, 1201, 0);
    paste_from_outside(FORM_PNG, png);
    ASSERT_BOX(selected_id(), 0, 0, 2001, 1201);
    ck_assert_double_lt(on_screen((Point){2001, 1201}).x, DRIVER_WIDTH);
    press_keys("Ctrl+z");
    ck_assert_uint_eq(object_count(), 0);
}
END_TEST

START_TEST(an_image_that_was_placed_smaller_is_copied_whole)
{
    open_objects("{'type':'rect','x':-900,'y':0,'w':9,'h':9}");
    g_autoptr(GBytes) png = make_png(2001, 1201, 0);
    paste_from_outside(FORM_PNG, png);
    ck_assert_double_lt(node_of(selected_id())->w, DRIVER_WIDTH);
    press_keys("Ctrl+Shift+c");
    g_autoptr(GBytes) copy = copied_form(FORM_PNG);
    g_auto(Pixels) before = decode_pixels(png), after = decode_pixels(copy);
    ck_assert_uint_eq(count_differences(before, after, 0), 0);
}
END_TEST

START_TEST(a_picture_is_of_the_selection_or_of_everything)
{
    press_keys("Ctrl+Shift+c");
    ck_assert_ptr_null(copied_form(FORM_PNG));
    open_objects("{'id':'a','type':'rect','w':100,'h':80,'fill':'#f00'},"
                 "{'type':'rect','x':400,'w':100,'h':80}");
    for (int selects = 0; selects < 2; selects++) {
        if (selects)
            click_object("a");
        press_keys("Ctrl+Shift+c");
        g_autoptr(GBytes) png = copied_form(FORM_PNG);
        g_auto(Pixels) pixels = decode_pixels(png);
        ck_assert_int_eq(pixels.width / 100, selects ? 1 : 5);
    }
}
END_TEST

START_TEST(a_vast_drawing_is_shrunk_for_the_clipboard)
{
    open_objects("{'type':'rect','w':500000,'h':80}");
    press_keys("Ctrl+a Ctrl+c");
    g_autoptr(GBytes) png = copied_form(FORM_PNG);
    g_auto(Pixels) pixels = decode_pixels(png);
    ck_assert_int_eq(pixels.width / 100, 160);
}
END_TEST

START_TEST(copied_files_are_placed_and_other_links_are_text)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "a shot.png", NULL);
    g_autoptr(GBytes) png = make_png(80, 40, 0);
    ck_assert(file_write(path, png, NULL));
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *list = g_strdup_printf("# two\r\n%s\r\n%s\r\n", uri, uri);
    paste_words(FORM_FILES, list);
    ck_assert_uint_eq(object_count(), 2);
    ck_assert_double_gt(scene_node(app.editor->scene, 1)->x, 80);
    paste_words(FORM_FILES, "mailto:someone\r\n");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "mailto:someone");
}
END_TEST

START_TEST(what_is_broken_is_reported_and_adds_nothing)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *pipe = g_build_filename(folder, "pipe.png", NULL);
    ck_assert_int_eq(mkfifo(pipe, 0600), 0);
    if (_i < 2)
        paste_words(_i == 0 ? FORM_PNG : FORM_OBJECTS, "\x89PNG\r\n\x1a\n");
    else
        place_or_open(app.editor, (const char *[]){pipe, NULL}, (Point){0});
    ck_assert(has_control("dialog"));
    ck_assert_uint_eq(object_count(), 0);
}
END_TEST

START_TEST(pasted_text_is_made_clean)
{
    paste_words(FORM_TEXT, "one\r\ntwo\x1b\xff\n");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "one\ntwo\uFFFD");
}
END_TEST

START_TEST(a_late_answer_goes_nowhere_else)
{
    static const char *const before[] = {"Ctrl+v", "Ctrl+a Enter Ctrl+v"};
    static const char *const meanwhile[] = {"F5", "Esc"};
    open_objects("{'id':'a','type':'text','text':'mine'}");
    press_keys(before[_i]);
    press_keys(meanwhile[_i]);
    g_autoptr(GBytes) text = g_bytes_new_static("late", 4);
    answer_paste((Pasted){.form = FORM_TEXT, .bytes = text});
    ck_assert_uint_eq(object_count(), 1);
    ck_assert_str_eq(property_of("a", "text").text, "mine");
}
END_TEST

START_TEST(a_paste_into_a_label_is_an_undo_step_of_its_own)
{
    open_objects("{'id':'a','type':'text','text':'x'}");
    press_keys("Ctrl+a Enter");
    type_text("ab");
    paste_words(FORM_TEXT, "cd");
    ck_assert_str_eq(property_of("a", "text").text, "abcd");
    press_keys("Ctrl+z");
    ck_assert_str_eq(property_of("a", "text").text, "ab");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("pasting", &tests);
    tcase_add_loop_test(tests, hidden_pixels_are_in_no_form, 0, 4);
    tcase_add_test(tests, within_the_window_a_crop_stays_reversible);
    tcase_add_test(tests, an_image_that_comes_again_has_its_redactions);
    tcase_add_test(tests, redactions_that_come_with_an_image_reach_its_other_copies);
    tcase_add_test(tests, another_drawings_key_does_not_take_an_images_place);
    tcase_add_test(tests, a_first_image_has_its_own_size_and_the_view_fits_it);
    tcase_add_test(tests, an_image_that_was_placed_smaller_is_copied_whole);
    tcase_add_test(tests, a_picture_is_of_the_selection_or_of_everything);
    tcase_add_test(tests, a_vast_drawing_is_shrunk_for_the_clipboard);
    tcase_add_test(tests, copied_files_are_placed_and_other_links_are_text);
    tcase_add_loop_test(tests, what_is_broken_is_reported_and_adds_nothing, 0, 3);
    tcase_add_test(tests, pasted_text_is_made_clean);
    tcase_add_loop_test(tests, a_late_answer_goes_nowhere_else, 0, 2);
    tcase_add_test(tests, a_paste_into_a_label_is_an_undo_step_of_its_own);
    return made;
}
