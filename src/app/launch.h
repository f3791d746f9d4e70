/* Decides what the window starts with, and runs it. */
#pragma once

#include "app/options.h"

/* Returns the exit status. */
int launch(const Options *options);
