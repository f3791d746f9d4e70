/* The pieces that a page is written from. Users' text reaches it only through these. */
#pragma once

#include "formats/html/plan.h"
#include "formats/html/reach.h"
#include "object/label.h"
#include "paint/svg/painter.h"

typedef struct {
    GString *out;
    SvgFile *svg;
    const Plan *plan;
    const Reach *reach;  /* of the screen that is being written */
    GString *styles;     /* rules for the style sheet */
    GHashTable *classes; /* what one of those says, to its number */
} Markup;

/* Appends text, escaped so that it is safe both between tags and within double quotes. */
void html_text(GString *out, const char *text);

/* Appends an attribute, with a space before it. */
void html_attribute(GString *out, const char *name, const char *value);

/* Append CSS declarations, which need no escaping within a style attribute. */
void css_length(GString *out, const char *property, double length);
void css_inset(GString *out, Rect box, Size around);
void css_font(GString *out, const TextStyle *style, Color color, ExportTheme theme);

/* Has the page's fonts hold the glyphs of a text that the browser lays out. */
void html_need_glyphs(const Markup *markup, const char *text, const TextStyle *style);

/* The same for what may be typed or worked out, which is taken to be in a Latin script. */
void html_need_alphabet(const Markup *markup, const TextStyle *style);

/* A text of the object, as a <span> for each run of one format. One with placeholders is filled in,
 * and has its pieces for the script in data-pieces. */
void html_runs(const Markup *markup, size_t index, const char *text, const TextStyle *style);

/* Text that the browser lays out, so that the script can change it. */
void html_label(const Markup *markup, size_t index, const LabelLayout *layout);

/* Whether the object is fluid, and its corners and edges keep their size as it is stretched. */
bool html_is_sliced(const Plan *plan, size_t index);

/* An element with what can be seen of a picture that is in the object's place. */
void html_picture(const Markup *markup, size_t index, const char *classes, const Picture *picture);
