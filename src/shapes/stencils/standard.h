/* The flowchart and UML shapes that come with the program. */
#pragma once

#include "shapes/stencils/definition.h"

extern const Preset standard_presets[];

/* NULL if there is none of that name. */
const Definition *standard_definition(const char *name);
