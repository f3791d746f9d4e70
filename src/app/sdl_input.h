/* Turns SDL's events into ours. */
#pragma once

#include "object/input.h"

#include <SDL.h>

/* Fills in all of `input` but its time; its text is borrowed from `event`. `modifiers` is kept from
 * call to call, because SDL's own state runs ahead of its queue. Returns false if it is no input.
 */
bool input_from_sdl(const SDL_Event *event, double units, unsigned *modifiers, InputEvent *input);
