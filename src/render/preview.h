/* Stands in for tiles that there has not been time to paint, with those of another zoom level. */
#pragma once

#include "render/level.h"

/* Fills what is stale in the new tiles that `shown` meets. It stays stale. */
void preview_new_tiles(Level *level, Rect shown, const Level *source, Color background);
