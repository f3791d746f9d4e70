/* Pad: a widget that shows nothing and only hears the pointer. It lies over Art that is dragged on,
 * so that the host gives that the pointer as it does any control. */
#pragma once

#include "object/widget.h"

/* It is activated by each press, move and release, which it copies to `heard`. */
BoxDraw pad_new(InputEvent *heard);
