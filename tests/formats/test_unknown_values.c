/* A choice, a verb or a test that another version wrote is kept, reported, and has no effect. */
#include "support/merged.h"
#include "support/pointing.h"

#include "editor/selection.h"
#include "formats/diff/diff.h"
#include "formats/html/html.h"

#include <string.h>

#define HEAD "{'format':'dyndraw','version':1,'objects':[\n"
#define RECT(keys) "{'id':'a','type':'rect','x':0,'y':0,'w':100,'h':80,'fill':'#ff0000'" keys "}"
#define WAVY RECT(",'glow':[1],'dash':'wavy','look':'neon'")

#define FLOW(steps)                                                                                \
    "{'id':'in','type':'frame','x':0,'y':0,'w':180,'h':300},\n"                                    \
    "{'id':'n','type':'checkbox','parent':'in','name':'n','x':10,'y':20,'w':150,'h':36},\n"        \
    "{'id':'go','type':'button','parent':'in','x':10,'y':130,'w':100,'h':36,"                      \
    "'on_click':[" steps "]},\n"                                                                   \
    "{'id':'tip','type':'text','parent':'in','x':10,'y':200,'hidden':true,'text':'Tip'},\n"        \
    "{'id':'home','type':'frame','x':220,'y':0,'w':150,'h':300}"
#define UNKNOWN_STEPS                                                                              \
    "{'do':'scroll','target':'tip','value':[0,10]},"                                               \
    "{'do':'goto','target':'home','if':{'name':'n','is':'odd'}},"                                  \
    "{'do':'show','target':'tip','if':{'name':'n','above':3}},{'do':'beep'},"

static GBytes *file_of(const char *objects) {
    g_autofree char *json = g_strconcat(HEAD, objects, "\n]}\n", NULL);
    char *text = double_quoted(json);
    return g_bytes_new_take(text, strlen(text));
}

static void assert_holds(const Drawing *drawing, const char *objects) {
    g_autoptr(GBytes) wanted = file_of(objects);
    g_autofree char *saved = saved_text(drawing);
    ck_assert_str_eq(strchr(saved, '\n'), strchr(g_bytes_get_data(wanted, NULL), '\n'));
}

#define ASSERT_EDITOR_HOLDS(objects) assert_holds(app.editor->document.drawing, objects)

static void choose(const char *control, const char *keys) {
    click_control(control);
    press_keys(keys);
    press_keys("Enter");
}

START_TEST(they_are_saved_as_they_came)
{
    open_objects(WAVY ",\n" FLOW(UNKNOWN_STEPS "{'do':'back'}"));
    ck_assert_int_eq(property_of("a", "dash").index, DASH_SOLID);
    ck_assert_int_eq(node_of("a")->look, LOOK_CLEAN);
    ASSERT_EDITOR_HOLDS(WAVY ",\n" FLOW(UNKNOWN_STEPS "{'do':'back'}"));
}
END_TEST

static const char *const reports[][2] = {
    {RECT(",'dash':'DOTTED','glow':'wavy'"), NULL},
    {RECT(",'dash':'wavy'"),
     "1 unknown value, of \"dash\" on line 2 (it has no effect, but is kept in the file)"},
    {FLOW(UNKNOWN_STEPS "{'do':'back'}") "," WAVY,
     "6 unknown values, the first of \"on_click\" on line 4 (they have no effect, but are kept in "
     "the file)"},
    {"{'type':'arrow','to':'gone','route':'zigzag'}",
     "1 attachment to a missing object, on line 2; 1 unknown value, of \"route\" on line 2 (it has "
     "no effect, but is kept in the file)"},
};

START_TEST(they_are_reported_as_kept)
{
    g_autoptr(GBytes) file = file_of(reports[_i][0]);
    g_autoptr(Drawing) drawing = drawing_from_bytes(file, "test", NULL);
    ck_assert_pstr_eq(drawing->losses, reports[_i][1]);
}
END_TEST

START_TEST(a_choice_goes_when_it_is_set_and_comes_back_on_undo)
{
    open_objects(WAVY);
    click_object("a");
    click_control("property-dash-2");
    click_control("property-dash-0");
    ASSERT_EDITOR_HOLDS(RECT(",'glow':[1],'look':'neon'"));
    click_control("property-look-0"); /* which is what it already shows */
    ASSERT_EDITOR_HOLDS(RECT(",'glow':[1]"));
    press_keys("Ctrl+z Ctrl+z Ctrl+z");
    ASSERT_EDITOR_HOLDS(WAVY);
}
END_TEST

START_TEST(a_choice_that_code_sets_is_not_saved_twice)
{
    g_autoptr(Drawing) drawing = parse_objects(WAVY);
    object_set(scene_edit_object(drawing->scene, 0), "dash", (Value){.index = DASH_DOTTED});
    assert_holds(drawing, RECT(",'dash':'dotted','glow':[1],'look':'neon'"));
}
END_TEST

START_TEST(a_pasted_copy_has_them_too)
{
    open_objects(RECT(",'on_click':[{'do':'beep'}],'dash':'wavy'"));
    press_keys("Ctrl+a Ctrl+x Ctrl+v Right");
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ASSERT_CONTAINS(saved, "\"on_click\":[{\"do\":\"beep\"}],\"dash\":\"wavy\"}");
}
END_TEST

START_TEST(a_diff_shows_them)
{
    g_autoptr(GBytes) before = file_of(RECT("")), after = file_of(RECT(",'dash':'wavy'"));
    g_autoptr(Revision) old = revision_from_bytes(before, "old", NULL);
    g_autoptr(Revision) new = revision_from_bytes(after, "new", NULL);
    Diff diff = diff_between(old, new);
    g_autofree char *text = diff_text(&diff);
    diff_finish(&diff);
    ck_assert_str_eq(text, "changed rect (a)\n    dash: \"solid\" -> \"wavy\"\n");
}
END_TEST

START_TEST(a_merge_treats_them_as_any_value)
{
    g_auto(Result) kept = merge_files(file_of(RECT("")), file_of(RECT(",'bold':true")),
                                      file_of(RECT(",'on_click':[{'do':'beep'}],'dash':'wavy'")));
    assert_holds(kept.drawing, RECT(",'bold':true,'on_click':[{'do':'beep'}],'dash':'wavy'"));
    g_auto(Result) clash = merge_files(file_of(RECT("")), file_of(RECT(",'dash':'dotted'")),
                                       file_of(RECT(",'dash':'wavy'")));
    ASSERT_CONTAINS(clash.conflicts, "dash is \"dotted\" in ours, \"wavy\" in theirs");
}
END_TEST

START_TEST(play_passes_over_an_unknown_step)
{
    play_objects(FLOW(UNKNOWN_STEPS "{'do':'hide','target':'n'}"));
    click_object("go");
    ck_assert_str_eq(symbol_text(play_screen(app.editor->play)), "in");
    ck_assert(node_of("tip")->hidden && node_of("n")->hidden);
}
END_TEST

static GBytes *page_of(const char *objects) {
    g_autoptr(Drawing) drawing = parse_objects(objects);
    return export_html(drawing, &(ExportOptions){.frame = "in"}, NULL);
}

START_TEST(a_web_page_is_as_it_would_be_without_them)
{
    g_autoptr(GBytes) with = page_of(FLOW(UNKNOWN_STEPS "{'do':'back'}"));
    g_autoptr(GBytes) without = page_of(FLOW("{'do':'back'}"));
    ck_assert(g_bytes_equal(with, without));
}
END_TEST

START_TEST(the_panel_flags_a_step_until_its_verb_and_test_are_chosen)
{
    open_objects(FLOW("{'do':'scroll','if':{'name':'n','above':3},'value':[0,10]}"));
    selection_set_one(app.editor, symbol_intern("go"));
    fill_control("property-step-0/condition", "n");
    ASSERT_EDITOR_HOLDS(FLOW("{'do':'scroll','if':'n','value':[0,10]}"));
    ck_assert(has_control("property-step-0/fault"));
    choose("property-step-0/verb", "Home Down");
    ASSERT_EDITOR_HOLDS(FLOW("{'do':'back','if':'n'}"));
    ck_assert(!has_control("property-step-0/fault"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("unknown values", &tests);
    tcase_add_test(tests, they_are_saved_as_they_came);
    tcase_add_loop_test(tests, they_are_reported_as_kept, 0, G_N_ELEMENTS(reports));
    tcase_add_test(tests, a_choice_goes_when_it_is_set_and_comes_back_on_undo);
    tcase_add_test(tests, a_choice_that_code_sets_is_not_saved_twice);
    tcase_add_test(tests, a_pasted_copy_has_them_too);
    tcase_add_test(tests, a_diff_shows_them);
    tcase_add_test(tests, a_merge_treats_them_as_any_value);
    tcase_add_test(tests, play_passes_over_an_unknown_step);
    tcase_add_test(tests, a_web_page_is_as_it_would_be_without_them);
    tcase_add_test(tests, the_panel_flags_a_step_until_its_verb_and_test_are_chosen);
    return made;
}
