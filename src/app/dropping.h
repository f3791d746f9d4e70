/* Files and text that are dropped on the window. */
#pragma once

#include "ui/shell.h"

#include <SDL.h>

/* SDL tells of a drop a file, or a line of text, at a time. All zero between drops. */
typedef struct {
    GPtrArray *paths;
    GString *text;
} Drop;

/* Does nothing with other events. It frees the event's text. */
void drop_handle(Drop *drop, const SDL_Event *event, SDL_Window *window, double units,
                 Shell *shell);

void drop_finish(Drop *drop);
