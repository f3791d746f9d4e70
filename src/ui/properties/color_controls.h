/* The panel's rows of swatches. */
#pragma once

#include "ui/properties/color_picker.h"
#include "ui/properties/summary.h"

/* A few colours for the property, and the button that opens the picker. */
void color_control(Ui *ui, ColorPicker *picker, const Finding *finding, Rect box);

/* The colours in the selection. A click opens the picker, to change one wherever it is used. */
size_t color_row_count(const Summary *summary);
void color_row(Ui *ui, ColorPicker *picker, const Summary *summary, size_t row, Rect box);

/* What the picker is open for after such a click. */
extern const Property selection_colors;
