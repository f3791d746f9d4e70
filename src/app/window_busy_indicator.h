/* The busy indicator that blocking tasks put up in the SDL window. */
#pragma once

#include "app/presenter.h"
#include "editor/blocking_task.h"
#include "editor/settings.h"

/* Borrows the presenter and the settings, which no blocking task changes. */
BoxBusyIndicator window_indicator_new(Presenter *presenter, const Settings *settings);
