/* Which objects have steps, and which of those steps cannot work. The drawing is scanned after an
 * edit, and never for a frame or during a gesture. */
#pragma once

#include "scene/scene.h"

typedef struct Links Links;

/* The scene is borrowed. */
Links *links_new(Scene *scene);
void links_free(Links *links);

/* The Ids of the objects that have steps. During a gesture, some may be gone. */
const GArray *links_sources(Links *links);

bool links_have_screens(Links *links);

/* Whether a widget has a name, or there is a variable that is no colour. */
bool links_have_names(Links *links);

/* Whether the object is one to drag a link from. A diagram's is not, even in a frame: the drawing
 * needs a widget or a step, and the object must have no arrows. */
bool links_are_offered(Links *links, size_t index);

typedef enum {
    FAULT_NONE,
    FAULT_UNKNOWN,
    FAULT_NO_TARGET,
    FAULT_TARGET_GONE,
    FAULT_NO_SUBJECT,
    FAULT_FORMULA,
    FAULT_UNREACHABLE,
} StepFault;

StepFault links_fault(Links *links, size_t owner, size_t position);

/* The fault in a few words, as a static string. */
const char *step_fault_text(StepFault fault);
