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

GBytes *export_png(Drawing *drawing, const ExportOptions *options, GError **error);
