/* What the rows of a step share. */
#pragma once

#include "ui/properties/steps/rows.h"

enum { STEP_GAP = 4, STEP_WORD = 26, STEP_ICON = 22 };

/* One row that is being built. Controls take their room off `box`. */
typedef struct {
    StepEditor *editor;
    Ui *ui;
    Scene *scene;
    size_t owner, position;
    Step step; /* a copy, to change and save */
    Id key;
    Rect box;
} StepRow;

Rect row_take_left(StepRow *row, double width);
Rect row_take_right(StepRow *row, double width);
void row_word(StepRow *row, const char *part, const char *text);

/* Stores the step, as one undo step. */
void row_save(StepRow *row);

/* The button that switches between choices and a formula. Returns whether it was clicked. */
bool row_formula_button(StepRow *row, const char *part, bool is_on);

/* Opens the picker for the step's target, or for the clause that has that part. */
void row_open_picker(StepRow *row, StepPart part, const Wanted *wanted, Id opener);

/* Of no kind unless the object, which may be SCENE_NONE, holds one. */
Scalar value_held(const Scene *scene, size_t index);
bool holds_value(const Scene *scene, size_t index);

/* A control for the values that the object can have. Returns one of no kind unless it changed. */
Scalar value_control(Ui *ui, Id key, Rect box, size_t index, Scalar value);

/* condition.c */
bool condition_has_part(const StepEditor *self, size_t position, StepPart part);
void condition_row(StepRow *row, StepPart part);

/* Makes the clause test that object, or takes the clause out for SCENE_NONE. */
void clause_set_subject(Scene *scene, size_t owner, Step *step, StepPart part, size_t subject);
