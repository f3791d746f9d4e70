/* Takes out of an object whatever a picture of it does not show. */
#pragma once

#include "scene/visibility/visible.h"

/* A clone of the scene's object, which is shown, with only the words, pixels and values that can be
 * seen. `seen` is its visible_picture. Its links to others, and its points, are left as they are.
 */
BoxDraw object_as_pictured(const Scene *scene, const Visible *visible, size_t index,
                           const Picture *seen);
