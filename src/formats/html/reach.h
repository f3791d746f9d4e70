/* How the targets of one screen are reached and named. Play's own functions decide, and the script
 * is only given their answers. */
#pragma once

#include "formats/html/plan.h"

typedef struct Reach Reach;

/* `screen` may be SCENE_NONE, for the whole canvas. */
Reach *reach_new(const Plan *plan, size_t screen);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

/* Whether the object may keep the pointer or the keyboard from a target. */
bool reach_is_cover(const Reach *reach, size_t index);

/* Writes a target's place in the Tab order and what may cover it, and a field's form. */
void reach_put_members(GString *json, const Reach *reach, size_t index);

/* The words of the text that stands over or before the field, or of those that lie on the target.
 * For the caller to free; "" if there are none. */
char *reach_caption(const Reach *reach, size_t field);
char *reach_words_on(const Reach *reach, size_t target);
