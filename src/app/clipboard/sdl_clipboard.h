/* The clipboard under Wayland alone, where SDL carries only text. Objects have a text form. */
#pragma once

#include "interact/clipboard.h"

BoxClipboard sdl_clipboard_new(void);
