/* What the app comes with, all from one built-in drawing: components, and starting points. */
#pragma once

#include "editor/commands/commands.h"

#define KIT_SECTION "Kit"
#define COMPONENTS_SECTION "Components"

/* How the title of each starting point's command begins. */
#define START_TITLE "Start from: "

/* A LibraryItem for each of the scene's masters and the kit's, which adds an instance. */
GPtrArray *component_items(Scene *scene);

/* Adds the starting point that has the command's name as its id, beside what is there. It runs
 * within an open edit. */
void kit_add_start(Editor *editor, const Command *command);
