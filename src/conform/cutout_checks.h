/* The rules for Croppable. Private to conform/. */
#pragma once

#include "object/draw.h"

/* The first rule that the type breaks, as a static string; NULL if none, or if it lacks the trait.
 */
const char *find_cutout_fault(const ObjectType *type);
