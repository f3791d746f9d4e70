/* The panel's controls for how the selection is sized and pinned, and for instances. */
#pragma once

#include "ui/properties/controls.h"

/* The left or the right half of the box, with a gap between the two. */
Rect half_of(Rect box, bool is_second);

void sizing_control(Ui *ui, const Summary *summary, Rect box);
void pins_control(Ui *ui, const Summary *summary, Rect box);

/* The list of components that the one selected instance can show. */
void master_control(Ui *ui, Rect box);
void instance_buttons(Ui *ui, Rect box);

/* If the selection overrides either property, makes the box a button that resets both, and returns
 * true. `other` may be NULL. */
bool override_button(Ui *ui, const char *name, const char *other, Rect box);
