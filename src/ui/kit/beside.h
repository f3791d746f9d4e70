/* While the overlay inspects the app's own controls, its panel shares the window with menus,
 * dialogs and the property panel, which make room for it. */
#pragma once

#include "ui/kit/builder.h"

bool overlay_inspects_controls(const Editor *editor);

/* The width from the window's left edge that is free for them. */
double ui_free_width(const Ui *ui);

/* The width for a box that would like `most`, and can do with `least`. */
double ui_fitting_width(const Ui *ui, double least, double most);

/* The box, moved left until it is clear of the panel or meets the window's edge. */
Rect ui_beside_overlay(const Ui *ui, Rect box);
