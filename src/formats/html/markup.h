/* The pieces that a page is written from. Users' text reaches it only through these. */
#pragma once

#include "formats/html/plan.h"
#include "object/label.h"
#include "paint/svg/painter.h"

typedef struct {
    GString *out;
    SvgFile *svg;
    const Plan *plan;
} Markup;

/* Appends text, escaped so that it is safe both between tags and within double quotes. */
void html_text(GString *out, const char *text);

/* Appends an attribute, with a space before it. */
void html_attribute(GString *out, const char *name, const char *value);

/* Append CSS declarations, which need no escaping within a style attribute. */
void css_box(GString *out, Rect box);
void css_font(GString *out, const TextStyle *style, Color color, ExportTheme theme);

/* A style attribute that only places the element. */
void html_place(GString *out, Rect box);

/* The text, as a <span> for each run of one format. */
void html_runs(GString *out, const char *text, const Spans *spans, ExportTheme theme);

/* Text that the browser lays out, so that the script can change it. */
void html_label(GString *out, const LabelLayout *layout, ExportTheme theme);

/* An <svg> with what can be seen of a picture that is in the object's place. */
void html_picture(const Markup *markup, size_t index, const char *classes, const Picture *picture);
