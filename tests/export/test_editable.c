/* Pictures that open again as objects. The tests of ways out check that they hide nothing. */
#include "base/file.h"
#include "editor/files/document.h"
#include "formats/editable/editable.h"
#include "formats/image/file.h"
#include "object/pixels.h"
#include "paint/image/encode.h"
#include "support/driver.h"

#include <string.h>

static const char *const NAMES[] = {"a.dyndraw.png", "A.DYNDRAW.SVG"};

#define BLACK_BOX "{'id':'cover','type':'rect','fill':'#000','stroke':'none',"

static GBytes *exported(Drawing *drawing, const char *name) {
    GBytes *file = export_drawing(drawing, name, &(ExportOptions){0}, NULL);
    ck_assert_ptr_nonnull(file);
    return file;
}

static Drawing *reopened(Drawing *drawing, const char *name) {
    g_autoptr(GBytes) file = exported(drawing, name);
    Drawing *again = drawing_from_bytes(file, "renamed", NULL);
    ck_assert_ptr_nonnull(again);
    return again;
}

static char *reopened_text(const char *objects) {
    g_autoptr(Drawing) drawing = parse_objects(objects), again = reopened(drawing, NAMES[1]);
    return saved_text(again);
}

static void assert_look_alike(Drawing *a, Drawing *b) {
    g_autoptr(GBytes) first = exported(a, "a.png"), second = exported(b, "a.png");
    g_auto(Pixels) of_a = decode_pixels(first), of_b = decode_pixels(second);
    ck_assert_uint_eq(count_differences(of_a, of_b, 2), 0);
}

START_TEST(a_diagram_comes_back_as_it_was)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'id':'g','type':'group'},"
        "{'id':'a','type':'rect','parent':'g','w':200,'h':60,'label':'</metadata> & \\uffff é'},"
        "{'id':'b','type':'ellipse','x':300,'w':90,'h':60,'look':'sketch','fill':'#fde'},"
        "{'id':'t','type':'table','y':100,'w':200,'h':120,'rows':['a | b','1 | 1']},"
        "{'id':'l','type':'arrow','from':'a','to':'b','route':'elbow','label':'go'}");
    g_autoptr(Drawing) again = reopened(drawing, NAMES[_i]);
    g_autofree char *before = saved_text(drawing), *after = saved_text(again);
    ck_assert_str_eq(after, before);
    ck_assert(!again->is_native);
}

START_TEST(other_programs_see_the_same_picture)
{
    g_autofree char *path = source_path("assets/examples/architecture.dyndraw");
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    g_autoptr(GBytes) plain = exported(drawing, _i ? "a.svg" : "a.png"),
                      editable = exported(drawing, NAMES[_i]);
    g_autoptr(Image) one = image_decode(plain, NULL, NULL),
                     other = image_decode(editable, NULL, NULL);
    ck_assert_uint_eq(count_differences(image_pixels(one), image_pixels(other), 0), 0);
    ck_assert(!picture_holds_drawing(image_source(other)->bytes));
    ck_assert(!pictures_embed_alike(plain, editable) && pictures_embed_alike(editable, editable));
}

START_TEST(what_is_not_drawn_is_left_out)
{
    static const char *const objects[] = {
        "{'type':'text','text':'SECRET','hidden':true}",
        "{'type':'text','text':'SECRET','opacity':0}",
        "{'type':'rect','w':9,'h':9,'name':'SECRET','other':'SECRET'}",
        "{'id':'b','type':'button','on_click':[{'do':'set','target':'b','value':'SECRET'}]}",
        "{'type':'select','options':['SECRET','shown','SECRET2'],'selected':1}",
        "{'type':'textbox','text':'typed','placeholder':'SECRET'}",
        "{'type':'list','w':90,'h':40,'options':['a','b','c','d','SECRET']}",
        "{'type':'newer','note':'SECRET'}",
        ("{'type':'text','x':9,'y':9,'text':'Key:   SECRET'}," BLACK_BOX "'x':48,'w':120,'h':40}"),
    };
    g_autofree char *all = g_strconcat("{'type':'rect','y':300,'w':9,'h':9},", objects[_i], NULL);
    g_autofree char *text = reopened_text(all);
    ck_assert_msg(!strstr(text, "SECRET"), "%s", text);
}

START_TEST(a_select_keeps_its_choice)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'select','options':['x','y','shown','z'],'selected':2}");
    g_autoptr(Drawing) again = reopened(drawing, NAMES[0]);
    assert_look_alike(drawing, again);
}

START_TEST(an_arrow_lets_go_of_what_is_left_out)
{
    g_autofree char *text = reopened_text(
        "{'id':'a','type':'rect','w':50,'h':50},{'id':'b','type':'rect','x':200,'w':50,'h':50,"
        "'hidden':true},{'type':'arrow','from':'a','to':'b'}");
    ASSERT_CONTAINS(text, "\"from\":\"a\"");
    ck_assert_ptr_null(strstr(text, "\"b\""));
}

START_TEST(a_pen_stroke_loses_its_covered_stretch)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'id':'p','type':'ink','points':[[0,50],[40,50],[80,50],[140,20],[150,77],[160,20],"
        "[220,50],[260,50],[300,50]]}," BLACK_BOX "'x':100,'y':-20,'w':100,'h':140}");
    g_autoptr(Drawing) again = reopened(drawing, NAMES[0]);
    g_autofree char *text = saved_text(again);
    ck_assert_uint_eq(scene_count(again->scene), 3);
    ck_assert_ptr_null(strstr(text, "77"));
}

START_TEST(an_image_keeps_its_box_and_only_the_pixels_that_show)
{
    enum { SIDE = 700 }; /* of noise, so that the drawing fills more than one chunk */
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Pixels) noise = {g_new(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    for (int i = 0; i < SIDE * SIDE; i++)
        noise.argb[i] = g_rand_int(random) | 0xff000000;
    g_autoptr(GBytes) png = png_encode(noise);
    g_autoptr(Image) image = image_decode(png, NULL, NULL);
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'image','w':700,'h':700,'flip_x':true}," BLACK_BOX "'w':100,'h':700}");
    object_set_image(scene_edit_object(drawing->scene, 0), image);
    g_autoptr(Drawing) again = reopened(drawing, NAMES[_i]);
    assert_look_alike(drawing, again);
    const Pixels left = image_pixels(object_image(scene_object(again->scene, 0)));
    ck_assert_uint_eq(pixel_at(left, 10, 10), pixel_at(noise, 10, 10));
    ck_assert_uint_ne(pixel_at(left, 690, 10), pixel_at(noise, 690, 10));
}

START_TEST(a_damaged_drawing_in_a_picture_is_named)
{
    g_autoptr(Drawing) drawing = parse_objects("{'type':'rect','w':9,'h':9}");
    g_autoptr(GBytes) file = exported(drawing, NAMES[_i]);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) - 40);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(drawing_from_bytes(cut, "cut", &error));
    ASSERT_CONTAINS(error->message, "cut: the drawing in it");
}

START_TEST(an_opened_picture_is_exported_back_to_its_file)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "plan.dyndraw.svg", NULL);
    g_autoptr(Drawing) drawing = parse_objects("{'id':'r','type':'rect','w':90,'h':90}");
    g_autoptr(GBytes) file = exported(drawing, path);
    ck_assert(file_write(path, file, NULL));
    document_open_path(app.editor, path);
    g_autofree char *to_save = document_path_with_ending(app.editor, DRAWING_ENDING);
    ck_assert(g_str_has_suffix(to_save, "/plan.dyndraw"));
    press_keys("Ctrl+a Right Ctrl+e");
    click_control("export-accept");
    press_keys("Enter");
    click_control("dialog-choice-1");
    g_autoptr(Drawing) again = drawing_open(path, NULL);
    ck_assert_double_eq(scene_node(again->scene, index_of(again->scene, "r"))->x, 1);
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_app("editable", &tests);
    tcase_add_loop_test(tests, a_diagram_comes_back_as_it_was, 0, 2);
    tcase_add_loop_test(tests, other_programs_see_the_same_picture, 0, 2);
    tcase_add_loop_test(tests, what_is_not_drawn_is_left_out, 0, 9);
    tcase_add_test(tests, a_select_keeps_its_choice);
    tcase_add_test(tests, an_arrow_lets_go_of_what_is_left_out);
    tcase_add_test(tests, a_pen_stroke_loses_its_covered_stretch);
    tcase_add_loop_test(tests, an_image_keeps_its_box_and_only_the_pixels_that_show, 0, 2);
    tcase_add_loop_test(tests, a_damaged_drawing_in_a_picture_is_named, 0, 2);
    tcase_add_test(tests, an_opened_picture_is_exported_back_to_its_file);
    return all;
}
