/* What X11 or Wayland knows the window by. */
#pragma once

#include <SDL_syswm.h>

static inline SDL_SysWMinfo system_info(SDL_Window *window) {
    SDL_SysWMinfo info = {.subsystem = SDL_SYSWM_UNKNOWN};
    SDL_VERSION(&info.version);
    SDL_GetWindowWMInfo(window, &info);
    return info;
}
