#include "formats/html/markup.h"

#include "formats/html/covered.h"
#include "formats/html/formulas.h"
#include "formats/html/layout.h"
#include "formats/html/theme.h"
#include "object/pixels.h"
#include "object/widget.h"
#include "paint/effects/sketch.h"
#include "scene/query.h"

#include <string.h>

void html_text(GString *out, const char *text) {
    for (; *text; text++)
        if (strchr("&<>\"'\r", *text))
            g_string_append_printf(out, "&#%d;", *text);
        else
            g_string_append_c(out, *text);
}

void html_attribute(GString *out, const char *name, const char *value) {
    g_string_append_printf(out, " %s=\"", name);
    html_text(out, value);
    g_string_append_c(out, '"');
}

void css_length(GString *out, const char *property, double length) {
    g_string_append_printf(out, "%s:%spx;", property, number_text(length).text);
}

void css_inset(GString *out, Rect box, Size around) {
    g_string_append_printf(out, "inset:%spx %spx %spx %spx;", number_text(box.y).text,
                           number_text(around.w - box.x - box.w).text,
                           number_text(around.h - box.y - box.h).text, number_text(box.x).text);
}

void html_need_glyphs(const Markup *markup, const char *text, const TextStyle *style) {
    TextStyle unwrapped = *style;
    unwrapped.fit = TEXT_FREE;
    g_autoptr(ShapedText) shaped = text_shape(text, &unwrapped);
    svg_file_note_text(markup->svg, shaped);
}

void html_need_alphabet(const Markup *markup, const TextStyle *style) {
    enum { DELETE = 0x7f, FIRST_ACCENTED = 0xc0, END_OF_LATIN_1 = 0x100 };
    g_autofree char *key =
        g_strdup_printf("%s %d %d", style->font ? style->font : "", style->weight, style->italic);
    if (g_hash_table_contains(markup->classes, key))
        return;
    g_hash_table_insert(markup->classes, g_steal_pointer(&key), NULL);
    g_autoptr(GString) alphabet = g_string_new("€£…’" LABEL_DOT);
    for (gunichar letter = ' '; letter < END_OF_LATIN_1;
         letter = letter + 1 == DELETE ? FIRST_ACCENTED : letter + 1)
        g_string_append_unichar(alphabet, letter);
    TextStyle plain = *style;
    plain.spans = NULL;
    html_need_glyphs(markup, alphabet->str, &plain);
}

static void css_family(GString *out, const char *font) {
    if (strcmp(font, FONT_DEFAULT) == 0)
        return;
    if (g_strv_contains((const char *const[]){FONT_MONO, "serif", "sans-serif", NULL}, font)) {
        g_string_append_printf(out, "font-family:%s;", font);
        return;
    }
    g_string_append(out, "font-family:'");
    for (const char *at = font; *at; at++)
        if (g_ascii_isalnum(*at) || *at == ' ' || (guchar)*at > 127)
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "\\%x ", (unsigned)*at);
    g_string_append_printf(out, "',var(--%s);", strcmp(font, FONT_SKETCH) == 0 ? "hand" : "sans");
}

void css_font(GString *out, const TextStyle *style, Color color, ExportTheme theme) {
    css_family(out, style->font ? style->font : FONT_DEFAULT);
    g_string_append_printf(out, "font-size:%spx;font-weight:%d;%s", number_text(style->size).text,
                           style->weight ? style->weight : WEIGHT_NORMAL,
                           style->italic ? "font-style:italic;" : "");
    css_color(out, "color", color, theme);
    if (style->line_height > 0)
        g_string_append_printf(out, "line-height:%s;", number_text(style->line_height).text);
}

static void css_format(GString *out, Format format, ExportTheme theme) {
    if (format.bold != EMPHASIS_INHERITED)
        g_string_append_printf(out, "font-weight:%d;",
                               format.bold == EMPHASIS_ON ? WEIGHT_BOLD : WEIGHT_NORMAL);
    if (format.italic != EMPHASIS_INHERITED)
        g_string_append_printf(out, "font-style:%s;",
                               format.italic == EMPHASIS_ON ? "italic" : "normal");
    if (format.scale > 0)
        g_string_append_printf(out, "font-size:%sem;", number_text(format.scale).text);
    if (format.color != COLOR_NONE)
        css_color(out, "color", format.color, theme);
}

typedef struct {
    const Markup *markup;
    size_t index;
    const char *text;
    GArray *places;
    size_t done; /* in bytes */
} Runs;

/* Writes that many more characters. */
static void put_run(Runs *runs, glong length, const Format *format) {
    const Markup *markup = runs->markup;
    GString *out = markup->out;
    const size_t end =
        (size_t)(g_utf8_offset_to_pointer(runs->text + runs->done, length) - runs->text);
    g_autoptr(GString) pieces = g_string_new(NULL);
    g_autofree char *filled = json_put_pieces(pieces, NULL, markup->plan, runs->index, runs->text,
                                              runs->places, runs->done, end);
    g_string_append(out, "<span");
    if (format) {
        g_string_append(out, " style=\"");
        css_format(out, *format, plan_theme_at(markup->plan, runs->index));
        g_string_append_c(out, '"');
    }
    if (runs->places->len > 0)
        html_attribute(out, "data-pieces", pieces->str);
    g_string_append_c(out, '>');
    html_text(out, filled);
    g_string_append(out, "</span>");
    runs->done = end;
}

void html_runs(const Markup *markup, size_t index, const char *text, const TextStyle *style) {
    g_autoptr(GArray) places = placeholders_in(text);
    Runs runs = {markup, index, text, places, 0};
    uint32_t done = 0;
    for (size_t i = 0; i < LIST_COUNT(style->spans); i++) {
        const TextSpan *span = &style->spans->at[i];
        put_run(&runs, span->range.start - done, NULL);
        put_run(&runs, span->range.end - span->range.start, &span->format);
        done = span->range.end;
    }
    put_run(&runs, g_utf8_strlen(text + runs.done, -1), NULL);
    html_need_glyphs(markup, text, style);
    if (places->len > 0 || markup->plan->fates[index].is_relabelled)
        html_need_alphabet(markup, style);
}

/* The room on either side of the words, which a box that hugs them keeps. */
static void css_air(GString *out, const LabelLayout *layout, Size around) {
    TextStyle style = layout->style;
    style.fit = TEXT_FREE;
    const double spare = MAX(around.w - text_size(layout->text, &style).w, 0);
    const double left = style.align == ALIGN_CENTER ? spare / 2 : layout->box.x;
    g_string_append_printf(out, "padding:0 %spx 0 %spx;", number_text(MAX(spare - left, 0)).text,
                           number_text(left).text);
}

void html_label(const Markup *markup, size_t index, const LabelLayout *layout) {
    static const char *const fits[] = {[TEXT_FREE] = "free",
                                       [TEXT_WRAP] = "wrap",
                                       [TEXT_ONE_LINE] = "line",
                                       [TEXT_ELLIPSIS] = "ellipsis"};
    const Plan *plan = markup->plan;
    GString *out = markup->out;
    const char *align = align_names[layout->style.align];
    const Size size = rect_size(scene_box(plan->scene, index));
    g_string_append_printf(out, "<span class=\"label %s%s\" dir=\"auto\" style=\"",
                           fits[layout->style.fit], layout->scrolls ? " clipped" : "");
    if (!layout_goes_by_words(plan, index))
        css_inset(out, layout->box, size);
    else if (!object_type(scene_object(plan->scene, index))->is_free_text)
        css_air(out, layout, size);
    css_font(out, &layout->style, layout->color, plan_theme_at(plan, index));
    g_string_append_printf(
        out, "text-align:%s;justify-content:%s;align-items:%s\"><span class=\"runs\">", align,
        layout->at_left ? "left" : align,
        layout->at_top      ? "start"
        : layout->at_bottom ? "end"
                            : "center");
    if (!layout->secret)
        html_runs(markup, index, layout->text, &layout->style);
    g_string_append(out, "</span></span>");
}

static void replay(void *picture, DynPainter painter) {
    picture_replay(picture, painter);
}

/* Pixels, lines, captions and tracks cannot be sliced. */
static const char *stretching_of(const Plan *plan, size_t index) {
    const DynDraw object = scene_object(plan->scene, index);
    const DynWidget widget = widget_of(object);
    const LabelLayout label = layout_of(plan, index, object);
    if (object_shows_image(object))
        return "xMidYMid slice";
    if (object_points_property(object) ||
        (widget.vtable && widget_value(widget).kind == SCALAR_NUMBER) ||
        (widget.vtable && widget_role(widget) == ROLE_TABS))
        return "none";
    return !widget.vtable && (label.is_caption || label.is_list || object_type(object)->library)
               ? "xMidYMid"
               : NULL;
}

bool html_is_sliced(const Plan *plan, size_t index) {
    return plan->fates[index].is_fluid && !stretching_of(plan, index);
}

void html_picture(const Markup *markup, size_t index, const char *classes, const Picture *picture) {
    const Plan *plan = markup->plan;
    g_autoptr(Picture) seen = visible_part(plan->visible, index, picture);
    const Art art = {replay, seen, index, transform_inverse(scene_transform(plan->scene, index))};
    if (rect_is_nowhere(picture_bounds(seen)))
        return;
    if (html_is_sliced(plan, index))
        html_sliced_art(markup, classes, &art);
    else
        html_art(markup, classes, &art,
                 plan->fates[index].is_fluid ? stretching_of(plan, index) : NULL);
}
