/* A halo is a rim of the opposite lightness round a stroke or a text, so that one or the other
 * shows on any background. It is painted first. */
#pragma once

#include "object/label.h"

#define HALO(Struct) FLAG(Struct, halo), .is_style = true, .panel.section = PANEL_WITH_TEXT_FLAGS

/* An annotation on an image starts with a halo, and with these lengths times the image's scale. */
static const double MARK_STROKE_WIDTH = 4, MARK_FONT_SIZE = 22;

/* What to stroke under `stroke`: nothing unless it `has_halo`. */
Stroke halo_stroke(Stroke stroke, bool has_halo);

/* How far the halo of a stroke so wide reaches past it. */
double halo_reach(double stroke_width, bool has_halo);

/* As label_paint and label_bounds. A text's halo is a plate, since copies of it round about would
 * each be found by a search of an export. */
void halo_label_paint(LabelLayout layout, bool has_halo, const DrawContext *context,
                      DynPainter painter);
Rect halo_label_bounds(LabelLayout layout, bool has_halo, const DrawContext *context);
