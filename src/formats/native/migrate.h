/* Moves objects to the types that the catalog has now, after plug-ins are loaded afresh. */
#pragma once

#include "formats/drawing.h"
#include "scene/conversion.h"

/* Values go across by their properties' names, and unknown keys that have become known are read.
 * A value with no property left becomes an unknown key. So does one that its property can no longer
 * hold, as "was:NAME", since under its own name it would keep the file from loading; it comes back
 * when it fits again. An object whose type has gone becomes a placeholder, and the reverse.
 *
 * The drawing is borrowed, for the assets that unknown keys name. */
Conversion migration_in(Drawing *drawing);
