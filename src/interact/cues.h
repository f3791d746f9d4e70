/* Cues: the keys by which an object in Play points at the app itself. `inspect` opens a place in
 * the overlay's panel, and `opens` goes to the lessons, the tour or Edit; see dyndraw(5).
 *
 * Few drawings have any, so they stay among a node's unknown keys, where they cost nothing. */
#pragma once

#include "scene/scene.h"

typedef struct {
    Symbol inspect;      /* "TAB" or "TAB:ANCHOR" */
    Symbol inspect_name; /* of the object to inspect; 0: the one with the cue */
    Symbol opens;
} Cue;

/* All zero if the object has none. */
Cue cue_of(const Scene *scene, size_t index);
bool has_cue(const Scene *scene, size_t index);

/* The object that the cue at `index` has the overlay inspect, or SCENE_NONE. */
size_t cue_exhibit(const Scene *scene, size_t index);

/* The screen's first shown object with `inspect`, or SCENE_NONE. */
size_t first_inspect_cue(const Scene *scene, size_t screen);

/* Whether the object is there only to be clicked for its cue, and so means nothing outside the
 * app. */
bool is_only_a_cue(const Scene *scene, size_t index);
