/* A text field for a formula. While it is typed in, a list under it completes names, and says what
 * is wrong and where. */
#pragma once

#include "ui/kit/builder.h"

#define ICON_FORMULA "M13.5 4.5 C10 3.5 10 6 9.5 10 C9 14 9 16.5 5.5 15.5 M7 8.5 H12.5"

/* As ui_hinted_field. Names are as they are for the object `user`. If it `needs_sign`, only what
 * starts with = is a formula. */
const char *formula_field(Ui *ui, Id key, Rect box, const char *text, Id user, bool needs_sign);
