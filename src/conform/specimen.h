/* Objects with random values, made through the property table, so that any type has them. */
#pragma once

#include "object/object.h"

/* Sets about two in three of the object's properties. Each value is one that a file holds exactly.
 */
void specimen_randomize(DynDraw object, GRand *random);

/* One of several texts that are hard in different ways. */
const char *specimen_text(GRand *random);
