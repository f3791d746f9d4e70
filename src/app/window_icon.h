/* The window's icon: assets/desktop/icon.dyndraw, built into the program. */
#pragma once

#include <SDL.h>

/* Sets the icon under X11. A Wayland desktop takes it from the desktop entry. */
void window_icon_set(SDL_Window *window);
