/* The commands' icons, as paint_icon takes them. */
#pragma once

#include "editor/commands/commands.h"

/* The command's icon; NULL if it has none. */
const char *command_icon(const Command *command);
