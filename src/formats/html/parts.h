/* A screen of a page. Objects that can change or take a click are "parts", with elements of their
 * own. The rest are only painted, as many as possible to one <svg>. */
#pragma once

#include "formats/html/markup.h"

/* Writes `screen`: a frame, or SCENE_NONE for the whole canvas. Its parts are added to `model`. */
void html_screen(const Markup *page, GString *model, size_t screen, Rect area, const char *title);
