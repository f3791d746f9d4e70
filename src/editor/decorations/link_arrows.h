/* How steps show on the canvas in Edit. They are decorations, so no export has them. */
#pragma once

#include "editor/editor.h"

/* A dashed arrow for each goto, and for each step of what is selected; a badge for each fault. */
void paint_links(const Editor *editor, DynPainter painter);

/* Paints a link's arrow between two boxes on screen. */
void paint_link(DynPainter painter, Rect from, Rect to, Color color);

void paint_fault_badge(DynPainter painter, Point center);
