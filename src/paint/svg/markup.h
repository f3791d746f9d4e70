/* The pieces that SVG elements are written from. An attribute starts with its space. */
#pragma once

#include "paint/painter.h"
#include "paint/svg/fonts.h"

/* Appends a number with at most three decimals, in any locale. */
void svg_number(GString *out, double number);
void svg_attribute(GString *out, const char *name, double number);

/* `name` is "fill" or "stroke". */
void svg_color(GString *out, const char *name, Color color);
void svg_transform(GString *out, Transform transform);

/* Opens an element of that shape, for the caller to add to and close. */
void svg_open_shape(GString *out, const Path *path, Point offset);

/* Like svg_open_shape, but always a <path>, which starts and so is dashed where ours does. */
void svg_open_path(GString *out, const Path *path, Point offset);

/* The name of the face's family, as a CSS string. */
void svg_family(GString *out, const Face *face);

/* A <text> for each run of each line, which is noted in `fonts`. */
void svg_text(GString *out, SvgFonts *fonts, const ShapedText *text, Point top_left, Color color);
