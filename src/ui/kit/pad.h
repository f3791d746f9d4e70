/* Pad: an invisible widget that each press, move and release of the pointer activates. It lies over
 * Art that is dragged on, so that the host gives that the pointer as it does any control. */
#pragma once

#include "object/widget.h"

BoxDraw pad_new(void);
