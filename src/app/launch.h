/* Decides what the window starts with, and runs it. */
#pragma once

#include "app/options.h"

/* Shows `refusals`, of plug-ins, unless it is NULL. Returns the exit status. */
int launch(const Options *options, char *refusals);
