/* In a crowded drawing most objects lie wholly under opaque ones, and need not be painted. */
#pragma once

#include "render/patches.h"

/* Takes out of the patch what cannot change any of its pixels. `to_surface` is from the document.
 */
void patch_drop_occluded(Patch *patch, Transform to_surface);
