/* Find and replace. */
#include "support/driver.h"

#include "editor/edits/find_text.h"
#include "editor/selection.h"

#define CATS                                                                                       \
    "{'id':'t','type':'text','x':200,'y':150,'text':'Cat and cat!',"                               \
    "'spans':[{'start':8,'end':11,'bold':true}]},"                                                 \
    "{'id':'s','type':'rect','x':400,'y':250,'w':100,'h':40,'label':'CAT'},"                       \
    "{'id':'far','type':'button','x':9000,'y':-4000,'label':'Scatter'}"

static const struct {
    const char *text, *query, *marked;
} searches[] = {
    {"aAaaA", "Aa", "[aA][aa]A"},
    {"Straße STRASSE", "strasse", "[Straße] [STRASSE]"},
    {"ßs", "s", "ß[s]"},
    {"ΟΔΟΣ οδος", "οδοσ", "[ΟΔΟΣ] [οδος]"},
    {"É e\u0301 e", "é", "[É] [e\u0301] e"},
    {"É e\u0301 e", "e", "É e\u0301 [e]"},
    {"👨\u200d👩 👩🏽 👩", "👩", "👨\u200d👩 👩🏽 [👩]"},
    {"a.c abc", ".", "a[.]c abc"},
    {"abc", "", "abc"},
};

START_TEST(matches_are_whole_letters_in_any_case)
{
    g_autofree char *pattern = find_pattern(searches[_i].query);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    find_in_text(searches[_i].text, pattern, ranges);
    g_autoptr(GString) marked = g_string_new(searches[_i].text);
    for (guint i = ranges->len; i-- > 0;) {
        g_string_insert_c(marked, (gssize)g_array_index(ranges, ByteRange, i).end, ']');
        g_string_insert_c(marked, (gssize)g_array_index(ranges, ByteRange, i).start, '[');
    }
    ck_assert_str_eq(marked->str, searches[_i].marked);
}
END_TEST

static void find_in(const char *objects, const char *query, const char *replacement) {
    open_objects(objects);
    press_keys("Ctrl+f Tab");
    send_event((InputEvent){INPUT_TEXT, .text = replacement});
    press_keys("Shift+Tab");
    type_text(query);
}

static const char *selected(void) {
    const size_t index = selection_only(app.editor);
    return index == SCENE_NONE ? "" : symbol_text(scene_node(app.editor->scene, index)->id);
}

START_TEST(enter_goes_round_the_matches_and_shows_each)
{
    find_in(CATS, "cat", "");
    ck_assert_str_eq(selected(), "t");
    press_keys("Enter Enter");
    ck_assert_str_eq(selected(), "s");
    ck_assert_double_eq(app.editor->viewport.view.origin.x, -60);
    click_control("find-next");
    ck_assert_str_eq(selected(), "far");
    ck_assert(rect_contains(app.editor->viewport.room, on_screen(center_of("far"))));
    press_keys("Enter");
    ck_assert_str_eq(selected(), "t");
    press_keys("Shift+Enter");
    click_control("find-previous");
    ck_assert_str_eq(selected(), "s");
}
END_TEST

START_TEST(matches_are_highlighted_until_the_bar_closes)
{
    open_objects(CATS);
    g_auto(Pixels) plain = screenshot();
    find_in(CATS, "cat", "");
    ck_assert_uint_gt(changes_in("s", plain), 200);
    if (_i == 0)
        press_keys("Esc");
    else
        click_control("find-close");
    ck_assert(!has_control("find-query"));
    ck_assert_uint_eq(changes_in("s", plain), 0);
    ck_assert_str_eq(selected(), "t");
}
END_TEST

START_TEST(asking_again_selects_the_query)
{
    find_in(CATS, "cat", "");
    press_keys("Ctrl+f");
    type_text("scat");
    ck_assert_str_eq(selected(), "far");
    press_keys("F5");
    ck_assert(!has_control("find-query"));
}
END_TEST

START_TEST(replace_steps_past_what_it_wrote)
{
    find_in(CATS, "cat", "bobcat");
    click_control("find-replace");
    click_control("find-replace");
    ck_assert_str_eq(property_of("t", "text").text, "bobcat and bobcat!");
    ck_assert_str_eq(selected(), "s");
    press_keys("Ctrl+z");
    ck_assert_str_eq(property_of("t", "text").text, "bobcat and cat!");
}
END_TEST

START_TEST(replace_all_is_one_step_and_keeps_spans)
{
    find_in(CATS, "cat", "très grand chat");
    g_autofree char *before = saved_text(app.editor->document.drawing);
    click_control("find-replace-all");
    ck_assert_str_eq(property_of("t", "text").text, "très grand chat and très grand chat!");
    const Spans *spans = property_of("t", "spans").spans;
    ck_assert(spans->count == 1 && spans->at[0].range.start == 20 && spans->at[0].range.end == 35);
    ck_assert_str_eq(property_of("far", "label").text, "Strès grand chatter");
    ck_assert_double_gt(node_of("s")->h, 40);
    press_keys("Ctrl+z");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(after, before);
}
END_TEST

START_TEST(passwords_and_what_is_hidden_or_locked_are_left_alone)
{
    find_in("{'id':'p','type':'textbox','password':true,'text':'cat'},"
            "{'id':'h','type':'text','hidden':true,'text':'cat'},"
            "{'id':'l','type':'text','locked':true,'text':'cat'},"
            "{'id':'t','type':'text','text':'cat'}",
            "cat", "");
    press_keys("Tab Ctrl+Enter");
    ASSERT_CONTAINS(editor_hint(app.editor), "Replaced 1 of 2");
    ck_assert_str_eq(property_of("p", "text").text, "cat");
    ck_assert_str_eq(property_of("h", "text").text, "cat");
    ck_assert_str_eq(property_of("l", "text").text, "cat");
    ck_assert_msg(scene_count(app.editor->scene) == 3, "the emptied text is still there");
}
END_TEST

START_TEST(the_matches_follow_the_drawing)
{
    find_in(CATS, "cat", "dog");
    double_click_at(center_of("t"));
    press_keys("Ctrl+a");
    type_text("é cat");
    click_control("find-replace-all");
    ck_assert_str_eq(property_of("t", "text").text, "é dog");
    open_objects("{'id':'new','type':'text','text':'cat'}");
    click_control("find-replace");
    ck_assert_str_eq(property_of("new", "text").text, "dog");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("find", &tests);
    tcase_add_loop_test(tests, matches_are_whole_letters_in_any_case, 0, G_N_ELEMENTS(searches));
    tcase_add_test(tests, enter_goes_round_the_matches_and_shows_each);
    tcase_add_loop_test(tests, matches_are_highlighted_until_the_bar_closes, 0, 2);
    tcase_add_test(tests, asking_again_selects_the_query);
    tcase_add_test(tests, replace_steps_past_what_it_wrote);
    tcase_add_test(tests, replace_all_is_one_step_and_keeps_spans);
    tcase_add_test(tests, passwords_and_what_is_hidden_or_locked_are_left_alone);
    tcase_add_test(tests, the_matches_follow_the_drawing);
    return made;
}
