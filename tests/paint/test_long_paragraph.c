/* A long paragraph is set in pieces, which must not show. */
#include "support/support.h"

#include "paint/text/caret.h"
#include "paint/text/layout.h"
#include "trait/shared.h"

#include <string.h>

enum { LENGTH = 5000, EDITS = 6, SPANS = 12 };

static const char *const words[] = {
    "a",    "To",    "office", "WAVY,", "well-known", "end.", "1,250",           "naïve",
    "שלום", "עולם,", "مرحبا",  "中文",  "👍🏽",   "",     "👨\u200d👩\u200d👧",
};

static const char *any_word(GRand *random) {
    return words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))];
}

static Spans *spans_new(GRand *random) {
    Spans *spans = shared_new(sizeof *spans + SPANS * sizeof(TextSpan));
    for (uint32_t at = 0; spans->count < SPANS; spans->count++) {
        const uint32_t start = at + (uint32_t)g_rand_int_range(random, 1, 150);
        at = start + (uint32_t)g_rand_int_range(random, 1, 300);
        spans->at[spans->count] =
            (TextSpan){{start, at}, {.bold = spans->count % 2, .italic = EMPHASIS_ON}};
    }
    return spans;
}

/* The paragraph as Pango sets it in one go. */
static Paragraph *whole_new(const char *text, const TextStyle *style, bool right_to_left) {
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(ByteSpan));
    for (size_t i = 0; i < style->spans->count; i++) {
        const TextSpan *span = &style->spans->at[i];
        const glong length = g_utf8_strlen(text, -1);
        const ByteSpan bytes = {
            (guint)(g_utf8_offset_to_pointer(text, MIN(span->range.start, length)) - text),
            (guint)(g_utf8_offset_to_pointer(text, MIN(span->range.end, length)) - text),
            span->format};
        g_array_append_val(spans, bytes);
    }
    return paragraph_new(&(ParagraphSource){text, strlen(text), right_to_left, spans}, style);
}

static void append_line_starts(GString *out, const Paragraph *paragraph, size_t start) {
    for (const GSList *rest = pango_layout_get_lines_readonly(paragraph->pango); rest;
         rest = rest->next)
        g_string_append_printf(out, "%zu ",
                               start + (size_t)((PangoLayoutLine *)rest->data)->start_index);
}

static void assert_set_as_a_whole(const char *text, const TextStyle *style) {
    const Layout *layout = layout_for(text, style);
    ck_assert_uint_gt(layout->count, 1);
    Paragraph *whole = whole_new(text, style, layout->right_to_left);
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    append_line_starts(wanted, whole, 0);
    for (size_t i = 0; i < layout->count; i++)
        append_line_starts(found, layout->at[i].paragraph, layout->at[i].start);
    ck_assert_str_eq(found->str, wanted->str);
    /* The space at a cut may be in a taller font than the rest of its line. */
    ck_assert_double_eq_tol(layout->size.h, whole->size.h, style->size / 2);
    paragraph_unref(whole);
}

START_TEST(lines_break_as_in_the_whole_after_each_edit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GString) text = g_string_new(_i % 2 ? "שלום " : "Hello ");
    while (text->len < LENGTH)
        g_string_append_printf(text, "%s ", any_word(random));
    Spans *spans = spans_new(random);
    const TextStyle style = {.size = 20,
                             .align = _i % 3 ? ALIGN_START : ALIGN_CENTER,
                             .fit = TEXT_WRAP,
                             .width = g_rand_int_range(random, 150, 900),
                             .spans = spans};
    for (int i = 0; i < EDITS; i++) {
        assert_set_as_a_whole(text->str, &style);
        const char *at =
            g_utf8_offset_to_pointer(text->str, g_rand_int_range(random, 1, LENGTH / 3));
        g_string_insert(text, at - text->str, any_word(random));
    }
    shared_unref(spans);
}
END_TEST

static GString *plain_words(void) {
    GString *text = g_string_new(NULL);
    for (int i = 0; text->len < LENGTH; i++)
        g_string_append_printf(text, "word%d ", i * i % 977);
    return text;
}

static const TextStyle wrapped = {.size = 20, .fit = TEXT_WRAP, .width = 600};

START_TEST(a_key_at_the_end_leaves_the_first_piece)
{
    g_autoptr(GString) text = plain_words();
    Paragraph *first = paragraph_ref((Paragraph *)layout_for(text->str, &wrapped)->at->paragraph);
    ck_assert_ptr_eq(layout_for(g_string_append_c(text, 'a')->str, &wrapped)->at->paragraph, first);
    paragraph_unref(first);
}
END_TEST

START_TEST(the_caret_crosses_a_cut_as_any_wrapped_line_end)
{
    g_autoptr(GString) text = plain_words();
    const size_t cut = layout_for(text->str, &wrapped)->at->end;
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

START_TEST(a_direction_override_keeps_the_paragraph_whole)
{
    g_autoptr(GString) text = g_string_insert_unichar(plain_words(), 2, 0x202e);
    ck_assert_uint_eq(layout_for(text->str, &wrapped)->count, 1);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("long paragraph", &tests);
    tcase_add_loop_test(tests, lines_break_as_in_the_whole_after_each_edit, 0, 6);
    tcase_add_test(tests, a_key_at_the_end_leaves_the_first_piece);
    tcase_add_test(tests, the_caret_crosses_a_cut_as_any_wrapped_line_end);
    tcase_add_test(tests, a_direction_override_keeps_the_paragraph_whole);
    return made;
}
