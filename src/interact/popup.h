/* The open list of a select. It is drawn over everything, and always fits in the window. */
#pragma once

#include "object/draw.h"
#include "object/input.h"

typedef struct {
    const Texts *options; /* a reference of its own; NULL while it is closed */
    Rect box;             /* on screen */
    int rows;             /* how many show at once */
    int first_row;
    int chosen, highlighted; /* -1: none */
} Popup;

enum { POPUP_STAYS = -1, POPUP_DISMISSED = -2 };

/* Opens below or above `anchor`. With no options it stays closed. */
void popup_open(Popup *popup, const Texts *options, int chosen, Rect anchor, Size window);
void popup_close(Popup *popup);

/* Returns the index of the option that the event picks, POPUP_STAYS or POPUP_DISMISSED. */
int popup_handle(Popup *popup, const InputEvent *event);

void popup_paint(const Popup *popup, const Theme *theme, DynPainter painter);
