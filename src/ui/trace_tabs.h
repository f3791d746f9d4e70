/* The overlay's tabs that show what the monitor has seen. */
#pragma once

#include "ui/overlay_tab.h"

BoxOverlayTab types_tab_new(void);
BoxOverlayTab calls_tab_new(void);
BoxOverlayTab frame_tab_new(void);
