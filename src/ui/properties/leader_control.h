/* The control for the `follows` property: it picks the slider whose value a widget takes, and
 * names the slider if need be. */
#pragma once

#include "ui/properties/object_picker.h"
#include "ui/properties/summary.h"

/* All zero is a fresh one. */
typedef struct {
    ObjectPicker picker;
    double picker_top;
    const Property *property;
    bool was_built; /* in this pass; the picker does not outlive its button */
} LeaderControl;

void leader_control_build(LeaderControl *self, Ui *ui, Id key, const Finding *finding, Rect box);

/* Call in every pass, after the rows. The picker goes to the left of `right`. */
void leader_picker_build(LeaderControl *self, Ui *ui, double right);
bool leader_control_handle(LeaderControl *self, Ui *ui, const InputEvent *event);
