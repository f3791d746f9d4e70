/* The window's icon: assets/desktop/icon.dyndraw, built into the program. */
#pragma once

#include <SDL.h>

/* For X11. A Wayland desktop takes the icon from the desktop entry. */
void window_icon_set(SDL_Window *window);
