/* The Sign that chores put up in the SDL window. */
#pragma once

#include "editor/chore.h"
#include "editor/settings.h"

/* For the window that is open. It borrows the settings, which no chore changes. */
BoxSign window_sign_new(const Settings *settings);
