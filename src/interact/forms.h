/* Forms, which no one has to declare: a field belongs to the button that Enter presses in it. */
#pragma once

#include "scene/scene.h"

/* The buttons that Enter in the field may press, best first; the first that is open is its own.
 * `order` is the reading order of its screen. */
Indexes *field_buttons(const Scene *scene, size_t field, const Indexes *order);

/* Whether the field is required, or must hold an email address. */
bool field_has_rules(const Scene *scene, size_t field);

#define FAULT_OF_REQUIRED "Fill this in"
#define FAULT_OF_EMAIL "Enter an email address"

/* What is wrong with its value, as one of those; NULL if nothing is. */
const char *field_fault(const Scene *scene, size_t field);

/* The text that comes next after the field, if it is hidden; that is shown in place of the fault.
 * Otherwise SCENE_NONE. */
size_t field_error_line(const Scene *scene, size_t field);
