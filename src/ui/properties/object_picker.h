/* Picks one object of a drawing of any size: from a list that a search narrows, or by a click on
 * the canvas. */
#pragma once

#include "ui/kit/controls.h"

enum { OBJECT_PICKER_WIDTH = 260 };

typedef struct {
    bool (*accepts)(const Scene *scene, size_t index);
    const char *prompt;
    const char *when_empty; /* shown if the drawing has nothing that it accepts */
    const char *none;       /* the title of a first row that picks nothing; may be NULL */
} Wanted;

/* All zero is closed. */
typedef struct {
    const Wanted *wanted;
    Id opener; /* the control that shows the answer */
    GArray *candidates, *matches;
    char *query;
    size_t chosen;
    Scroller scroller;
    bool has_been_shown;
    Rect box;
    bool has_answer;
    Id answer; /* 0 for the row that picks nothing */
} ObjectPicker;

/* Opens the picker. What is on the same screen as `near` is listed first. */
void object_picker_open(ObjectPicker *picker, const Wanted *wanted, Id opener, const Scene *scene,
                        size_t near);
void object_picker_close(ObjectPicker *picker);

/* A button to open a picker with, which looks like a select. Returns whether it was clicked. */
bool object_button(Ui *ui, Id key, Rect box, const char *title, Color ink);

/* Places the picker with its top right corner at `corner`, or as near as the window allows. */
void object_picker_build(ObjectPicker *picker, Ui *ui, Point corner);

/* Returns whether it takes the event. A press on any other control closes it. */
bool object_picker_handle(ObjectPicker *picker, Ui *ui, const InputEvent *event);

/* Outlines, on the canvas, the object of the row that is pointed at or chosen. */
void object_picker_paint_over(const ObjectPicker *picker, const Ui *ui, DynPainter painter);
