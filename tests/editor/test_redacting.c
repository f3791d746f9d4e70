/* A redaction takes what is seen under its box, from every copy, and nothing else. */
#include "support/driver.h"
#include "support/image_kit.h"

#include "editor/clipboard/placing.h"
#include "formats/image/file.h"
#include "object/pixels.h"

static void open_drawing(Drawing *drawing) {
    editor_set_drawing(app.editor, drawing, NULL);
    move_to((Point){500, 400});
}

static void redact(Rect box) {
    press_keys("x");
    drag(rect_origin(box), rect_at(box, (Point){1, 1}));
}

static const Rects *redactions_of(const char *id) {
    return object_redactions(object_in(app.editor->document.drawing, id));
}

static Rect around_redactions(const char *id) {
    Rect all = RECT_NOWHERE;
    for (size_t i = 0; i < LIST_COUNT(redactions_of(id)); i++)
        all = rect_union(all, redactions_of(id)->at[i]);
    return all;
}

START_TEST(another_picture_under_the_top_one_is_left_whole)
{
    g_autofree char *path = source_path("tests/cases/hidden/redact-stack.dyndraw");
    g_autoptr(Drawing) before = drawing_open(path, NULL);
    open_drawing(drawing_open(path, NULL));
    redact((Rect){100, 80, 170, 30});
    ASSERT_CONTAINS(editor_hint(app.editor), "was left as it is");
    g_autoptr(Drawing) saved = saved_and_opened(app.editor->document.drawing);
    ck_assert_uint_eq(pixel_at(image_pixels(image_in(saved, "i")), 102, 82), COLOR_BLACK);
    for (const char *const *id = (const char *const[]){"old", "under", NULL}; *id; id++)
        ck_assert(g_bytes_equal(image_source(image_in(saved, *id))->bytes,
                                image_source(image_in(before, *id))->bytes));
}
END_TEST

/* "a" and "b" are two pictures, "c" is "b" in another file, and "d" is "b" with a hole. */
static void open_stack(const char *objects) {
    g_auto(Pixels) first = photo_pixels(400, 200, 1), second = photo_pixels(400, 200, 2);
    g_autoptr(GBytes) a = png_encode(first), b = png_encode(second);
    set_pixels(second, (Rect){120, 60, 20, 10}, 0);
    g_autoptr(GBytes) holed = png_encode(second);
    open_drawing(drawing_with_assets(objects, (GBytes *[]){a, b, b, holed, NULL}));
}

#define UNDER(asset) "{'id':'u','type':'image','asset':'" asset "'}"
#define TOP(more) ",{'id':'t','type':'image'," more "}"
#define BOX                                                                                        \
    { 100, 50, 100, 50 }
#define NOTHING                                                                                    \
    { 0, 0, -1, -1 }

static const struct {
    const char *objects;
    Rect taken; /* from "u" */
} stacks[] = {
    {UNDER("a") TOP("'asset':'b'"), NOTHING},
    {UNDER("a") TOP("'asset':'b','angle':10,'radius':9"), NOTHING},
    {UNDER("c") TOP("'asset':'b'"), BOX},
    {UNDER("a") TOP("'asset':'b','opacity':0.5"), BOX},
    {UNDER("a") TOP("'asset':'b','hidden':true"), BOX},
    {UNDER("a") TOP("'asset':'b','x':150"), {100, 50, 50, 50}},
    {UNDER("a") TOP("'asset':'d'"), {120, 60, 20, 10}},
    {UNDER("a") ",{'type':'rect','w':400,'h':200,'fill':'#000'}", BOX},
    {"{'id':'f','type':'frame','w':160,'h':200},{'id':'u','type':'image','asset':'a','parent':'f'}",
     {100, 50, 60, 50}},
};

START_TEST(a_lower_image_loses_just_what_is_seen_of_it)
{
    open_stack(stacks[_i].objects);
    redact((Rect)BOX);
    const Rect taken = around_redactions("u"), wanted = stacks[_i].taken;
    ck_assert_msg(rect_is_nowhere(wanted) ? rect_is_nowhere(taken)
                                          : rect_encloses(rect_grown(taken, 0.1), wanted) &&
                                                rect_encloses(rect_grown(wanted, 1.1), taken),
                  "it lost %g,%g %gx%g", taken.x, taken.y, taken.w, taken.h);
}
END_TEST

/* The case's top picture and then its locked one, each as a JPEG, at half size, and in part. */
START_TEST(the_same_picture_from_another_file_loses_what_was_seen)
{
    static const char *const unders[] = {"'w':400", "'w':400", "'x':50,'y':40"};
    g_autofree char *path = source_path("tests/cases/hidden/redact-stack.dyndraw");
    g_autoptr(Drawing) stack = drawing_open(path, NULL);
    const bool is_same = _i < 3;
    Image *picture = image_in(stack, is_same ? "i" : "under");
    g_autoptr(Image) part = image_cut(picture, (Rect){50, 40, 300, 100}, NULL, 0);
    g_autoptr(GBytes) file = _i % 3 == 0   ? jpeg_of(image_pixels(picture), 60)
                             : _i % 3 == 1 ? png_encode(image_pixels_for(picture, (Size){200, 80}))
                                           : png_encode(image_pixels(part));
    g_autofree char *objects = g_strdup_printf(
        "{'id':'u','type':'image','asset':'a',%s}" TOP("'asset':'b'"), unders[_i % 3]);
    open_drawing(drawing_with_assets(
        objects, (GBytes *[]){file, image_source(image_in(stack, "i"))->bytes, NULL}));
    redact((Rect){100, 80, 170, 30});
    ck_assert_uint_eq(LIST_COUNT(redactions_of("u")), is_same);
}
END_TEST

START_TEST(a_large_box_takes_all_that_it_touches)
{
    open_stack(UNDER("a"));
    redact((Rect){7, 9, 381, 170});
    ck_assert_uint_eq(redactions_of("u")->count, 1);
    ck_assert(rect_equal(around_redactions("u"), (Rect){7, 9, 381, 170}));
}
END_TEST

START_TEST(a_part_that_was_saved_and_its_original_are_copies)
{
    open_stack("{'id':'part','type':'image','asset':'a','x':0,'y':0,'crop':[100,50,200,100],"
               "'keep_cropped':false,'redactions':[[110,60,20,10]]}");
    g_autoptr(Image) original = image_ref(image_in(app.editor->document.drawing, "part"));
    open_drawing(saved_and_opened(app.editor->document.drawing));
    g_autoptr(Drawing) pasted = drawing_new();
    scene_insert_one(pasted->scene, 0, image_entry_new(original, (Point){0}));
    place_drawing(app.editor, pasted, (Point){200, 300});
    const char *whole = selected_id();
    ck_assert(rect_equal(around_redactions(whole), (Rect){110, 60, 20, 10}));
    redact((Rect){280, 330, 50, 40});
    ck_assert(rect_equal(redactions_of("part")->at[1], (Rect){180, 80, 20, 20}));
    redact((Rect){10, 210, 30, 30});
    ck_assert_uint_eq(redactions_of("part")->count, 2);
    click_object("part");
    click_control("property-clear-redactions");
    ck_assert(rect_equal(around_redactions(whole), (Rect){10, 10, 30, 30}));
}
END_TEST

START_TEST(what_was_copied_loses_the_pixels_too)
{
    const Point inside = {150, 75};
    open_stack(UNDER("a"));
    click_object("u");
    press_keys(_i ? "Ctrl+Shift+c" : "Ctrl+c");
    g_autoptr(GBytes) before = copied_form(FORM_PNG);
    redact((Rect)BOX);
    g_autoptr(GBytes) after = copied_form(FORM_PNG);
    g_auto(Pixels) old = decode_pixels(before), new = decode_pixels(after);
    ck_assert_uint_ne(pixel_at(old, (int)inside.x, (int)inside.y), COLOR_BLACK);
    ck_assert_uint_eq(pixel_at(new, (int)inside.x, (int)inside.y), COLOR_BLACK);
    if (_i)
        return;
    g_autoptr(GBytes) objects = copied_form(FORM_OBJECTS);
    g_autoptr(Drawing) copied = drawing_parse(objects, "clipboard", NULL);
    ck_assert_uint_eq(pixel_at(image_pixels(image_in(copied, "u")), (int)inside.x, (int)inside.y),
                      COLOR_BLACK);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("redacting", &tests);
    tcase_add_test(tests, another_picture_under_the_top_one_is_left_whole);
    tcase_add_loop_test(tests, a_lower_image_loses_just_what_is_seen_of_it, 0,
                        G_N_ELEMENTS(stacks));
    tcase_add_loop_test(tests, the_same_picture_from_another_file_loses_what_was_seen, 0, 6);
    tcase_add_test(tests, a_large_box_takes_all_that_it_touches);
    tcase_add_test(tests, a_part_that_was_saved_and_its_original_are_copies);
    tcase_add_loop_test(tests, what_was_copied_loses_the_pixels_too, 0, 2);
    return made;
}
