/* Text in place: spans, shapes that grow, and text that is hard to set. */
#include "support/driver.h"

#include "formats/export/export.h"
#include "paint/text/caret.h"
#include "scene/query.h"
#include "scene/resolve.h"

#include <string.h>

#define FAMILY "👨\u200d👩\u200d👧"
#define LONG_LABEL "many words that cannot all fit in so small a shape as this one"
#define ASSERT_MARKED(wanted) assert_marked((wanted), __LINE__)

static const Color RED = 0xdc2626ff;

/* Compares the text "t", with each span written as [b:...], [i:...] or [c:...]. */
static void assert_marked(const char *wanted, int line) {
    g_autoptr(GString) marked = g_string_new(property_of("t", "text").text);
    const Spans *spans = property_of("t", "spans").spans;
    for (size_t i = LIST_COUNT(spans); i-- > 0;) {
        const TextSpan *span = &spans->at[i];
        const Format format = span->format;
        g_autofree char *opening =
            g_strconcat("[", format.bold == EMPHASIS_OFF ? "-" : "", format.bold ? "b" : "",
                        format.italic ? "i" : "", format.color ? "c" : "", ":", NULL);
        g_string_insert(marked,
                        g_utf8_offset_to_pointer(marked->str, span->range.end) - marked->str, "]");
        g_string_insert(marked,
                        g_utf8_offset_to_pointer(marked->str, span->range.start) - marked->str,
                        opening);
    }
    ck_assert_msg(strcmp(marked->str, wanted) == 0, "line %d: \"%s\" is not \"%s\"", line,
                  marked->str, wanted);
}

/* Leaves the caret at the end. */
static void edit_text(const char *keys) {
    g_autofree char *text = g_strdup_printf("{'id':'t','type':'text','x':300,'y':100,%s}", keys);
    open_objects(text);
    press_keys("Ctrl+a Enter Ctrl+End");
}

#define ONE_TWO "'text':'é two 3','spans':[{'start':2,'end':5,'bold':true}]"

START_TEST(spans_are_saved_as_they_were_read)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'text','spans':[{'end':1,'color':'#f00','later':1},"
                      "{'start':1,'end':3,'italic':true,'bold':false,'scale':0.8}],'text':'é<b'}");
    g_autofree char *saved = saved_text(drawing);
    g_autofree char *wanted =
        double_quoted("'text':'é<b','spans':[{'start':0,'end':1,'color':'#ff0000','later':1},"
                      "{'start':1,'end':3,'bold':false,'italic':true,'scale':0.8}]");
    ASSERT_CONTAINS(saved, wanted);
}
END_TEST

static const struct {
    const char *spans, *message;
} faults[] = {
    {"{'start':0,'end':3}", "test:2: a span ends at 3, but the text ends at 2"},
    {"{'start':1,'end':1}", "test:2: a span needs an \"end\" that is after"},
    {"{'start':0,'end':2},\n{'start':1,'end':2}", "test:3: a span starts at 1"},
    {"{'start':-1,'end':1}", "test:2: \"start\" must be from 0"},
    {"{'end':1.5}", "test:2: \"end\" must be whole"},
    {"{'end':1,'bold':1}", "test:2: "},
    {"7", "test:2: "},
};

START_TEST(a_bad_span_is_refused_with_its_line)
{
    g_autofree char *json = g_strdup_printf(
        "{'format':'dyndraw','version':1,'objects':[{'type':'text','text':'éé','spans':[\n%s]}]}",
        faults[_i].spans);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_parse(json, &error));
    ASSERT_CONTAINS(error->message, faults[_i].message);
}
END_TEST

/* An x is typed after the keys. */
static const struct {
    const char *keys, *result;
} edits[] = {
    {"Home", "xé [b:two] 3"},
    {"Left Left", "é [b:twox] 3"},
    {"Home Right Right", "é x[b:two] 3"},
    {"Left Left Backspace Backspace Backspace", "é [b:x] 3"},
    {"Left Left Ctrl+Shift+Left", "é [b:x] 3"},
    {"Ctrl+i", "é [b:two] 3[i:x]"},
    {"Ctrl+i Left", "é [b:two] x3"},
    {"Left Left Left Ctrl+b", "é [b:tw]x[b:o] 3"},
    {"Ctrl+a Ctrl+b End", "[b:é two 3x]"},
    {"Ctrl+a Ctrl+b Ctrl+b End", "é two 3x"},
    {"Ctrl+a Ctrl+i End", "[i:é ][bi:two][i: 3x]"},
    {"Ctrl+a Ctrl+i Ctrl+z End", "é [b:two] 3x"},
    {"Ctrl+a Ctrl+b Ctrl+z Ctrl+y End", "[b:é two 3x]"},
    {"Ctrl+a Delete Ctrl+z End", "é [b:two] 3x"},
    {"Shift+Left Ctrl+x Left Left Ctrl+v", "é [b:tw3xo] "},
};

START_TEST(spans_follow_editing)
{
    edit_text(ONE_TWO);
    press_keys(edits[_i].keys);
    type_text("x");
    press_keys("Esc");
    ASSERT_MARKED(edits[_i].result);
    press_keys("Ctrl+z");
    ASSERT_MARKED("é [b:two] 3");
}
END_TEST

START_TEST(part_of_a_bold_text_can_be_made_plain)
{
    edit_text("'text':'ab','bold':true");
    press_keys("Shift+Left Ctrl+b");
    ASSERT_MARKED("a[-b:b]");
    press_keys("Ctrl+b");
    ASSERT_MARKED("ab");
}
END_TEST

START_TEST(the_bar_formats_without_ending_the_typing)
{
    edit_text("'text':'HH','font_size':80");
    press_keys("Shift+Left");
    click_control("format-red");
    click_control("format-bold");
    press_keys("Home");
    click_control("format-italic");
    type_text(".");
    ASSERT_MARKED("[i:.]H[bc:H]");
    press_keys("Esc");
    ck_assert(!has_control("format-bold"));
    const Rect box = scene_box(app.editor->scene, 0);
    g_auto(Pixels) pixels = screenshot();
    int last_ink = 0, first_red = 0;
    for (int x = (int)on_screen(rect_origin(box)).x; x < on_screen(rect_at(box, (Point){1, 0})).x;
         x++) {
        const Color color = pixel_at(pixels, x, (int)on_screen(rect_center(box)).y);
        last_ink = color == COLOR_INK ? x : last_ink;
        first_red = color == RED && !first_red ? x : first_red;
    }
    ck_assert_int_gt(last_ink, 0);
    ck_assert_int_gt(first_red, last_ink);
}
END_TEST

START_TEST(spans_follow_a_text_that_is_set_directly)
{
    open_objects("{'id':'t','type':'text'," ONE_TWO "}");
    const DynDraw text = scene_edit_object(app.editor->scene, 0);
    object_set(text, "text", (Value){.text = "èèè two 3"});
    ASSERT_MARKED("èèè [b:two] 3");
    label_set_text(label_of(text), "èèè t");
    ASSERT_MARKED("èèè [b:t]");
    label_set_text(label_of(text), "");
    ASSERT_MARKED("");
}
END_TEST

START_TEST(spans_follow_names_that_play_fills_in)
{
    play_objects("{'type':'textbox','name':'n','x':0,'y':0},"
                 "{'id':'t','type':'text','x':0,'y':90,'text':'{n}, {n}!','spans':["
                 "{'start':1,'end':2,'bold':true},{'start':8,'end':9,'italic':true}]}");
    ASSERT_MARKED(", [i:!]");
    press_keys("Tab");
    type_text("Zoë");
    ASSERT_MARKED("[b:Zoë], Zoë[i:!]");
    press_keys("F5");
    ASSERT_MARKED("{[b:n]}, {n}[i:!]");
}
END_TEST

START_TEST(a_preedit_shows_at_the_caret_when_zoomed)
{
    edit_text("'text':'日本語','spans':[{'start':2,'end':3,'color':'#dc2626'}]");
    editor_zoom(app.editor, 3, on_screen(center_of("t")));
    press_keys("Left");
    const Rect before = shell_caret_rect(app.shell);
    send_event((InputEvent){INPUT_PREEDIT, .text = "かな", .text_caret = 1});
    ck_assert_double_eq_tol(shell_caret_rect(app.shell).x - before.x, 3 * 16, 1);
    const DrawContext context = scene_context(app.editor->scene, 0);
    ck_assert_str_eq(context.cursor->shown, "日本かな語");
    const LabelLayout layout = label_layout(label_of(scene_object(app.editor->scene, 0)), &context);
    g_autoptr(ShapedText) shaped = text_shape(context.cursor->shown, &layout.style);
    for (size_t i = 0; i < 5; i++)
        ck_assert_uint_eq(shaped->glyphs[i].color, i == 4 ? RED : COLOR_NONE);
    send_event((InputEvent){INPUT_TEXT, .text = "仮名"});
    ASSERT_MARKED("日本仮名[c:語]");
}
END_TEST

static const char *const growing_types[] = {"rect", "ellipse", "diamond"};

START_TEST(a_shape_grows_with_its_label_in_one_step)
{
    g_autofree char *objects =
        g_strdup_printf("{'id':'s','type':'%s','x':300,'y':0,'w':140,'h':70},"
                        "{'id':'a','type':'arrow','points':[[370,550],[370,75]],'to':'s'}",
                        growing_types[_i]);
    open_objects(objects);
    g_autofree char *before = saved_text(app.editor->document.drawing);
    double_click_at((Point){301, 35});
    send_event((InputEvent){INPUT_TEXT, .text = LONG_LABEL});
    const Rect grown = node_of("s")->box;
    ck_assert(grown.x == 300 && grown.y == 0 && grown.w == 140 && grown.h > 70);
    const DrawContext context = scene_context(app.editor->scene, 0);
    const LabelLayout layout = label_layout(label_of(scene_object(app.editor->scene, 0)), &context);
    ck_assert_double_eq_tol(layout.box.h - label_rect(&layout, &context).h, 0.5, 0.51);
    ck_assert_double_gt(node_of("a")->y, grown.h);
    press_keys("Ctrl+a Delete");
    ck_assert_double_eq(node_of("s")->h, 70);
    press_keys("Ctrl+z End Tab");
    type_text("!");
    press_keys("Esc");
    ck_assert_str_eq(property_of("s", "label").text, LONG_LABEL "!");
    ck_assert_double_ge(node_of("s")->h, grown.h);
    press_keys("Ctrl+z");
    g_autofree char *after = saved_text(app.editor->document.drawing);
    ck_assert_str_eq(after, before);
}
END_TEST

START_TEST(only_wrapped_labels_grow_and_the_top_edge_stays)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'rect','w':90,'h':30,'angle':70,'label':'" LONG_LABEL "'},"
        "{'type':'button','w':90,'h':30,'label':'" LONG_LABEL "'},"
        "{'type':'textbox','w':90,'h':30,'multiline':true,'text':'" LONG_LABEL "'},"
        "{'type':'text','w':90,'h':30,'text':'" LONG_LABEL "'},{'type':'image','w':90,'h':30}");
    for (size_t i = 0; i < scene_count(drawing->scene); i++) {
        const Point corner = transform_point(scene_transform(drawing->scene, i), (Point){0});
        scene_invalidate(drawing->scene, i);
        scene_resolve(drawing->scene);
        ck_assert((scene_node(drawing->scene, i)->h > 30) == (i == 0));
        ck_assert_double_lt(
            point_distance(corner, transform_point(scene_transform(drawing->scene, i), (Point){0})),
            1e-9);
    }
}
END_TEST

/* Glyphs on whole pixels would make some gaps a pixel wider than others. */
START_TEST(small_letters_are_evenly_spaced)
{
    enum { LETTERS = 20, WIDTH = 200, HEIGHT = 24 };
    const TextStyle style = {.size = _i};
    BoxPainter recorder = recorder_new();
    g_autofree char *text = g_strnfill(LETTERS, 'l');
    const double pitch =
        paint_text(recorder.ref, text, style, (Point){0}, (Point){0}, COLOR_BLACK).w / LETTERS;
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    g_auto(Pixels) pixels = render_picture(picture, TRANSFORM_IDENTITY, WIDTH, HEIGHT);
    double ink[LETTERS] = {0}, moment[LETTERS] = {0};
    for (int x = 0; x + 0.5 < pitch * LETTERS; x++) {
        const int letter = (int)((x + 0.5) / pitch);
        const double cover = 1 - color_channel(pixel_at(pixels, x, _i * 2 / 3), 1);
        ink[letter] += cover;
        moment[letter] += cover * x;
    }
    for (int i = 1; i < LETTERS; i++)
        ck_assert_double_eq_tol(moment[i] / ink[i] - moment[i - 1] / ink[i - 1], pitch, 0.35);
}
END_TEST

START_TEST(wrapping_never_splits_an_emoji)
{
    const char *const clusters[] = {FAMILY, "👍🏽", "🇯🇵", FAMILY, "❤\ufe0f", NULL};
    g_autofree char *text = g_strjoinv("", (char **)clusters);
    g_autoptr(ShapedText) whole = text_shape(text, &(TextStyle){.size = 16});
    for (int width = 1; width < whole->size.w - 1; width += 6) {
        const TextStyle style = {.size = 16, .fit = TEXT_WRAP, .width = width};
        g_autoptr(ShapedText) wrapped = text_shape(text, &style);
        ck_assert_double_gt(wrapped->size.h, whole->size.h);
        ck_assert_uint_eq(wrapped->count, whole->count);
        size_t start = 0;
        for (const char *const *cluster = clusters; *cluster; start += strlen(*cluster++)) {
            const size_t end = start + strlen(*cluster);
            ck_assert_uint_le(caret_move(text, &style,
                                         (size_t)(g_utf8_prev_char(text + end) - text),
                                         CARET_LINE_START),
                              start);
            ck_assert_uint_eq(caret_move(text, &style, end, CARET_BACKSPACE), start);
        }
    }
}
END_TEST

START_TEST(paragraphs_are_set_as_one_text)
{
    const char *text = "a long first line\r\n\nb\nאב\n1";
    const size_t empty = 19, b = 20, hebrew = 22, digit = 27;
    const TextStyle start = {.size = 16}, centered = {.size = 16, .align = ALIGN_CENTER};
    const Size size = text_size(text, &start);
    ck_assert_double_eq_tol(caret_rect(text, &centered, empty).x, size.w / 2, 0.01);
    ck_assert_double_eq_tol(caret_rect(text, &start, hebrew).x, size.w, 0.01);
    ck_assert_double_gt(caret_rect(text, &start, digit).x, size.w / 2);
    ck_assert_uint_eq(caret_at(text, &centered, rect_center(caret_rect(text, &centered, b))), b);
    ck_assert_uint_eq(caret_move(text, &start, empty, CARET_BACKSPACE), empty - 2);
    ck_assert_uint_eq(caret_move(text, &start, empty - 2, CARET_RIGHT), empty);
    ck_assert_uint_eq(caret_move(text, &start, empty, CARET_RIGHT), b);
    ck_assert_uint_eq(caret_move(text, &start, b, CARET_LEFT), empty);
    ck_assert_uint_eq(caret_move(text, &start, b, CARET_WORD_BACK), strlen("a long first "));
    ck_assert_double_eq(text_size("a\n", &start).h, 2 * text_size("a", &start).h);
}
END_TEST

START_TEST(a_span_runs_across_paragraphs_that_are_otherwise_alike)
{
    edit_text("'text':'ab\\nab\\nab','spans':[{'start':1,'end':4,'color':'#dc2626'}]");
    const TextStyle style = {.size = 16, .spans = property_of("t", "spans").spans};
    g_autoptr(ShapedText) shaped = text_shape(property_of("t", "text").text, &style);
    ck_assert_uint_eq(shaped->count, 6);
    for (size_t i = 0; i < shaped->count; i++)
        ck_assert_uint_eq(shaped->glyphs[i].color, i == 1 || i == 2 ? RED : COLOR_NONE);
}
END_TEST

/* Around the pixels of `area` that are not white. */
static Rect ink_box(Pixels pixels, Rect area) {
    Rect box = RECT_NOWHERE;
    for (int y = (int)area.y; y < area.y + area.h; y++)
        for (int x = (int)area.x; x < area.x + area.w; x++)
            if (pixel_at(pixels, x, y) != COLOR_WHITE)
                box = rect_union(box, (Rect){x, y, 1, 1});
    return box;
}

START_TEST(arabic_at_the_right_exports_as_on_the_canvas)
{
    open_objects(
        "{'type':'text','x':300,'y':100,'w':300,'font_size':40,'align':'right','italic':true,"
        "'text':'أَهْلًا بالعالم\\nجِيٍ'}");
    g_auto(Pixels) canvas = screenshot();
    const Point corner = on_screen((Point){300, 100});
    const Rect seen = ink_box(canvas, (Rect){corner.x - 30, corner.y - 30, 360, 260});
    const Rect last_line = ink_box(canvas, (Rect){seen.x, seen.y + seen.h - 20, seen.w, 20});
    ck_assert_double_gt(last_line.x, corner.x + 200);
    g_autoptr(GBytes) png =
        export_png(app.editor->document.drawing, &(ExportOptions){.has_padding = true}, NULL);
    g_auto(Pixels) exported = decode_pixels(png);
    const Rect kept = ink_box(exported, (Rect){0, 0, exported.width, exported.height});
    ck_assert(kept.w == seen.w && kept.h == seen.h);
    size_t differences = 0;
    for (int y = 0; y < kept.h; y++)
        for (int x = 0; x < kept.w; x++)
            differences += pixel_at(exported, (int)kept.x + x, (int)kept.y + y) !=
                           pixel_at(canvas, (int)seen.x + x, (int)seen.y + y);
    ck_assert_uint_eq(differences, 0);
}
END_TEST

static const char *const rich_types[] = {"rect", "note", "arrow", "switch", "checkbox"};

START_TEST(a_label_takes_bold_and_size_while_it_is_typed)
{
    g_autofree char *object = g_strdup_printf(
        "{'id':'t','type':'%s','x':300,'y':100,'w':200,'h':60,'label':'a'}", rich_types[_i]);
    open_objects(object);
    press_keys("Ctrl+a Enter Ctrl+End Ctrl+b Ctrl+] Ctrl+]");
    click_control("format-larger");
    type_text("bc");
    press_keys("Esc");
    const Spans *spans = property_of("t", "spans").spans;
    ck_assert_uint_eq(LIST_COUNT(spans), 1);
    ck_assert_uint_eq(spans->at[0].range.start, 1);
    ck_assert_int_eq(spans->at[0].format.bold, EMPHASIS_ON);
    ck_assert_float_eq(spans->at[0].format.scale, 2);
}
END_TEST

START_TEST(a_shape_grows_for_a_larger_span_and_shrinks_back)
{
    open_objects("{'id':'t','type':'rect','x':300,'y':100,'w':200,'h':40,'label':'ab'}");
    press_keys("Ctrl+a Enter Ctrl+a Ctrl+] Ctrl+] Ctrl+] Ctrl+]");
    ck_assert_double_gt(node_of("t")->h, 3 * 16 + 12);
    press_keys("Ctrl+[ Ctrl+[ Ctrl+[ Ctrl+[");
    ASSERT_BOX("t", 300, 100, 200, 40);
    ck_assert_ptr_null(property_of("t", "spans").spans);
}
END_TEST

START_TEST(a_shape_widens_for_a_word_but_not_for_an_address)
{
    open_objects("{'id':'t','type':'rect','x':300,'y':100,'w':80,'h':40}");
    press_keys("Ctrl+a Enter");
    type_text("Authentication");
    const double word = text_size("Authentication", &(TextStyle){.size = 16}).w;
    ck_assert_double_eq_tol(node_of("t")->w, word + 12, 2);
    ck_assert_double_eq(node_of("t")->h, 40);
    ck_assert_double_eq(center_of("t").x, 340);
    type_text("0123456789012345678901234567890123456789");
    ck_assert_double_eq(node_of("t")->w, 80);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("rich text", &tests);
    tcase_add_test(tests, spans_are_saved_as_they_were_read);
    tcase_add_loop_test(tests, a_bad_span_is_refused_with_its_line, 0, G_N_ELEMENTS(faults));
    tcase_add_loop_test(tests, spans_follow_editing, 0, G_N_ELEMENTS(edits));
    tcase_add_test(tests, part_of_a_bold_text_can_be_made_plain);
    tcase_add_test(tests, the_bar_formats_without_ending_the_typing);
    tcase_add_test(tests, spans_follow_a_text_that_is_set_directly);
    tcase_add_test(tests, spans_follow_names_that_play_fills_in);
    tcase_add_test(tests, a_preedit_shows_at_the_caret_when_zoomed);
    tcase_add_loop_test(tests, a_shape_grows_with_its_label_in_one_step, 0,
                        G_N_ELEMENTS(growing_types));
    tcase_add_test(tests, only_wrapped_labels_grow_and_the_top_edge_stays);
    tcase_add_loop_test(tests, small_letters_are_evenly_spaced, 10, 15);
    tcase_add_test(tests, wrapping_never_splits_an_emoji);
    tcase_add_test(tests, paragraphs_are_set_as_one_text);
    tcase_add_test(tests, a_span_runs_across_paragraphs_that_are_otherwise_alike);
    tcase_add_test(tests, arabic_at_the_right_exports_as_on_the_canvas);
    tcase_add_loop_test(tests, a_label_takes_bold_and_size_while_it_is_typed, 0,
                        G_N_ELEMENTS(rich_types));
    tcase_add_test(tests, a_shape_grows_for_a_larger_span_and_shrinks_back);
    tcase_add_test(tests, a_shape_widens_for_a_word_but_not_for_an_address);
    return made;
}
