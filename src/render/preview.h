/* Stands in for tiles that there has not been time to paint, with those of another zoom level. */
#pragma once

#include "render/level.h"

/* Fills the stale parts of the new tiles in `shown` from `source`, scaled. They stay stale. */
void preview_new_tiles(Level *level, Rect shown, const Level *source, Color background);
