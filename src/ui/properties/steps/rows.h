/* The property panel's "On click" section: the rows that edit the steps of the one selected
 * object. Their keys start with "property-step-POSITION". */
#pragma once

#include "editor/edits/conditions.h"
#include "ui/properties/object_picker.h"

/* Each clause of a condition has two rows, from PART_CLAUSES on: what it tests, and how. */
typedef enum {
    PART_ACTION,
    PART_VALUE,
    PART_WHEN,
    PART_CLAUSES,
    PART_FAULT = PART_CLAUSES + 2 * MOST_CLAUSES,
    PART_COUNT
} StepPart;

/* What the rows keep from frame to frame. All zero is a fresh one. */
typedef struct {
    ObjectPicker picker;
    StepPart picked_part;
    bool picks_for_adding;
    bool shows_formula; /* of the current step's condition, though it could be shown as choices */
    double picker_top;
    size_t current; /* the position of the step that was last worked on */
    Id object;
    const Steps *steps; /* a reference to those that were last shown */
} StepEditor;

void step_editor_finish(StepEditor *self);

/* Call in every pass, with SCENE_NONE while there is no section. Returns whether the same object's
 * steps have changed, so that the current one should be brought into view. */
bool step_editor_follow(StepEditor *self, const Editor *editor, size_t index);

const char *step_verb_title(StepVerb verb);

bool step_has_part(const StepEditor *self, const Editor *editor, size_t position, StepPart part);
void step_row_build(StepEditor *self, Ui *ui, size_t position, StepPart part, Rect box);

/* The button that adds a step. */
void step_adder_build(StepEditor *self, Ui *ui, Rect box);

/* The picker goes to the left of `right`. */
void step_picker_build(StepEditor *self, Ui *ui, double right);
bool step_editor_handle(StepEditor *self, Ui *ui, const InputEvent *event);
