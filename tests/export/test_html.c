/* What an exported page holds, and what it must not. */
#include "catalog/catalog.h"
#include "formats/html/html.h"
#include "object/widget.h"
#include "support/walk/walk.h"

#include <string.h>

static char *page_of(Drawing *drawing, const char *frame) {
    g_autoptr(GBytes) html = export_html(drawing, &(ExportOptions){.frame = frame}, NULL);
    return g_strndup(g_bytes_get_data(html, NULL), g_bytes_get_size(html));
}

static char *page_of_objects(const char *objects, const char *frame) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    return page_of(drawing, frame);
}

START_TEST(the_example_is_as_the_app_saves_it)
{
    g_autofree char *path = source_path(SIGN_IN_EXAMPLE);
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    g_autofree char *saved = saved_text(drawing), *stored = read_text(path);
    ck_assert_msg(strcmp(saved, stored) == 0, "saving changes it");
}
END_TEST

START_TEST(exporting_changes_nothing_and_gives_the_same_bytes)
{
    g_autofree char *path = source_path(SIGN_IN_EXAMPLE);
    g_autoptr(Drawing) drawing = drawing_open(path, NULL);
    g_autofree char *before = saved_text(drawing);
    g_autofree char *first = page_of(drawing, NULL), *second = page_of(drawing, NULL);
    g_autofree char *after = saved_text(drawing);
    ck_assert(strcmp(first, second) == 0);
    ck_assert(strcmp(before, after) == 0);
    ASSERT_CONTAINS(first, "default-src 'none'");
}
END_TEST

START_TEST(a_password_is_left_out)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'id':'p','type':'textbox','name':'p','password':true},{'type':'text','text':'{p}'}");
    g_autofree char *empty = page_of(drawing, NULL);
    label_set_text(label_of(scene_edit_object(drawing->scene, 0)), "hunter2");
    g_autofree char *filled = page_of(drawing, NULL);
    ck_assert(strcmp(empty, filled) == 0);
    ASSERT_CONTAINS(filled, "type=\"password\"");
}
END_TEST

START_TEST(a_live_text_keeps_its_place_and_line_height)
{
    g_autofree char *page = page_of_objects(
        "{'type':'textbox','name':'v'},{'type':'rect','y':90,'label':'{v}','at_bottom':true},"
        "{'type':'text','y':200,'text':'{v}','line_height':1.75}",
        NULL);
    ASSERT_CONTAINS(page, "align-items:end");
    ASSERT_CONTAINS(page, "line-height:1.75;");
}
END_TEST

START_TEST(only_what_can_come_to_light_is_there)
{
    g_autofree char *page = page_of_objects(
        "{'id':'f','type':'frame'},"
        "{'type':'button','parent':'f','on_click':[{'do':'show','target':'a'},"
        "{'do':'hide','target':'b'},{'do':'set','target':'b','value':'UNSEEN'},"
        "{'do':'show','target':'d'},{'do':'goto','target':'g'}]},"
        "{'id':'a','type':'text','parent':'f','hidden':true,'text':'Revealed {v}'},"
        "{'id':'b','type':'button','parent':'f','hidden':true,'label':'UNSEEN',"
        "'on_click':[{'do':'show','target':'c'}]},"
        "{'id':'c','type':'group','parent':'f','hidden':true},"
        "{'id':'d','type':'text','parent':'c','text':'UNSEEN'},"
        "{'type':'text','parent':'f','x':900,'text':'UNSEEN'},"
        "{'type':'textbox','parent':'f','x':900,'text':'UNSEEN'},"
        "{'type':'text','parent':'f','x':10,'y':400,'text':'UNSEEN {v}'},"
        "{'type':'text','parent':'f','x':10,'y':400,'text':'UNSEEN'},"
        "{'type':'button','parent':'f','x':10,'y':400,'label':'UNSEEN','on_click':[{'do':'back'}]},"
        "{'type':'rect','parent':'f','y':390,'w':300,'h':60,'fill':'#000'},"
        "{'type':'text','parent':'f','y':100,'text':'Uncovered'},"
        "{'id':'lid','type':'rect','parent':'f','y':90,'w':300,'h':60,'fill':'#000',"
        "'on_click':[{'do':'hide','target':'lid'}]},"
        "{'type':'table','parent':'f','y':200,'rows':['One','Cell | UNSEEN']},"
        "{'id':'g','type':'frame','x':400,'name':'Reached','hidden':true},"
        "{'type':'frame','x':800,'name':'UNSEEN','hidden':true},"
        "{'type':'textbox','y':-99,'name':'v','text':'Consulted','placeholder':'UNSEEN'},"
        "{'type':'textbox','y':-99,'name':'w','text':'UNSEEN'}",
        NULL);
    ASSERT_CONTAINS(page, "Revealed");
    ASSERT_CONTAINS(page, "Uncovered");
    ASSERT_CONTAINS(page, "Reached");
    ASSERT_CONTAINS(page, "Consulted");
    ck_assert(!strstr(page, "UNSEEN"));
}
END_TEST

START_TEST(a_named_frame_brings_only_the_screens_that_it_leads_to)
{
    static const char objects[] =
        "{'type':'frame','name':'Apart'},"
        "{'type':'frame','name':'Start','on_click':[{'do':'goto','target':'next'}]},"
        "{'id':'next','type':'frame','name':'Onward'}";
    g_autofree char *all = page_of_objects(objects, NULL),
                    *some = page_of_objects(objects, "Start");
    ASSERT_CONTAINS(all, "<title>Apart");
    ASSERT_CONTAINS(all, "Onward");
    ASSERT_CONTAINS(some, "<title>Start");
    ASSERT_CONTAINS(some, "Onward");
    ck_assert(!strstr(some, "Apart"));

    g_autoptr(Drawing) drawing = parse_objects(objects);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(export_html(drawing, &(ExportOptions){.frame = "Missing"}, &error));
    ASSERT_CONTAINS(error->message, "Missing");
}
END_TEST

START_TEST(every_type_exports_at_any_size)
{
    for (size_t i = 0; i < catalog_count(); i++)
        for (int side = 2; side <= 200; side *= 10) {
            g_autoptr(Drawing) drawing = drawing_new();
            const Node node = node_new(symbol_intern("a"), (Rect){0, 0, side, side});
            scene_insert_one(drawing->scene, 0, (Entry){node, object_new_furnished(catalog_at(i))});
            const bool is_widget = widget_of(scene_object(drawing->scene, 0)).vtable;
            g_autofree char *page = page_of(drawing, NULL);
            ck_assert(g_utf8_validate(page, -1, NULL));
            ck_assert_msg((strstr(page, "\"control\":") != NULL) == is_widget, "%s",
                          catalog_at(i)->title);
        }
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("html", &tests);
    tcase_add_test(tests, the_example_is_as_the_app_saves_it);
    tcase_add_test(tests, exporting_changes_nothing_and_gives_the_same_bytes);
    tcase_add_test(tests, a_password_is_left_out);
    tcase_add_test(tests, a_live_text_keeps_its_place_and_line_height);
    tcase_add_test(tests, only_what_can_come_to_light_is_there);
    tcase_add_test(tests, a_named_frame_brings_only_the_screens_that_it_leads_to);
    tcase_add_test(tests, every_type_exports_at_any_size);
    return made;
}
