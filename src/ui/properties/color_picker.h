/* The colour picker: named colours, swatches, a square and a hue bar, hex entry, recent colours and
 * an eyedropper. */
#pragma once

#include "ui/kit/builder.h"
#include "ui/properties/edit.h"

enum { RECENT_COLORS = 8, COLOR_PICKER_WIDTH = 219 };

/* Hue, saturation and value, each from 0 to 1. */
typedef struct {
    double hue, saturation, value;
} Hsv;

/* All zero is closed. */
typedef struct {
    const Property *property; /* what it is open for, or NULL */
    Rect box, opener;
    Id opener_key;   /* the focus goes back to it, if it came from there */
    bool is_closing; /* it stays for one acting pass, so that its field can take effect */
    Hsv hsv;         /* kept, since a grey has no hue to find again */
    double opacity;
    Color recent[RECENT_COLORS];
    size_t recent_count;
    bool is_sampling, has_sample;
    Color sample;
    Point sampled_at;
    size_t first_named; /* of those in view */
    bool is_editing;    /* picks change `edited` wherever it is used, and are not handed on */
    Swatch edited;
    ValueDrag drag; /* of `edited` */
} ColorPicker;

/* A nudge by an arrow key is an edit, but too small a one to count among the recent colours. */
typedef enum { PICK_NONE, PICK_DRAGGED, PICK_NUDGED, PICK_CHOSEN } PickKind;

typedef struct {
    PickKind kind;
    Swatch swatch;
} Pick;

void color_picker_toggle(ColorPicker *picker, const Property *property);
void color_picker_close(ColorPicker *picker);
void color_picker_edit(ColorPicker *picker, Swatch swatch);
void color_picker_remember(ColorPicker *picker, Color color);

/* Gives the picker the keyboard, which goes back to `opener` when Esc closes it. */
void color_picker_take_focus(ColorPicker *picker, Ui *ui, Id opener);

/* Places the picker to the left of `right`, level with its opener. */
Pick color_picker_build(ColorPicker *picker, Ui *ui, double right, Swatch chosen, bool is_mixed);

/* Returns whether it takes the event. `pick` is set by the eyedropper, and by arrow keys. */
bool color_picker_handle(ColorPicker *picker, Ui *ui, const InputEvent *event, Pick *pick);

/* Shows what the eyedropper is over. */
void color_picker_paint_over(const ColorPicker *picker, const Ui *ui, DynPainter painter);
