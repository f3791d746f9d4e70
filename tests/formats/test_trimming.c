/* A saved file holds no cropped pixels unless the user keeps them. */
#include "support/driver.h"
#include "support/image_kit.h"

#include "base/file.h"
#include "editor/files/document.h"
#include "editor/images/markup.h"
#include "formats/image/file.h"
#include "object/pixels.h"

#include <string.h>

static TempFolder *folder;
static char *path;

static void set_up(void) {
    folder = temp_folder_new();
    path = g_build_filename(folder, "shot.dyndraw", NULL);
}

static void tear_down(void) {
    autosave_stop(app.editor);
    g_free(path);
    temp_folder_free(folder);
}

static DynDraw first_object(void) {
    return scene_object(app.editor->scene, 0);
}

static void crop_shot(void) {
    autosave_start(app.editor, folder);
    g_autofree char *shot = source_path("tests/cases/hidden/shot.png");
    document_open_path(app.editor, shot);
    ck_assert(document_write(app.editor, path));
    double_click_at((Point){200, 80});
    drag((Point){100, 20}, (Point){300, 60});
    press_keys("Enter");
    click_at((Point){200, 40});
}

static void assert_size(const Image *image, double width, double height) {
    ck_assert_double_eq(image_size(image).w, width);
    ck_assert_double_eq(image_size(image).h, height);
}

static Drawing *save_and_read(double width, double height) {
    press_keys("Ctrl+s");
    Drawing *saved = drawing_open(path, NULL);
    assert_size(object_image(scene_object(saved->scene, 0)), width, height);
    return saved;
}

static void assert_same_look(Scene *a, Scene *b) {
    g_auto(Pixels) first = render_scene(a, TRANSFORM_IDENTITY, 500, 400);
    g_auto(Pixels) second = render_scene(b, TRANSFORM_IDENTITY, 500, 400);
    ck_assert_uint_eq(count_differences(first, second, 0), 0);
}

START_TEST(cropped_pixels_leave_the_file_but_not_the_window)
{
    crop_shot();
    g_autoptr(Drawing) saved = save_and_read(200, 40);
    assert_same_look(saved->scene, app.editor->scene);
    ck_assert(rect_equal(scene_node(saved->scene, 0)->box, (Rect){100, 20, 200, 40}));
    const Point origin = object_pixel_origin(scene_object(saved->scene, 0));
    ck_assert(origin.x == 100 && origin.y == 20);
    ck_assert(!document_is_unsaved(app.editor));
    if (_i == 0)
        click_control("property-reset-crop");
    else
        press_keys("Ctrl+z");
    drawing_free(save_and_read(400, 160));
}
END_TEST

START_TEST(the_switch_keeps_them_and_is_on_for_a_file_that_has_them)
{
    crop_shot();
    click_control("property-keep_cropped");
    drawing_free(save_and_read(400, 160));
    g_autofree char *text = read_text(path);
    ck_assert_ptr_null(strstr(text, "keep_cropped"));
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    document_open_path(app.editor, path);
    double_click_at((Point){200, 40});
    drag((Point){100, 40}, (Point){150, 40});
    press_keys("Enter");
    ck_assert(rect_equal(object_crop(first_object()), (Rect){150, 20, 150, 40}));
    drawing_free(save_and_read(400, 160));
    click_at((Point){200, 40});
    click_control("property-keep_cropped");
    drawing_free(save_and_read(150, 40));
}
END_TEST

START_TEST(a_crop_from_excalidraw_is_kept)
{
    g_auto(Pixels) pixels = photo_pixels(40, 30, 1);
    g_autoptr(GBytes) png = png_encode(pixels);
    g_autofree char *uri = image_source_uri(&(ImageSource){NULL, "image/png", png});
    g_autofree char *json = g_strdup_printf(
        "{'type':'excalidraw','elements':[{'id':'i','type':'image','fileId':'f','x':0,'y':0,"
        "'width':10,'height':10,'crop':{'x':5,'y':5,'width':10,'height':10}}],"
        "'files':{'f':{'dataURL':'%s'}}}",
        uri);
    g_autofree char *text = double_quoted(json);
    g_autoptr(GBytes) file = g_bytes_new(text, strlen(text));
    g_autoptr(Drawing) imported = drawing_from_bytes(file, "test", NULL);
    g_autoptr(Drawing) saved = saved_and_opened(imported);
    const DynDraw object = scene_object(saved->scene, 0);
    ck_assert(rect_equal(object_crop(object), (Rect){5, 5, 10, 10}));
    assert_size(object_image(object), 40, 30);
}
END_TEST

static void crash(void) {
    pass_time(1000);
    journal_file_wait(journal_file(app.editor->document.autosave.journal));
    g_clear_pointer(&app.editor->document.autosave.journal, journal_free);
    g_clear_pointer(&app.editor->document.autosave.folder, g_free);
    restart_app(DRIVER_WIDTH, DRIVER_HEIGHT);
    autosave_start(app.editor, folder);
    document_open_path(app.editor, path);
}

START_TEST(a_crop_is_recovered_whole_before_and_after_a_save)
{
    crop_shot();
    pass_time(1000);
    if (_i & 1)
        drawing_free(save_and_read(200, 40));
    if (_i & 2) {
        press_keys("x");
        drag((Point){120, 30}, (Point){140, 50});
        pass_time(1000);
        click_at((Point){200, 40});
    }
    press_keys("Shift+Right");
    g_autoptr(Drawing) before = drawing_copy(app.editor->document.drawing);
    crash();
    assert_same_look(before->scene, app.editor->scene);
    assert_size(object_image(first_object()), 400, 160);
    g_autoptr(Drawing) saved = save_and_read(200, 40);
    assert_same_look(before->scene, saved->scene);
}
END_TEST

START_TEST(the_journal_loses_redacted_pixels_even_if_the_image_goes_at_once)
{
    crop_shot();
    pass_time(1000);
    g_autofree char *uri = image_source_uri(image_source(object_image(first_object())));
    press_keys("Right x");
    drag((Point){120, 30}, (Point){140, 50});
    press_keys("Ctrl+a Delete");
    ck_assert_uint_eq(object_count(), 0);
    pass_time(1000);
    journal_file_wait(journal_file(app.editor->document.autosave.journal));
    g_autofree char *journals = g_build_filename(folder, "journals", NULL);
    g_autoptr(GPtrArray) paths = journal_files_in(journals);
    ck_assert_uint_eq(paths->len, 1);
    g_autoptr(GBytes) journal = file_read(paths->pdata[0], NULL);
    ck_assert_ptr_null(bytes_find(journal, uri));
}
END_TEST

#define CUT(id, place, crop)                                                                       \
    "{'id':'" id "','type':'image','asset':'a'," place ",'crop':" crop ",'keep_cropped':false"

static const struct {
    const char *objects;
    Rect unseen;
    Size stored;
} cases[] = {
    {CUT("i", "'x':9,'angle':30,'flip_x':true", "[10.5,20,50,40]") "}",
     {61, 0, 139, 100},
     {51, 40}},
    {CUT("i", "'w':300", "[10,20,50,40]") ",'redactions':[[0,0,30,30],[90,90,5,5]]}",
     {0, 0, 30, 30},
     {50, 40}},
    {CUT("i", "'x':0", "[10,10,50,40]") "}," CUT("j", "'x':200", "[100,40,50,50]") "}",
     {60, 0, 40, 100},
     {140, 80}},
    {CUT("i", "'x':0", "[10,10,50,40]") "}," CUT("j", "'x':200", "[10,10,50,40]") "}",
     {60, 0, 40, 100},
     {50, 40}},
    {CUT("i", "'x':0", "[10,10,50,40]") "},{'type':'image','asset':'a','x':200}",
     {0, 0, 0, 0},
     {200, 100}},
    {CUT("i", "'x':0", "[10,10,50,40]") "},{'type':'image','asset':'a','crop':[0,0,9,9]}",
     {0, 0, 0, 0},
     {200, 100}},
    {CUT("i", "'x':0", "[10,10,50,40]") "},{'type':'odd','photo':'a'}", {0, 0, 0, 0}, {200, 100}},
};

static Drawing *case_with_secret(int number, uint32_t secret) {
    g_auto(Pixels) pixels = photo_pixels(200, 100, 1);
    set_pixels(pixels, cases[number].unseen, secret);
    g_autoptr(GBytes) png = png_encode(pixels);
    return drawing_with_assets(cases[number].objects, (GBytes *[]){png, NULL});
}

START_TEST(copies_share_one_asset_with_just_what_they_need)
{
    g_autoptr(Drawing) a = case_with_secret(_i, 0xffffffff), b = case_with_secret(_i, 0xff00ff00);
    g_autofree char *of_a = saved_text(a), *of_b = saved_text(b);
    ck_assert_str_eq(of_a, of_b);
    ck_assert_ptr_eq(strstr(of_a, "data:"), g_strrstr(of_a, "data:"));
    g_autoptr(Drawing) opened = saved_and_opened(a);
    assert_size(image_in(opened, "i"), cases[_i].stored.w, cases[_i].stored.h);
    assert_same_look(a->scene, opened->scene);
    ck_assert(!object_keeps_cropped(object_in(opened, "i")));
    g_autofree char *again = saved_text(opened);
    ck_assert_str_eq(again, of_a);
}
END_TEST

START_TEST(the_origin_adds_up_over_crops)
{
    g_autoptr(Drawing) first = case_with_secret(3, 0), second = saved_and_opened(first);
    for (size_t i = 0; i < 2; i++)
        crop_to(second->scene, i, (Rect){5, 7, 20, 20});
    g_autoptr(Drawing) third = saved_and_opened(second);
    const Point origin = object_pixel_origin(object_in(third, "j"));
    ck_assert(origin.x == 15 && origin.y == 17);
    assert_same_look(second->scene, third->scene);
}
END_TEST

static Drawing *svg_with_secret(const char *objects, const char *secret) {
    char *svg = g_strdup_printf("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'>"
                                "<circle cx='10' cy='10' r='8' fill='blue'/><rect x='24' width='9' "
                                "height='9' fill='%s'/></svg>",
                                secret);
    g_autoptr(GBytes) file = g_bytes_new_take(svg, strlen(svg));
    return drawing_with_assets(objects, (GBytes *[]){file, NULL});
}

START_TEST(a_cut_svg_loses_what_is_hidden_and_stays_sharp)
{
    const char *objects =
        _i ? CUT("i", "'w':400,'h':400", "[0,0,20,20]") "}"
           : "{'id':'i','type':'image','asset':'a','w':800,'redactions':[[24,0,9,9]]}";
    g_autoptr(Drawing) a = svg_with_secret(objects, "red"), b = svg_with_secret(objects, "green");
    g_autofree char *of_a = saved_text(a), *of_b = saved_text(b);
    ck_assert_str_eq(of_a, of_b);
    g_autoptr(Drawing) opened = saved_and_opened(a);
    g_auto(Pixels) before = render_scene(a->scene, TRANSFORM_IDENTITY, 400, 400);
    g_auto(Pixels) after = render_scene(opened->scene, TRANSFORM_IDENTITY, 400, 400);
    ck_assert_uint_eq(count_differences(before, after, 96), 0);
    g_autofree char *again = saved_text(opened);
    ck_assert_str_eq(again, of_a);
}
END_TEST

START_TEST(cropping_an_svg_says_what_becomes_of_it)
{
    editor_set_drawing(
        app.editor, svg_with_secret("{'id':'i','type':'image','asset':'a','w':400}", "red"), NULL);
    double_click_at((Point){200, 100});
    drag((Point){50, 50}, (Point){150, 150});
    ASSERT_CONTAINS(editor_hint(app.editor), "saved as pixels");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("trimming", &tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, cropped_pixels_leave_the_file_but_not_the_window, 0, 2);
    tcase_add_test(tests, the_switch_keeps_them_and_is_on_for_a_file_that_has_them);
    tcase_add_test(tests, a_crop_from_excalidraw_is_kept);
    tcase_add_loop_test(tests, a_crop_is_recovered_whole_before_and_after_a_save, 0, 4);
    tcase_add_loop_test(tests, copies_share_one_asset_with_just_what_they_need, 0,
                        G_N_ELEMENTS(cases));
    tcase_add_test(tests, the_journal_loses_redacted_pixels_even_if_the_image_goes_at_once);
    tcase_add_test(tests, the_origin_adds_up_over_crops);
    tcase_add_loop_test(tests, a_cut_svg_loses_what_is_hidden_and_stays_sharp, 0, 2);
    tcase_add_test(tests, cropping_an_svg_says_what_becomes_of_it);
    return made;
}
