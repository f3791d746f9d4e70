#include "paint/svg/markup.h"

#include "base/decimal.h"
#include "paint/text/face.h"
#include "paint/text/runs.h"

#include <fribidi.h>
#include <string.h>

void svg_number(GString *out, double number) {
    char text[DECIMAL_ROOM];
    g_string_append_len(out, text, (gssize)decimal_write(text, number));
}

static void open_attribute(GString *out, const char *name) {
    g_string_append(g_string_append_c(out, ' '), name);
    g_string_append(out, "=\"");
}

void svg_attribute(GString *out, const char *name, double number) {
    open_attribute(out, name);
    svg_number(out, number);
    g_string_append_c(out, '"');
}

void svg_color(GString *out, const char *name, Color color) {
    open_attribute(out, name);
    g_string_append_c(g_string_append(out, color_name(color | 0xff).text), '"');
    if (!color_is_opaque(color)) {
        g_autofree char *opacity = g_strconcat(name, "-opacity", NULL);
        svg_attribute(out, opacity, color_channel(color, 3));
    }
}

static void append_point(GString *out, Point point) {
    svg_number(out, point.x);
    svg_number(g_string_append_c(out, ' '), point.y);
}

void svg_transform(GString *out, Transform transform) {
    const double factors[] = {transform.xx, transform.yx, transform.xy, transform.yy};
    g_string_append(out, " transform=\"matrix(");
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_c(
            g_string_append(out, g_ascii_formatd(text, sizeof text, "%.7g", factors[i])), ' ');
    }
    append_point(out, (Point){transform.dx, transform.dy});
    g_string_append(out, ")\"");
}

void svg_open_path(GString *out, const Path *path, Point offset) {
    static const char letters[] = {[PATH_MOVE] = 'M',
                                   [PATH_LINE] = 'L',
                                   [PATH_CONTROL] = 'C',
                                   [PATH_CURVE] = ' ',
                                   [PATH_CLOSE] = 'Z'};
    PathScratch scratch;
    const Path free = path_expand(path, &scratch);
    g_string_append(out, "<path d=\"");
    for (unsigned i = 0; i < free.count; i++) {
        const bool is_within_curve = i > 0 && free.nodes[i - 1].verb == PATH_CONTROL;
        g_string_append_c(out, letters[is_within_curve ? PATH_CURVE : free.nodes[i].verb]);
        if (free.nodes[i].verb != PATH_CLOSE)
            append_point(out, point_add(free.nodes[i].at, offset));
    }
    g_string_append_c(out, '"');
}

void svg_open_shape(GString *out, const Path *path, Point offset) {
    const Rect box = rect_moved(path->box, offset);
    /* A <rect> or an <ellipse> with no area is not even stroked. */
    if (path->form == PATH_FREE || MIN(box.w, box.h) < 0.01) {
        svg_open_path(out, path, offset);
    } else if (path->form == PATH_ELLIPSE) {
        svg_attribute(g_string_append(out, "<ellipse"), "cx", rect_center(box).x);
        svg_attribute(out, "cy", rect_center(box).y);
        svg_attribute(out, "rx", box.w / 2);
        svg_attribute(out, "ry", box.h / 2);
    } else {
        svg_attribute(g_string_append(out, "<rect"), "x", box.x);
        svg_attribute(out, "y", box.y);
        svg_attribute(out, "width", box.w);
        svg_attribute(out, "height", box.h);
        if (path->radius > 0)
            svg_attribute(out, "rx", MIN(path->radius, MIN(box.w, box.h) / 2));
    }
}

/* Common faces of the same kind and about the same width, for a reader who lacks ours. */
static const char *fallbacks_for(const Face *face) {
    const FaceName *name = face_name(face);
    if (face_color_font(face))
        return "'Apple Color Emoji','Segoe UI Emoji',sans-serif";
    if (name->monospace)
        return "Menlo,Consolas,monospace";
    if (strstr(name->family, "Comic"))
        return "'Comic Sans MS',Helvetica,Arial,sans-serif";
    return strstr(name->family, "Serif") ? "serif" : "Helvetica,Arial,sans-serif";
}

static void append_escaped(GString *out, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

void svg_family(GString *out, const Face *face) {
    /* These would end the CSS string. */
    g_autofree char *family = g_strdelimit(g_strdup(face_name(face)->family), "'\\\n", ' ');
    append_escaped(g_string_append_c(out, '\''), family);
    g_string_append_c(out, '\'');
}

static void append_font(GString *out, const Face *face, double size) {
    const FaceName *name = face_name(face);
    svg_family(g_string_append(out, " font-family=\""), face);
    g_string_append_printf(out, ",%s\"", fallbacks_for(face));
    svg_attribute(out, "font-size", size);
    if (name->weight != WEIGHT_NORMAL)
        svg_attribute(out, "font-weight", clamp(round(name->weight / 100.0), 1, 9) * 100);
    if (name->italic)
        g_string_append(out, " font-style=\"italic\"");
}

/* Whether a reader, who takes the run for a left-to-right line, would order it as we did. */
static bool orders_itself(const TextRun *run) {
    for (const char *at = run->text; *at; at = g_utf8_next_char(at)) {
        const FriBidiCharType type = fribidi_get_bidi_type(g_utf8_get_char(at));
        const bool is_at_end = at == run->text || !*g_utf8_next_char(at);
        const bool is_rightward = type == FRIBIDI_TYPE_LTR || FRIBIDI_IS_NUMBER(type);
        if (run->right_to_left ? is_rightward || (is_at_end && !FRIBIDI_IS_RTL(type))
                               : FRIBIDI_IS_RTL(type))
            return false;
    }
    return true;
}

typedef struct {
    GString *out;
    SvgFonts *fonts;
    Point top_left;
    Color color;
} TextWriter;

static void write_run(void *data, const TextRun *run) {
    const TextWriter *writer = data;
    GString *out = writer->out;
    svg_fonts_add(writer->fonts, run);
    svg_attribute(g_string_append(out, "<text"), "x", writer->top_left.x + run->origin.x);
    svg_attribute(out, "y", writer->top_left.y + run->origin.y);
    append_font(out, run->face, run->size);
    const Color color = run->color != COLOR_NONE ? run->color : writer->color;
    svg_color(out, "fill", face_color_font(run->face) ? COLOR_NONE : color);
    /* So that another font takes the same room. */
    svg_attribute(out, "textLength", run->width);
    g_string_append(out,
                    " lengthAdjust=\"spacingAndGlyphs\" text-rendering=\"geometricPrecision\"");
    if (*run->text == ' ' || g_str_has_suffix(run->text, " ") || strstr(run->text, "  "))
        g_string_append(out, " xml:space=\"preserve\"");
    g_string_append_c(out, '>');
    /* Readers agree on Unicode's overrides, but not on SVG's `direction`. */
    const bool is_overridden = !orders_itself(run);
    if (is_overridden)
        g_string_append(out, run->right_to_left ? "&#x202e;" : "&#x202d;");
    append_escaped(out, run->text);
    /* The mark keeps a last space from going back to the line's direction. */
    if (is_overridden)
        g_string_append(out, run->right_to_left ? "&#x200f;&#x202c;" : "&#x202c;");
    g_string_append(out, "</text>\n");
}

void svg_text(GString *out, SvgFonts *fonts, const ShapedText *text, Point top_left, Color color) {
    text_visit_runs(text, write_run, &(TextWriter){out, fonts, top_left, color});
}
