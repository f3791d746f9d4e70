/* Pictures of a drawing. */
#pragma once

#include "formats/drawing.h"

/* All zero: everything, at scale 1, on the drawing's background, with the usual padding. */
typedef struct {
    const char *frame; /* the name or id of the one frame to show */
    double width;      /* in pixels; it decides the scale */
    double scale;
    bool has_padding;
    double padding;
    bool has_background;
    Color background;
} ExportOptions;

typedef struct {
    const char *ending; /* with its dot */
    const char *title;
    GBytes *(*export)(Drawing *drawing, const ExportOptions *options, GError **error);
} ExportFormat;

/* Ends with a row of zeros. */
extern const ExportFormat export_formats[];

/* By the path's ending, in any letter case. The error lists the endings. */
const ExportFormat *export_format_for(const char *path, GError **error);

/* The bytes for a file at `path`, which is not touched. The same input gives the same bytes. */
GBytes *export_drawing(Drawing *drawing, const char *path, const ExportOptions *options,
                       GError **error);

GBytes *export_png(Drawing *drawing, const ExportOptions *options, GError **error);
GBytes *export_svg(Drawing *drawing, const ExportOptions *options, GError **error);

/* A page for each frame, and one more for what is outside them. A unit is a point. */
GBytes *export_pdf(Drawing *drawing, const ExportOptions *options, GError **error);
