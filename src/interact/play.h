/* Play: widgets respond and on_click steps run.
 *
 * It all happens in one transaction that is never committed. So it starts at once, clones an object
 * only when it first changes it, and cannot touch the document or its history. */
#pragma once

#include "interact/host.h"

typedef struct Play Play;

/* Starts on the frame that holds `start`, or on the first; with no frames, on the whole canvas.
 * The scene and its host are borrowed. */
Play *play_new(Scene *scene, Host *host, size_t start);

/* Ends Play, and undoes all that it changed. */
void play_free(Play *play);

/* Runs the steps that the event sets off, and returns what it did. */
HostReport play_handle(Play *play, const InputEvent *event);

/* Going back shows the previous screen, and keeps what was typed. */
bool play_can_go_back(const Play *play);
void play_go_back(Play *play);

/* Returns to the first screen, with every value as it is in the drawing. */
void play_reset(Play *play);

/* The outermost frame that is, or holds, the object; SCENE_NONE if there is none. */
size_t screen_of(const Scene *scene, size_t index);

/* The frame that is shown; 0 for the whole canvas. */
Id play_screen(const Play *play);
