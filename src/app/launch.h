/* Decides what the window starts with, and runs it. */
#pragma once

#include "app/options.h"

/* Runs the window until it closes, and returns the exit status. */
int launch(const Options *options);
