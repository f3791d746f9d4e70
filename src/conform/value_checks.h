/* The rules for a widget's value. */
#pragma once

#include "object/draw.h"

/* Changes the object. Returns NULL, or the fault. */
const char *find_value_fault(DynDraw object);
