/* What the overlay is looking at: the drawing, or the app's own controls. */
#pragma once

#include "ui/overlay/page.h"

typedef struct {
    Scene *scene;
    size_t index;   /* of the object that the panel describes, or SCENE_NONE */
    size_t hovered; /* last under the pointer, or SCENE_NONE */
    bool is_pinned;
} Subject;

Subject subject_in_drawing(const Editor *editor);
Subject subject_of(const Ui *ui);

/* Acts as if the pointer were on that object of the subject's scene. */
void subject_hover(Ui *ui, size_t index);

/* Keeps that object in the panel, and brings it into view. */
void subject_pin(Ui *ui, size_t index);

/* Follows the pointer over the app's controls, while they are the subject. Returns whether it
 * takes the event. */
bool subject_pick_control(Ui *ui, const InputEvent *event);

/* Takes out of the list the controls that a panel hides, even in part, and the panels, whose light
 * would dim what is on them. */
void subject_keep_exposed(const Ui *ui, Indexes *controls);

/* The switch between the drawing and the controls. */
void subject_write_switch(Page *page);

/* A control's key, or an object's name, or else its text unless that is secret. May be empty.
 * For the caller to free. */
char *subject_caption(const Ui *ui, size_t index);
