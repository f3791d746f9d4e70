/* The text box as an editor. */
#include "support/driver.h"

#define FAMILY "👨\u200d👩\u200d👧"
#define ASSERT_TEXT(wanted) ck_assert_str_eq(property_of("box", "text").text, wanted)

/* The box gets the focus, with the caret at the end. */
static void start_with(const char *text, const char *more_keys) {
    g_autofree char *box = g_strdup_printf(
        "{'id':'box','type':'textbox','x':0,'y':0,'w':240,'h':80,'text':'%s'%s}", text, more_keys);
    play_objects(box);
    press_keys("Tab Ctrl+End");
}

static Point caret(void) {
    return view_to_document(&app.editor->viewport.view, rect_center(shell_caret_rect(app.shell)));
}

static Point caret_after(const char *keys) {
    press_keys(keys);
    return caret();
}

/* A bar is typed after the keys, to show where they left the caret and what was selected. */
static const struct {
    const char *text, *keys, *result;
} edits[] = {
    {"abc", "Left", "ab|c"},
    {"abc", "Home Left Right", "a|bc"},
    {"abc", "Backspace Home Delete", "|b"},
    {"abc", "Shift+Left Shift+Left", "a|"},
    {"abc", "Left Shift+Home", "|c"},
    {"abc", "Ctrl+a Left", "|abc"},
    {"one two three", "Ctrl+Left Ctrl+Left", "one |two three"},
    {"one two three", "Home Ctrl+Right", "one| two three"},
    {"one two three", "Ctrl+Backspace", "one two |"},
    {"one two", "Ctrl+Shift+Left Ctrl+x Home Ctrl+v", "two|one "},
    {"ab", "Ctrl+a Ctrl+c End Ctrl+v", "abab|"},
    {"a" FAMILY, "Left", "a|" FAMILY},
    {"a" FAMILY, "Backspace", "a|"},
    {FAMILY "a", "Home Delete", "|a"},
    {"ce\u0301", "Left", "c|e\u0301"},
    {"e\u0301x", "Home Delete", "|x"},
    {"אבג", "Right", "אב|ג"},
    {"אבג", "Home Left", "א|בג"},
};

START_TEST(keys_move_select_and_edit)
{
    start_with(edits[_i].text, "");
    press_keys(edits[_i].keys);
    type_text("|");
    ASSERT_TEXT(edits[_i].result);
}
END_TEST

START_TEST(the_pointer_places_the_caret_and_selects)
{
    start_with("one two three", "");
    const Point from = caret_after("Ctrl+Left Ctrl+Left"), to = caret_after("Ctrl+Right");
    drag(from, to);
    press_keys("Ctrl+c");
    ck_assert_str_eq(app.clipboard, "two");
    click_at(from);
    type_text("|");
    ASSERT_TEXT("one |two three");
}
END_TEST

START_TEST(a_double_click_selects_a_word)
{
    start_with("one two three", "");
    double_click_at(caret_after("Ctrl+Left Ctrl+Left Right"));
    type_text("2");
    ASSERT_TEXT("one 2 three");
}
END_TEST

START_TEST(undo_takes_back_a_word_at_a_time)
{
    start_with("", "");
    type_text("one two");
    press_keys("Ctrl+z");
    ASSERT_TEXT("one ");
    press_keys("Ctrl+Shift+z");
    ASSERT_TEXT("one two");
}
END_TEST

START_TEST(a_preedit_shows_in_mid_line_until_it_is_committed)
{
    start_with("ab", "");
    press_keys("Left");
    send_event((InputEvent){INPUT_PREEDIT, .text = "ni", .text_caret = 2});
    ck_assert_str_eq(host_interaction(app.editor->host)->cursor->shown, "anib");
    press_keys("Backspace"); /* it is the input method's */
    ASSERT_TEXT("ab");
    send_event((InputEvent){INPUT_TEXT, .text = "你"});
    ASSERT_TEXT("a你b");
    ck_assert_str_eq(host_interaction(app.editor->host)->cursor->shown, "a你b");
}
END_TEST

START_TEST(right_to_left_text_starts_on_the_right)
{
    start_with("שלום", "");
    const Point end = caret();
    ck_assert_double_gt(caret_after("Home").x, end.x);
}
END_TEST

START_TEST(long_text_scrolls_to_keep_the_caret_in_the_box)
{
    start_with("a line of text that is a good deal longer than the box that it is in, and then as "
               "much again, so that it overflows the height too when it is wrapped into lines",
               _i ? ",'multiline':true" : "");
    const TextCursor *cursor = host_interaction(app.editor->host)->cursor;
    ck_assert_double_gt(_i ? cursor->scroll.y : cursor->scroll.x, 0);
    ck_assert(rect_contains(node_of("box")->box, caret()));
    ck_assert(rect_contains(node_of("box")->box, caret_after("Ctrl+Home")));
}
END_TEST

START_TEST(lines_are_broken_and_crossed_in_their_column)
{
    start_with("0000", ",'multiline':true");
    press_keys("Enter Enter");
    type_text("00");
    press_keys("Up Up");
    type_text("|");
    ASSERT_TEXT("00|00\n\n00");
}
END_TEST

START_TEST(one_line_stays_one_line)
{
    start_with("", "");
    clipboard_set_text(app.editor->clipboard, "a\r\nb\n");
    press_keys("Ctrl+v Enter");
    ASSERT_TEXT("a b");
}
END_TEST

START_TEST(a_password_cannot_be_copied_or_cut)
{
    start_with("", ",'password':true");
    type_text("pw");
    press_keys("Ctrl+a Ctrl+c Ctrl+x");
    ck_assert_str_eq(app.clipboard, "");
    ASSERT_TEXT("pw");
    ck_assert_str_eq(host_interaction(app.editor->host)->cursor->shown, LABEL_DOT LABEL_DOT);
}
END_TEST

START_TEST(the_view_follows_the_caret)
{
    press_keys("t");
    click_at((Point){300, 300});
    for (int i = 0; i < 12; i++)
        type_text("a long line ");
    for (int i = 0; i < 30; i++)
        press_keys("Enter");
    type_text("and on");
    ck_assert(
        rect_encloses(rect_grown(app.editor->viewport.uncovered, 1), shell_caret_rect(app.shell)));
    ck_assert_double_gt(app.editor->viewport.view.origin.y, 100);
}
END_TEST

enum { BY_CANVAS, BY_CONTROL, BY_KEY, BY_CLOSING, BY_DROP, WAYS_TO_END };

static void end_typing(int way) {
    if (way == BY_CANVAS)
        click_at((Point){300, 300});
    else if (way == BY_CONTROL)
        click_control("property-x");
    else if (way == BY_KEY)
        press_keys("F5");
    else if (way == BY_CLOSING)
        shell_request_close(app.shell);
    else
        shell_make_way(app.shell);
}

START_TEST(ending_an_edit_commits_the_preedit_once)
{
    const bool is_in_field = _i & 1, is_echoed = _i & 2;
    open_objects("{'id':'box','type':'textbox','w':240,'h':40,'text':'old'}");
    click_object("box");
    if (is_in_field)
        click_control("property-text");
    press_keys(is_in_field ? "Ctrl+a" : "Enter");
    send_event((InputEvent){INPUT_TEXT, .text = "한"});
    send_event((InputEvent){INPUT_PREEDIT, .text = "글"});
    end_typing(_i / 4);
    ck_assert(shell_take_input_method_reset(app.shell));
    if (is_echoed)
        send_event((InputEvent){INPUT_TEXT, .text = "글"});
    ASSERT_TEXT("한글");
}
END_TEST

START_TEST(a_click_in_the_text_commits_the_preedit_and_drops_only_its_echo)
{
    start_with("ab", "");
    send_event((InputEvent){INPUT_PREEDIT, .text = "かな"});
    click_at((Point){230, 40});
    send_event((InputEvent){INPUT_TEXT, .text = "か"});
    send_event((InputEvent){INPUT_TEXT, .text = "な"});
    ASSERT_TEXT("abかな");
    send_event((InputEvent){INPUT_TEXT, .text = "か"});
    ASSERT_TEXT("abかなか");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("typing", &tests);
    tcase_add_loop_test(tests, keys_move_select_and_edit, 0, G_N_ELEMENTS(edits));
    tcase_add_test(tests, the_pointer_places_the_caret_and_selects);
    tcase_add_test(tests, a_double_click_selects_a_word);
    tcase_add_test(tests, undo_takes_back_a_word_at_a_time);
    tcase_add_test(tests, a_preedit_shows_in_mid_line_until_it_is_committed);
    tcase_add_test(tests, right_to_left_text_starts_on_the_right);
    tcase_add_loop_test(tests, long_text_scrolls_to_keep_the_caret_in_the_box, 0, 2);
    tcase_add_test(tests, lines_are_broken_and_crossed_in_their_column);
    tcase_add_test(tests, one_line_stays_one_line);
    tcase_add_test(tests, a_password_cannot_be_copied_or_cut);
    tcase_add_test(tests, the_view_follows_the_caret);
    tcase_add_loop_test(tests, ending_an_edit_commits_the_preedit_once, 0, 4 * WAYS_TO_END);
    tcase_add_test(tests, a_click_in_the_text_commits_the_preedit_and_drops_only_its_echo);
    return made;
}
