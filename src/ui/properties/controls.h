/* The control for each kind of property. */
#pragma once

#include "object/sizes.h"
#include "ui/properties/color_picker.h"
#include "ui/properties/edit.h"
#include "ui/properties/leader_control.h"
#include "ui/properties/summary.h"

enum { CONTROL_HEIGHT = 26 };

/* What the controls keep from frame to frame. */
typedef struct {
    ValueDrag drag;
    ColorPicker picker;
    LeaderControl leader;
} ControlState;

double control_height(const Finding *finding);

/* Places the control, whose key is "property-NAME", and applies what the user does with it. */
void property_control(Ui *ui, ControlState *state, const Finding *finding, Rect box);

/* The value to show, which is that of the drag while one is under way. */
Finding finding_as_shown(const ControlState *state, const Finding *finding);

/* The words that a number field shows. Either may be NULL. */
typedef struct {
    const char *unit;
    const char *zero; /* what 0 means, if not a quantity */
} NumberWords;

/* A number field. Returns the number typed, or NAN. A `number` of NAN is a mixed one. */
double number_field(Ui *ui, Id key, Rect box, double number, NumberWords words);

/* The standard sizes of the one selected object; NULL if there are none, or several are
 * selected. */
const NamedSize *sizes_on_offer(const Editor *editor);

/* The list of standard sizes, which resizes the selected object. `selected` is its box. */
void sizes_control(Ui *ui, Rect selected, Rect box);
