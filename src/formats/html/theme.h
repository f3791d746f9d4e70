/* Writes a page's colours and drawings in its theme, or in both if it follows its reader. */
#pragma once

#include "formats/html/markup.h"

/* Sets the plan's theme. */
void plan_set_theme(Plan *plan, const Drawing *drawing, ExportTheme theme);

/* The theme of the object's text, which is light if it lies on an image. */
ExportTheme plan_theme_at(const Plan *plan, size_t index);

/* Appends a declaration of the property. */
void css_color(GString *out, const char *property, Color color, ExportTheme theme);

/* Appends the variables for the accent and its tints. */
void css_accent(GString *out, const Theme *colors, ExportTheme theme);

typedef struct {
    void (*paint)(void *data, DynPainter painter); /* called once for each theme */
    void *data;
    size_t index;           /* of the first object that it paints */
    Transform from_drawing; /* to the coordinates of the element around it */
} Art;

/* An <svg> whose origin is that of the element around it. If `stretching` is not NULL, it fills
 * that element, with that preserveAspectRatio. */
void html_art(const Markup *markup, const char *classes, const Art *art, const char *stretching);

/* An element that fills the one around it with a border image, which those that look alike share.
 */
void html_sliced_art(const Markup *markup, const char *classes, const Art *art);
