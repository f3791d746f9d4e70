/* Editing a text of many lines and paragraphs. */
#include "support/support.h"

#include "paint/text/caret.h"
#include "paint/text/layout.h"

enum { LENGTH = 5000 };

static GString *plain_words(void) {
    GString *text = g_string_new(NULL);
    for (int i = 0; text->len < LENGTH; i++)
        g_string_append_printf(text, "word%d ", i * i % 977);
    return text;
}

static const TextStyle wrapped = {.size = 20, .fit = TEXT_WRAP, .width = 600};

START_TEST(a_key_at_the_end_leaves_the_first_paragraph)
{
    g_autoptr(GString) text = g_string_append(plain_words(), "\nlast");
    Paragraph *first = paragraph_ref((Paragraph *)layout_for(text->str, &wrapped)->at->paragraph);
    ck_assert_ptr_eq(layout_for(g_string_append_c(text, 'a')->str, &wrapped)->at->paragraph, first);
    paragraph_unref(first);
}
END_TEST

START_TEST(the_caret_crosses_a_wrapped_line_end)
{
    g_autoptr(GString) text = plain_words();
    const size_t cut = caret_move(text->str, &wrapped, LENGTH / 2, CARET_LINE_START) - 1;
    ck_assert_int_eq(text->str[cut], ' ');
    ck_assert_uint_eq(caret_move(text->str, &wrapped, cut, CARET_RIGHT), cut + 1);
    ck_assert_uint_eq(caret_move(text->str, &wrapped, cut + 1, CARET_LEFT), cut);
    ck_assert_uint_eq(caret_move(text->str, &wrapped, cut + 1, CARET_BACKSPACE), cut);
    ck_assert_uint_eq(caret_move(text->str, &wrapped, cut - 3, CARET_LINE_END), cut);
    const Rect after = caret_rect(text->str, &wrapped, cut + 1);
    ck_assert_double_eq(after.x, 0);
    ck_assert_uint_eq(caret_at(text->str, &wrapped, (Point){1000, after.y - 5}), cut);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("long paragraph", &tests);
    tcase_add_test(tests, a_key_at_the_end_leaves_the_first_paragraph);
    tcase_add_test(tests, the_caret_crosses_a_wrapped_line_end);
    return made;
}
