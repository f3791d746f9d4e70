/* The colours that the overlay tells types apart by. */
#pragma once

#include "object/draw.h"

/* One colour for each vtable. */
Color vtable_color(DynDraw object);
