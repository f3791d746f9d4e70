/* A screen with `inspect` cues (interact/cues.h) is a lesson. The overlay marks only its exhibits,
 * and lays no tag on the rest. */
#pragma once

#include "scene/query.h"

typedef enum { NOT_IN_LESSON, EXHIBIT, LESSON_MATTER } LessonRole;

/* The roles of the objects on each lesson that has a part among `objects`, which are in order. */
GHashTable *lesson_roles(const Scene *scene, const Indexes *objects);

LessonRole lesson_role(GHashTable *roles, size_t index);
