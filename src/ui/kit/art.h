/* Art: a Draw object that shows a ready-made Picture. The parts of the app's interface that do not
 * respond (panels, icons, captions) are Art; all that respond are the drawing's own widgets. */
#pragma once

#include "object/draw.h"

/* Takes the picture, which is in screen coordinates. `origin` is that of the object's box. */
BoxDraw art_new(Picture *picture, Point origin);

/* Compares objects of the interface, Art or not. */
bool interface_objects_equal(DynDraw a, DynDraw b);
