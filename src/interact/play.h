/* Play: widgets respond and on_click steps run.
 *
 * It all happens in one transaction that is never committed. So it starts at once, clones an object
 * only when it first changes it, and cannot touch the document or its history. */
#pragma once

#include "interact/host.h"

typedef struct Play Play;

enum {
    PLAY_ENTRY_LIMIT =
        16, /* how many frames one event may lead through, by steps that run on entering */
    PLAY_DIALOG_LIMIT = 8,
};

/* Starts on the frame that holds `start`, or on the first; with no frames, on the whole canvas.
 * The scene and its host are borrowed. */
Play *play_new(Scene *scene, Host *host, size_t start);

/* Ends Play, and undoes all that it changed. */
void play_free(Play *play);

/* Runs the steps that the event sets off, and returns what it did. `at` is the pointer's place in
 * the document. */
HostReport play_handle(Play *play, const InputEvent *event, Point at);

typedef struct {
    Step step;
    bool has_run; /* or else its condition stopped it */
} StepOutcome;

/* The StepOutcomes of the last event that came to any step; borrowed. */
const GArray *play_outcomes(const Play *play);

/* Whether the last event came to steps, and conditions stopped them all. */
bool play_was_stopped(const Play *play);

/* Says which part of the document is in view, for what is sticky and for dialogs. */
void play_set_view(Play *play, Rect area);

/* What the view should now be moved to show, once; otherwise nowhere. */
Rect play_take_wanted(Play *play);

/* Scrolls a frame that holds the focus, or is the dialog. Returns whether one moved. */
bool play_scroll(Play *play, double by);

/* The frame that is open as a dialog, or 0. */
Id play_dialog(const Play *play);

/* Going back shows the previous screen, and keeps what was typed. */
bool play_can_go_back(const Play *play);
void play_go_back(Play *play);

/* Returns to the first screen, with every value as it is in the drawing. */
void play_reset(Play *play);

/* The outermost frame that is, or holds, the object; SCENE_NONE if there is none. */
size_t screen_of(const Scene *scene, size_t index);

/* The frame that is shown; 0 for the whole canvas. */
Id play_screen(const Play *play);
