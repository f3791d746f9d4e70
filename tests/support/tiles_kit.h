/* For tests of the tiles alone, with no app round them. */
#pragma once

#include "render/tiles.h"

/* Updates the tiles and copies what changed, as a window does. Returns how many pixels were
 * painted. */
size_t show_tiles(Tiles *tiles, const View *view, Pace pace, Pixels pixels);
