/* The property panel's buttons for the selected image. */
#pragma once

#include "ui/kit/builder.h"

void crop_controls(Ui *ui, Rect box);
void keep_cropped_control(Ui *ui, Rect box);
void redaction_controls(Ui *ui, Rect box);
