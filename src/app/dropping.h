/* Files and text that are dropped on the window. */
#pragma once

#include "ui/shell.h"

#include <SDL.h>

/* Gathers a drop, which SDL reports a file or a line of text at a time. All zero between drops. */
typedef struct {
    GPtrArray *paths;
    GString *text;
} Drop;

/* Handles one of SDL's drop events, and frees its text. Other events are ignored. */
void drop_handle(Drop *drop, const SDL_Event *event, SDL_Window *window, double units,
                 Shell *shell);

void drop_finish(Drop *drop);
