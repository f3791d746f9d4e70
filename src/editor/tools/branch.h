/* Growing a diagram from a node's ports. */
#pragma once

#include "editor/decorations/port_dots.h"

/* The state that a press on the dot starts. */
BoxToolState branch_state(Editor *editor, PortDot dot);
