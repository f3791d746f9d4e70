#include "formats/html/markup.h"

#include "formats/html/theme.h"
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

void css_box(GString *out, Rect box) {
    g_string_append_printf(out, "left:%spx;top:%spx;width:%spx;height:%spx;",
                           number_text(box.x).text, number_text(box.y).text,
                           number_text(box.w).text, number_text(box.h).text);
}

void html_place(GString *out, Rect box) {
    g_string_append(out, " style=\"");
    css_box(out, box);
    g_string_append_c(out, '"');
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

/* Writes `length` characters, and returns what follows them. */
static const char *put_run(GString *out, const char *text, glong length, const Format *format,
                           ExportTheme theme) {
    g_autofree char *run = g_utf8_substring(text, 0, length);
    g_string_append(out, "<span");
    if (format) {
        g_string_append(out, " style=\"");
        css_format(out, *format, theme);
        g_string_append_c(out, '"');
    }
    g_string_append_c(out, '>');
    html_text(out, run);
    g_string_append(out, "</span>");
    return text + strlen(run);
}

void html_runs(GString *out, const char *text, const Spans *spans, ExportTheme theme) {
    uint32_t done = 0;
    for (size_t i = 0; i < LIST_COUNT(spans); i++) {
        const TextSpan *span = &spans->at[i];
        text = put_run(out, text, span->range.start - done, NULL, theme);
        text = put_run(out, text, span->range.end - span->range.start, &span->format, theme);
        done = span->range.end;
    }
    put_run(out, text, g_utf8_strlen(text, -1), NULL, theme);
}

void html_label(GString *out, const LabelLayout *layout, ExportTheme theme) {
    static const char *const fits[] = {[TEXT_FREE] = "free",
                                       [TEXT_WRAP] = "wrap",
                                       [TEXT_ONE_LINE] = "line",
                                       [TEXT_ELLIPSIS] = "ellipsis"};
    const char *align = align_names[layout->style.align];
    g_string_append_printf(out, "<span class=\"label %s%s\" dir=\"auto\" style=\"",
                           fits[layout->style.fit], layout->scrolls ? " clipped" : "");
    css_box(out, layout->box);
    css_font(out, &layout->style, layout->color, theme);
    g_string_append_printf(
        out, "text-align:%s;justify-content:%s;align-items:%s\"><span class=\"runs\">", align,
        layout->at_left ? "left" : align,
        layout->at_top      ? "start"
        : layout->at_bottom ? "end"
                            : "center");
    html_runs(out, layout->secret ? "" : layout->text, layout->secret ? NULL : layout->style.spans,
              theme);
    g_string_append(out, "</span></span>");
}

static void replay(void *picture, DynPainter painter) {
    picture_replay(picture, painter);
}

void html_picture(const Markup *markup, size_t index, const char *classes, const Picture *picture) {
    g_autoptr(Picture) seen = visible_part(markup->plan->visible, index, picture);
    html_art(markup, classes,
             &(Art){replay, seen, index,
                    transform_inverse(scene_transform(markup->plan->scene, index))});
}
