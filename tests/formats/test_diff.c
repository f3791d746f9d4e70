/* What saving changes in a file, and what `diff` makes of two versions. */
#include "support/driver.h"

#include "formats/diff/diff.h"
#include "formats/export/export.h"

#include <string.h>

static const char DIAGRAM[] = "{'id':'a','type':'rect','x':300,'y':200,'fill':'#fff'},"
                              "{'id':'ab','type':'arrow','from':'a','to':'b'},"
                              "{'id':'bc','type':'arrow','from':'b','to':'c','route':'elbow'},"
                              "{'id':'b','type':'rect','x':600,'y':200,'fill':'#fff'},"
                              "{'type':'text','x':10.12345,'y':9,'text':'Aside'},"
                              "{'id':'c','type':'rect','x':500,'y':450,'fill':'#fff'}";

/* The ids on the lines that differ. */
static char *changed_lines(const char *before, const char *after) {
    g_auto(GStrv) old = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new = g_strsplit(after, "\n", -1);
    GString *ids = g_string_new(NULL);
    for (char **line = new; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, "\"", 5);
        if (!g_strv_contains((const char *const *)old, *line))
            g_string_append_printf(ids, "%s ", g_strv_length(words) > 3 ? words[3] : *line);
    }
    return g_string_free(ids, FALSE);
}

START_TEST(moving_a_box_changes_only_its_line_and_those_of_its_arrows)
{
    static const struct {
        const char *box, *lines;
    } moves[] = {{"a", "a ab "}, {"b", "ab bc b "}, {"c", "bc c "}};
    open_objects(DIAGRAM);
    g_autofree char *before = saved_text(app.editor->document.drawing);
    click_object(moves[_i].box);
    press_keys("Shift+Down Shift+Right");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    g_autofree char *lines = changed_lines(before, after);
    ck_assert_str_eq(lines, moves[_i].lines);
}
END_TEST

START_TEST(adding_an_object_on_top_touches_one_old_line)
{
    g_autofree char *more = g_strconcat(DIAGRAM, ",{'id':'d','type':'rect'}", NULL);
    g_autoptr(Drawing) old = parse_objects(DIAGRAM);
    g_autoptr(Drawing) new = parse_objects(more);
    g_autofree char *before = saved_text(old), *after = saved_text(new);
    g_autofree char *lines = changed_lines(before, after);
    ck_assert_str_eq(lines, "c d ");
}
END_TEST

#define A "{'id':'a','type':'rect'}"
#define B "{'id':'b','type':'rect'}"
#define C "{'id':'c','type':'rect'}"
#define F "{'id':'f','type':'frame','name':'Home'}"
#define ONE "{'type':'rect','label':'One'}"
#define SVG(width)                                                                                 \
    "data:image/"                                                                                  \
    "svg+xml;base64,"                                                                              \
    "PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIGhlaWdodD0iOSIgd2lkdGg9" width

static const struct {
    const char *old, *new, *text;
} cases[] = {
    {"[" A "]", "[{'type':'rect','id':'a','opacity':1,'w':160}]", ""},
    {"[" A "," B "]", "[" B "," F "]", "removed rect (a)\nadded frame 'Home' (f)\n"},
    {"[" A "]", "[{'id':'a','type':'rect','x':5,'fill':'#f00'}]",
     "changed rect (a)\n    x: 0 -> 5\n    fill: 'none' -> '#ff0000'\n"},
    {"[" A "," B "," C "]", "[" B "," C "," A "]",
     "changed rect (a)\n    stacking: brought forward\n"},
    {"[" A "," B "," C "]", "[" C "," A "," B "]",
     "changed rect (c)\n    stacking: sent backward\n"},
    {"[" F "," A "]", "[" F ",{'id':'a','type':'rect','parent':'f'}]",
     "changed rect (a)\n    parent: none -> frame 'Home' (f)\n"},
    {"[" A "]", "[{'id':'a','type':'rect','on_click':[{'do':'back'}]}]",
     "changed rect (a)\n    on_click: none -> [{'do':'back'}]\n"},
    {"[{'id':'g','type':'gauge','k':[1],'j':1}]", "[{'id':'g','type':'gauge','j':1,'k':[2]}]",
     "changed gauge (g)\n    k: [1] -> [2]\n"},
    {"[{'id':'g','type':'gauge','k':1,'j':1}]", "[{'id':'g','type':'gauge','j':1,'k':1}]", ""},
    {"[]", "[],'background':'#000','by':'me'",
     "changed the drawing\n    background: '#ffffff' -> '#000000'\n    by: none -> 'me'\n"},
    {"[]", "[{'id':'\\u001b[2J','type':'rect','name':'\\u009b'}]",
     "added rect '\\x9b' (\\x1b[2J)\n"},
    {"[]", "[{'id':'p','type':'textbox','password':true,'text':'hunter2'}]", "added textbox (p)\n"},
    {"[" ONE ",{'type':'rect','label':'Two'}]",
     "[{'type':'rect','label':'New'}," ONE ",{'type':'rect','label':'Two','y':7}]",
     "added rect 'New' (at 0,0)\nchanged rect 'Two' (at 0,7)\n    y: 0 -> 7\n"},
    {"[" ONE "]", "[{'id':'o1','type':'rect','label':'One'}]", ""},
};

static Revision *revision_of(const char *objects) {
    g_autofree char *json =
        g_strconcat("{'format':'dyndraw','version':1,'objects':", objects, "}", NULL);
    g_autofree char *text = double_quoted(json);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    Revision *revision = revision_from_bytes(bytes, "test", &error);
    ck_assert_msg(revision, "%s", error->message);
    return revision;
}

START_TEST(changes_are_listed_by_name_and_property)
{
    g_autoptr(Revision) old = revision_of(cases[_i].old);
    g_autoptr(Revision) new = revision_of(cases[_i].new);
    g_auto(Diff) diff = diff_between(old, new);
    g_autofree char *text = diff_text(&diff), *wanted = double_quoted(cases[_i].text);
    ck_assert_str_eq(text, wanted);
}
END_TEST

START_TEST(an_image_that_is_replaced_under_its_key_has_changed)
{
    g_autoptr(Revision) old =
        revision_of("[{'id':'i','type':'image','asset':'k'}],'assets':{'k':'" SVG("IjEiLz4=") "'}");
    g_autoptr(Revision) new =
        revision_of("[{'id':'i','type':'image','asset':'k'}],'assets':{'k':'" SVG("IjIiLz4=") "'}");
    g_auto(Diff) diff = diff_between(old, new);
    g_autofree char *text = diff_text(&diff);
    ASSERT_CONTAINS(text, "changed image (i)\n    asset: \"k\" -> ");
}
END_TEST

START_TEST(a_long_value_is_shown_where_it_differs)
{
    g_autofree char *same = g_strnfill(500, 'x'), *text = g_strconcat(same, "end", NULL);
    g_autofree char *excerpt = diff_excerpt(text, same, 20);
    ck_assert_str_eq(excerpt, "...xxxxxend");
}
END_TEST

START_TEST(the_picture_rings_each_change_in_its_colour)
{
    g_autoptr(Revision) old = revision_of("[{'id':'a','type':'rect','x':20,'y':20},"
                                          "{'id':'b','type':'rect','x':220,'y':20}]");
    g_autoptr(Revision) new = revision_of("[{'id':'a','type':'rect','x':20,'y':20,'label':'A'},"
                                          "{'id':'c','type':'rect','x':420,'y':20}]");
    g_auto(Diff) diff = diff_between(old, new);
    g_autoptr(Drawing) picture = diff_picture(&diff);
    g_auto(Pixels) pixels = render_scene(picture->scene, TRANSFORM_IDENTITY, 600, 200);
    ck_assert_uint_eq(pixel_at(pixels, 186, 7), 0xd97706ff);
    ck_assert_uint_eq(pixel_at(pixels, 386, 7), 0xdc2626ff);
    ck_assert_uint_eq(pixel_at(pixels, 586, 7), 0x16a34aff);
    g_autofree char *text = saved_text(picture);
    ASSERT_CONTAINS(text, "1 removed");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("diff", &tests);
    tcase_add_loop_test(tests, moving_a_box_changes_only_its_line_and_those_of_its_arrows, 0, 3);
    tcase_add_test(tests, adding_an_object_on_top_touches_one_old_line);
    tcase_add_loop_test(tests, changes_are_listed_by_name_and_property, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, an_image_that_is_replaced_under_its_key_has_changed);
    tcase_add_test(tests, a_long_value_is_shown_where_it_differs);
    tcase_add_test(tests, the_picture_rings_each_change_in_its_colour);
    return made;
}
