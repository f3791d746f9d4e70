#include "svg/html_label.h"

#include "svg/css.h"
#include "svg/fonts.h"
#include "svg/html_boxes.h"

/* The document's rules for SVG's own text and shapes were not meant for these, so each element
 * that is made here forces its whole style. */

static void force_opacity(xmlNode *element, const Style *style, const Style *label) {
    double opacity = 1;
    for (; style != label; style = style->parent)
        opacity *= fmin(style_length(style, "opacity", 1), 1);
    style_force(element, "opacity", "%g", opacity);
    style_force(element, "fill-opacity", "1");
}

static const char *color_of(const Style *style) {
    return style_inherited(style, "color", "black");
}

static xmlNode *add_background(xmlNode *group, const Mark *mark) {
    const char *fill = style_own(mark->style, "background-color");
    const char *edge = style_own(mark->style, "border-color");
    const double border = fmax(style_length(mark->style, "border-width", 0), 0);
    if (!fill || css_has("none transparent initial inherit unset", fill))
        fill = NULL;
    if (!fill && border == 0)
        return NULL;
    const Rect box = rect_grown(mark->box, -border / 2);
    const double radius = fmax(style_length(mark->style, "border-radius", box.h), 0);
    xmlNode *rect = xml_add(group, "rect", NULL);
    xml_set_number(rect, "x", box.x);
    xml_set_number(rect, "y", box.y);
    xml_set_number(rect, "width", MAX(box.w, 0));
    xml_set_number(rect, "height", MAX(box.h, 0));
    style_force(rect, "rx", "%gpx", MIN(radius, box.h / 2));
    style_force(rect, "ry", "%gpx", MIN(radius, box.h / 2));
    style_force(rect, "fill", "%s", fill ? fill : "none");
    style_force(rect, "stroke", "%s", edge ? edge : color_of(mark->style));
    style_force(rect, "stroke-width", "%g", border);
    style_force(rect, "filter", "none");
    return rect;
}

static xmlNode *add_run(xmlNode *group, const Mark *mark) {
    const Style *style = mark->style;
    g_autoptr(PangoFontDescription) font = font_of(style);
    const char *lines = style_inherited(style, "text-decoration",
                                        style_inherited(style, "text-decoration-line", NULL));
    xmlNode *text = xml_add(group, "text", mark->text);
    xml_set_number(text, "x", mark->box.x);
    xml_set_number(text, "y", mark->box.y + mark->baseline);
    xmlNodeSetSpacePreserve(text, true);
    style_force(text, "font-family", "%s", font_family(style));
    style_force(text, "font-size", "%gpx", style->font_size);
    style_force(text, "font-weight", "%d", pango_font_description_get_weight(font));
    style_force(text, "font-style", pango_font_description_get_style(font) ? "italic" : "normal");
    style_force(text, "fill", "%s", color_of(style));
    style_force(text, "stroke", "none");
    style_force(text, "text-anchor", "start");
    style_force(text, "direction", "ltr");
    style_force(text, "dominant-baseline", "auto");
    if (css_has(lines, "underline") || css_has(lines, "line-through"))
        style_force(text, "text-decoration",
                    css_has(lines, "under") ? "underline" : "line-through");
    return text;
}

static double take_length(xmlNode *element, const char *name, const Style *style, double whole) {
    const char *value = style_own(style, name) ? style_own(style, name) : xml_get(element, name);
    const double length = css_length(value, style->font_size, whole);
    xml_unset(element, name);
    return isnan(length) ? 0 : length;
}

void html_label_convert(xmlNode *element, const Sheet *sheet, const Style *style, Size viewport,
                        Losses *losses) {
    const Rect place = {take_length(element, "x", style, viewport.w),
                        take_length(element, "y", style, viewport.h),
                        take_length(element, "width", style, viewport.w),
                        take_length(element, "height", style, viewport.h)};
    g_autoptr(HtmlBox) box = html_box_new(sheet, element, style, losses);
    g_autoptr(GArray) marks = html_box_marks(box, place);
    while (element->children)
        xml_remove(element->children);
    xmlNodeSetName(element, (const xmlChar *)"g");
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        if (!(mark->box.w > 0 && mark->box.h > 0) ||
            css_has(style_inherited(mark->style, "visibility", NULL), "hidden"))
            continue;
        xmlNode *made = (mark->text ? add_run : add_background)(element, mark);
        if (made)
            force_opacity(made, mark->style, style);
    }
}
