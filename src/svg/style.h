/* The cascade: the values that an element's properties have in a browser. */
#pragma once

#include "svg/sheet.h"

enum { DEFAULT_FONT_SIZE = 16 };

typedef struct {
    char *text;
    bool is_unread; /* librsvg would not arrive at it */
} StyleValue;

typedef struct Style {
    const struct Style *parent;
    GHashTable *values; /* from the name of each property that is set here to a StyleValue */
    double font_size;
} Style;

/* Computes an element's style, with variables and shorthands expanded. `parent` is borrowed. It is
 * NULL for the root, and `element` is NULL for a box that only wraps a text. */
Style style_of(const Sheet *sheet, xmlNode *element, const Style *parent);
void style_finish(Style *style);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Style, style_finish)

/* The value that is set on the element itself; NULL if there is none. */
const char *style_own(const Style *style, const char *name);
const char *style_inherited(const Style *style, const char *name, const char *otherwise);

/* The element's own value of a property, as css_length reads it. */
double style_length(const Style *style, const char *name, double whole);

/* Gives the element a value that no rule can override. */
void style_force(xmlNode *element, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* How many of the style's own values neither librsvg nor we can draw, by kind. */
Losses style_losses(const Style *style);
