/* The Sign that chores put up in the SDL window. */
#pragma once

#include "app/presenter.h"
#include "editor/blocking_task.h"
#include "editor/settings.h"

/* Borrows the presenter and the settings, which no chore changes. */
BoxSign window_sign_new(Presenter *presenter, const Settings *settings);
