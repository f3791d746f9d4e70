/* What the files behind interact/play.h share. */
#pragma once

#include "interact/play.h"
#include "interact/play/templates.h"

struct Play {
    Scene *scene;
    Host *host;
    Templates *templates;
    size_t start;
    Id screen;
    double screen_height; /* as it was drawn; a screen that scrolls grows for its content */
    GArray *trail;        /* the screens that `back` returns to */
    uint32_t arrivals;
    uint32_t arrivals_at_press; /* as the last first click of a double click found them */
    int entries;             /* how many frames have run their steps on entering, in this event */
    GArray *outcomes;        /* of StepOutcome */
    bool has_run_steps;      /* those are of the last event */
    GArray *dialogs;         /* play/dialogs.c */
    bool wants_focus;        /* a dialog has opened, and its first target is to have it */
    GHashTable *error_lines; /* a field with rules to its line, which may be 0 */
    Rect view;               /* the part of the document that the window shows */
    Rect wanted;             /* what the view should move to; or nowhere */
    GArray *movers;          /* the Ids of the screen's sticky objects and scrolling frames */
    GHashTable *offsets;     /* a scrolling frame's Id to how far it is scrolled, in whole units */
    GArray *shifts;          /* play/scrolling.c */
};

/* play.c. The first two return whether there was such a screen. */
bool play_go_to(Play *play, Id target);
bool play_return(Play *play);

/* steps.c. Runs the object's steps that have the trigger. */
void steps_run(Play *play, Id owner, StepTrigger trigger);

/* dialogs.c. Closing returns whether one was open. */
GArray *dialogs_new(void);
bool dialog_open(Play *play, Id frame);
bool dialog_close(Play *play);

/* Keeps the top one in view. Returns how far down the screen must reach for it. */
double dialogs_place(Play *play);

/* validation.c. */
void validation_begin(Play *play);
void validation_end(Play *play);

/* The button that Enter in the field presses, or 0. */
Id validation_button_of(Play *play, Id field);

/* Marks each field of the button's form that is wrong. Returns whether none is. */
bool validation_passes(Play *play, Id button);

/* Takes the mark off a field that has been put right. */
void validation_follow(Play *play);

/* scrolling.c. Objects are shifted to where scrolling shows them only between events. */
GArray *shifts_new(void);
void scrolling_begin(Play *play);
void scrolling_survey(Play *play);
void scrolling_shift(Play *play);
void scrolling_unshift(Play *play);
void scrolling_fit_screen(Play *play);

/* Scrolls the innermost frame around the object that can go that way. Returns whether one could. */
bool scrolling_move(Play *play, size_t index, double by);

/* The innermost scrolling frame at the point, or SCENE_NONE. */
size_t scrolling_frame_at(const Play *play, Point at);
void scrolling_reveal(Play *play, size_t index);
