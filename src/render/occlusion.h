/* Occlusion culling. In a crowded drawing most objects lie wholly under opaque ones, and need not
 * be painted. */
#pragma once

#include "render/patches.h"

/* Drops the objects that cannot change any pixel of the patch. `to_surface` maps the document to
 * the patch's surface. */
void patch_drop_occluded(Patch *patch, Transform to_surface);
