/* The head of the colour picker: the drawing's named colours, and adding, renaming and removing
 * one. `named` is what named_colors gives. */
#pragma once

#include "ui/properties/color_picker.h"

/* Keeps the colour that is being edited true to the drawing, which an undo may have changed. */
void named_colors_follow(ColorPicker *picker, const GArray *named);

double named_colors_height(const GArray *named);
Pick named_colors_build(ColorPicker *picker, Ui *ui, const GArray *named, Swatch chosen, Rect box);
