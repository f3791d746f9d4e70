/* Known leaks and losses, in each way out that had them. */
#include "formats/export/page.h"
#include "formats/image/file.h"
#include "formats/native/parcel.h"
#include "object/pixels.h"
#include "support/driver.h"
#include "support/ways_out.h"

#include <glib/gstdio.h>
#include <string.h>

/* Of the screenshot in the cases: well inside what covers it. */
static const Rect TOKEN = {110, 84, 170, 22};

static Drawing *open_case(const char *name) {
    g_autofree char *relative = g_strconcat("tests/cases/", name, ".dyndraw", NULL),
                    *path = source_path(relative);
    Drawing *drawing = drawing_open(path, NULL);
    ck_assert_ptr_nonnull(drawing);
    return drawing;
}

static Image *image_of(Pixels pixels) {
    g_autoptr(GBytes) png = png_encode(pixels);
    return image_decode(png, NULL, NULL);
}

static Drawing *with_token(const char *name, uint32_t color) {
    Drawing *drawing = open_case(name);
    const DynDraw object = scene_edit_object(drawing->scene, 0);
    const Pixels own = image_pixels(object_image(object));
    g_auto(Pixels) pixels = {
        g_memdup2(own.argb, sizeof *own.argb * (size_t)(own.width * own.height)), own.width,
        own.height};
    for (int y = (int)TOKEN.y; y < TOKEN.y + TOKEN.h; y++)
        for (int x = (int)TOKEN.x; x < TOKEN.x + TOKEN.w; x++)
            pixels.argb[y * pixels.width + x] = color;
    g_autoptr(Image) image = image_of(pixels);
    object_set(object, "asset", (Value){.image = image});
    return drawing;
}

static char *exported_text(Drawing *drawing, const char *name) {
    g_autoptr(GBytes) bytes = export_drawing(drawing, name, &(ExportOptions){0}, NULL);
    return searchable_text(bytes);
}

static char *copied_words(void) {
    g_autoptr(GBytes) words = copied_form(FORM_TEXT);
    return searchable_text(words);
}

static Color copied_pixel(int x, int y) {
    g_autoptr(GBytes) png = copied_form(FORM_PNG);
    g_auto(Pixels) pixels = decode_pixels(png);
    return pixel_at(pixels, x, y);
}

START_TEST(a_copied_image_has_its_black_box)
{
    static const char *const keys[] = {"Ctrl+c", "Ctrl+x", "Ctrl+Shift+c"};
    editor_set_drawing(app.editor, with_token("hidden/black-box", 0xffff0000), NULL);
    click_at((Point){20, 140});
    ck_assert_str_eq(selected_id(), "i");
    press_keys(keys[_i]);
    ck_assert_uint_eq(copied_pixel(200, 95), COLOR_BLACK);
}

START_TEST(what_hides_a_selection_on_the_canvas_hides_it_when_it_is_copied)
{
    static const char *const settings[] = {
        "{'id':'t','type':'text','x':9,'y':9,'text':'Key:   SECRET'},"
        "{'type':'rect','x':48,'w':120,'h':40,'fill':'#000'}",
        "{'id':'f','type':'frame','w':48,'h':60},"
        "{'id':'t','type':'text','parent':'f','x':9,'y':9,'text':'Key:   SECRET'}",
    };
    open_objects(settings[_i % 2]);
    click_at((Point){20, 20});
    ck_assert_str_eq(selected_id(), "t");
    press_keys(_i < 2 ? "Ctrl+c" : "Ctrl+x");
    g_autofree char *words = copied_words();
    ck_assert_str_eq(words, "Key:");
    press_keys("Ctrl+v");
    ck_assert_str_eq(property_of(selected_id(), "text").text, "Key:   SECRET");
}

START_TEST(copied_text_has_only_what_the_picture_shows_and_objects_are_whole)
{
    editor_set_drawing(app.editor, open_case("hidden/clip-hidden"), NULL);
    press_keys("Ctrl+a Ctrl+c");
    g_autofree char *words = copied_words();
    ck_assert_str_eq(words, "Sign in");
    g_autoptr(GBytes) objects = copied_form(FORM_OBJECTS);
    g_autofree char *json = searchable_text(objects);
    ASSERT_CONTAINS(json, "HIDDEN42");
}

START_TEST(a_parcel_is_private_and_goes_only_with_its_words)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "parcel", NULL);
    g_autoptr(GBytes) words = g_bytes_new("words", 5), objects = g_bytes_new("objects", 7);
    g_autofree char *first = parcel_leave(path, words, objects);
    GStatBuf file;
    ck_assert(g_stat(path, &file) == 0 && (file.st_mode & 0777) == 0600);
    g_autoptr(GBytes) collected = parcel_collect(path, words);
    ck_assert(g_bytes_equal(collected, objects));
    ck_assert_ptr_null(parcel_collect(path, objects));
    g_autofree char *second = parcel_leave(path, words, objects);
    ck_assert(!parcel_is_there(path, first) && parcel_is_there(path, second));
}

START_TEST(a_diff_shows_only_what_one_of_its_versions_does)
{
    g_autoptr(Drawing) red = with_token("hidden/diff-replaced/old", 0xffff0000),
                       green = with_token("hidden/diff-replaced/old", 0xff00ff00),
                       new = open_case("hidden/diff-replaced/new");
    for (const ExportFormat *format = export_formats; format->ending; format++) {
        g_autoptr(GBytes) first = diff_output(red, new, format->ending),
                          second = diff_output(green, new, format->ending);
        ck_assert_msg(g_bytes_equal(first, second), "%s", format->title);
    }
}

START_TEST(highlighters_that_add_up_to_black_hide)
{
    g_autoptr(Drawing) red = with_token("hidden/highlighter", 0xffff0000),
                       green = with_token("hidden/highlighter", 0xff00ff00);
    g_autoptr(GBytes) first = send_out(red, &ways_out[_i]), second = send_out(green, &ways_out[_i]);
    ck_assert_msg(g_bytes_equal(first, second), "%s", ways_out[_i].name);
}

START_TEST(a_thin_line_hides_no_glyph)
{
    g_autoptr(Drawing) drawing = open_case("hidden/struck-text");
    for (const WayOut *way = ways_out; way < ways_out + WAY_COUNT; way++) {
        g_autoptr(GBytes) bytes = send_out(drawing, way);
        g_autofree char *text = way->keeps_text ? searchable_text(bytes) : NULL;
        if (text)
            ASSERT_CONTAINS(text, "Balance: -12.50");
    }
}

START_TEST(a_page_has_only_the_uncovered_words_of_an_input)
{
    g_autoptr(Drawing) drawing = open_case(_i ? "hidden/html-textbox" : "hidden/html-placeholder");
    g_autofree char *page = exported_text(drawing, "a.html");
    ASSERT_CONTAINS(page, "Key:\u00a0");
    ASSERT_CONTAINS(page, "\u00a0end");
    ck_assert(!strstr(page, "ECRET") && !strstr(page, "T42"));
}

#define COVER(box) ",{'type':'rect','stroke':'none','fill':'#000','radius':0," box "}"
#define TESTS(name, value)                                                                         \
    ",{'type':'button','y':300,'on_click':[{'do':'back','if':{'name':'" name "','equals':'" value  \
    "'}}]}"

/* Each has a page in which @ must make no difference. */
static const char *const pages[] = {
    "{'type':'table','w':300,'h':128,'rows':['a | b','c | same','d | @']}" COVER(
        "'x':150,'y':66,'w':140,'h':30"),
    "{'type':'table','w':300,'h':96,'rows':['a | b','c | d','e | f','g | h','i | @']}" COVER(
        "'x':150,'y':33,'w':140,'h':70"),
    "{'type':'select','w':240,'options':['Key:     1','Key:     @']}" COVER(
        "'x':50,'y':4,'w':120,'h':32"),
    "{'type':'radio','w':240,'h':60,'options':['Key:     @','b']}" COVER("'x':64,'w':120,'h':30"),
    "{'type':'textbox','w':240,'text':'a','placeholder':'Key:     @'}" COVER(
        "'x':50,'y':4,'w':120,'h':32"),
    "{'type':'textbox','w':240,'name':'@','text':'Key:     b'}" COVER(
        "'x':50,'y':4,'w':120,'h':32"),
    "{'type':'textbox','w':240,'name':'v','text':'Key:     @'}" COVER("'x':50,'y':4,'w':120,'h':32")
        TESTS("v", "Key:     @"),
    "{'type':'list','w':240,'name':'v','options':['@','b']}" COVER("'x':6,'y':4,'w':120,'h':28")
        TESTS("v", "@"),
    "{'type':'textbox','name':'v','hidden':true,'text':'@'}" TESTS("v", "@"),
    "{'type':'textbox','name':'v','y':99},{'type':'text','w':150,'text':'{v}      @'}" COVER(
        "'x':36,'w':120,'h':24"),
    "{'type':'textbox','name':'v','hidden':true,'text':'@'},{'type':'text','text':'{v}'}" COVER(
        "'x':-4,'w':120,'h':24"),
    "{'id':'t','type':'text','text':'a'},{'type':'button','y':99,'on_click':[{'do':'set','target':'"
    "t','value':'@'}]}" COVER("'x':-4,'w':120,'h':24"),
    "{'id':'t','type':'text','y':99,'text':'a'},{'type':'button','on_click':[{'do':'set','target':"
    "'t','value':'@'}]}" COVER("'x':-9,'y':-9,'w':200,'h':70"),
    "{'id':'t','type':'text','y':99,'hidden':true,'text':'@'},{'type':'rect','w':90,'h':30,"
    "'on_click':[{'do':'show','target':'t'}]}" COVER("'x':-9,'y':-9,'w':200,'h':70"),
    "{'type':'button','w':90,'h':30,'label':'A label that is cut before @'}",
};

static char *page_with(const char *objects, const char *word) {
    g_autoptr(GString) json = g_string_new(objects);
    g_string_replace(json, "@", word, 0);
    g_autoptr(Drawing) drawing = parse_objects(json->str);
    return exported_text(drawing, "a.html");
}

START_TEST(no_part_of_a_page_has_words_that_cannot_be_seen)
{
    g_autofree char *first = page_with(pages[_i], "same"), *second = page_with(pages[_i], "other");
    ck_assert(strcmp(first, second) == 0);
}

START_TEST(rows_that_scrolling_would_show_are_in_a_page)
{
    g_autofree char *page = page_with(
        "{'type':'list','w':200,'h':96,'options':['a','b','@','d','Later','f','g']}" COVER(
            "'x':6,'y':66,'w':140,'h':28"),
        "SECRET");
    ASSERT_CONTAINS(page, "Later");
    ck_assert(!strstr(page, "SECRET"));
}

START_TEST(a_covered_tick_is_in_no_output)
{
    const char *objects = "{'type':'checkbox','w':200,'h':40,'label':'Ill','checked':@}" COVER(
        "'x':-4,'w':26,'h':40");
    g_autoptr(GString) on = g_string_new(objects), off = g_string_new(objects);
    g_string_replace(on, "@", "true", 0);
    g_string_replace(off, "@", "false", 0);
    g_autoptr(Drawing) one = parse_objects(on->str), other = parse_objects(off->str);
    g_autoptr(GBytes) first = send_out(one, &ways_out[_i]), second = send_out(other, &ways_out[_i]);
    ck_assert_msg(g_bytes_equal(first, second), "%s", ways_out[_i].name);
}

START_TEST(a_page_has_no_password_that_a_step_names)
{
    g_autofree char *page =
        page_with("{'id':'p','type':'textbox','name':'p','password':true,"
                  "'on_click':[{'do':'set','target':'p','value':'@'}]}" TESTS("p", "@"),
                  "hunter2");
    ck_assert(!strstr(page, "hunter2"));
}

START_TEST(a_faint_box_still_tints_and_faint_text_takes_no_room)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'rect','w':80,'h':80,'stroke':'none','fill':'#0000000a'},"
                      "{'type':'text','x':300,'text':'Faint','opacity':0.04}");
    g_autoptr(GBytes) png = export_png(drawing, &(ExportOptions){0}, NULL);
    g_auto(Pixels) pixels = decode_pixels(png);
    ck_assert_int_eq(pixels.width, 100);
    ck_assert_uint_eq(pixel_at(pixels, 50, 50), 0xf5f5f5ff);
}

START_TEST(the_last_page_of_a_pdf_has_nothing_that_a_frame_covers)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'text','x':20,'y':20,'text':'Under'},"
                      "{'type':'text','x':-44,'y':60,'text':'Key:   SECRET'},{'type':'frame'}");
    g_autofree char *text = exported_text(drawing, "a.pdf");
    if (!text)
        return;
    ASSERT_CONTAINS(text, "Key:");
    ck_assert(!strstr(text, "Under") && !strstr(text, "SECRET"));
}

START_TEST(a_picture_under_many_different_buttons_is_there_once)
{
    enum { SIDE = 200, SCREENS = 10 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Pixels) noise = {g_new(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    for (int i = 0; i < SIDE * SIDE; i++)
        noise.argb[i] = 0xff000000 | g_rand_int(random);
    g_autoptr(Image) image = image_of(noise);
    g_autofree char *uri = image_source_uri(image_source(image));
    g_autoptr(GString) json = g_string_new("{'format':'dyndraw','version':1,'objects':[");
    for (int i = 0, x = 0; i < SCREENS; i++, x += 2 * SIDE)
        g_string_append_printf(json,
                               "%s{'id':'f%d','type':'frame','x':%d},{'type':'image','parent':'f%d'"
                               ",'x':%d,'asset':'a'},"
                               "{'type':'button','parent':'f%d','x':%d,'y':%d}",
                               i ? "," : "", i, x, i, x, i, x + 20, 20 + i);
    g_string_append_printf(json, "],'assets':{'a':'%s'}}", uri);
    g_autoptr(Drawing) drawing = parse_drawing(json->str);
    for (const ExportFormat *format = export_formats; format->ending; format++) {
        g_autoptr(GBytes) bytes =
            export_drawing(drawing, format->ending, &(ExportOptions){0}, NULL);
        ck_assert_msg(format->export == export_png || g_bytes_get_size(bytes) < 2 * strlen(uri),
                      "%s", format->title);
    }
}

/* Of the first object, with all that must come along. */
static size_t count_with_covers(Drawing *drawing) {
    g_autoptr(Indexes) first = indexes_new();
    indexes_add_range(first, 0, 1);
    g_auto(ExportPage) page = {0};
    ck_assert(export_page_plan(&page, drawing, &(ExportOptions){.only = first}, NULL));
    return page.objects->len;
}

START_TEST(an_arrow_comes_without_those_that_only_cross_it)
{
    g_autoptr(Drawing) drawing = parse_objects("{'type':'arrow','points':[[0,0],[200,200]]},"
                                               "{'type':'arrow','points':[[0,200],[200,0]]},{'type'"
                                               ":'arrow','points':[[0,100],[200,200]]}");
    ck_assert_uint_eq(count_with_covers(drawing), 1);
}

START_TEST(a_scribble_comes_with_what_it_blots_out)
{
    g_autoptr(GString) objects = g_string_new(
        "{'type':'ink','points':[[5,5],[20,25],[35,5]]},{'type':'ink','points':[[0,0]");
    for (int x = 1; x < 40; x++)
        g_string_append_printf(objects, ",[%d,%d]", x, x % 2 * 30);
    g_autoptr(Drawing) drawing = parse_objects(g_string_append(objects, "]}")->str);
    ck_assert_uint_eq(count_with_covers(drawing), 2);
}

START_TEST(what_a_format_drops_is_reported)
{
    static const struct {
        const char *name, *losses;
    } wanted[] = {{"a.pdf", "2 steps"},
                  {"a.html", "1 object outside the frames"},
                  {"a.png", NULL},
                  {"a.svg", NULL}};
    g_autoptr(Drawing) drawing = parse_objects(
        "{'id':'f','type':'frame'},{'id':'b','type':'button','parent':'f',"
        "'on_click':[{'do':'hide','target':'b'},{'do':'goto','target':'f'},{'do':'back'}]},"
        "{'type':'note','x':900},{'type':'note','x':900,'hidden':true}");
    g_autofree char *losses = NULL;
    g_bytes_unref(
        export_drawing(drawing, wanted[_i].name, &(ExportOptions){.losses = &losses}, NULL));
    ck_assert_pstr_eq(losses, wanted[_i].losses);
}

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *all = suite_with_app("ways out", &tests);
    tcase_add_loop_test(tests, a_copied_image_has_its_black_box, 0, 3);
    tcase_add_loop_test(tests, what_hides_a_selection_on_the_canvas_hides_it_when_it_is_copied, 0,
                        4);
    tcase_add_test(tests, copied_text_has_only_what_the_picture_shows_and_objects_are_whole);
    tcase_add_test(tests, a_parcel_is_private_and_goes_only_with_its_words);
    tcase_add_test(tests, a_diff_shows_only_what_one_of_its_versions_does);
    tcase_add_loop_test(tests, highlighters_that_add_up_to_black_hide, 0, WAY_COUNT);
    tcase_add_test(tests, a_thin_line_hides_no_glyph);
    tcase_add_loop_test(tests, a_page_has_only_the_uncovered_words_of_an_input, 0, 2);
    tcase_add_loop_test(tests, no_part_of_a_page_has_words_that_cannot_be_seen, 0,
                        G_N_ELEMENTS(pages));
    tcase_add_test(tests, rows_that_scrolling_would_show_are_in_a_page);
    tcase_add_loop_test(tests, a_covered_tick_is_in_no_output, 0, WAY_COUNT);
    tcase_add_test(tests, a_page_has_no_password_that_a_step_names);
    tcase_add_test(tests, a_faint_box_still_tints_and_faint_text_takes_no_room);
    tcase_add_test(tests, the_last_page_of_a_pdf_has_nothing_that_a_frame_covers);
    tcase_add_test(tests, a_picture_under_many_different_buttons_is_there_once);
    tcase_add_test(tests, an_arrow_comes_without_those_that_only_cross_it);
    tcase_add_test(tests, a_scribble_comes_with_what_it_blots_out);
    tcase_add_loop_test(tests, what_a_format_drops_is_reported, 0, 4);
    return all;
}
