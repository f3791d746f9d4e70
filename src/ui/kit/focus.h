/* Moves the keyboard among the bars and panels: Tab to the next control, an arrow to the one beside
 * it, and F6 to the next panel. Dialogs and menus leave this to the host's reading order. */
#pragma once

#include "ui/kit/builder.h"

enum { KEY_F6 = KEY_F1 + 5 };

/* The control that has the focus, or 0. */
Id ui_focused(const Ui *ui);

/* Whether one of the stops from `first` on has the focus. */
bool focus_is_among(const Ui *ui, guint first);

/* The control that the event would move the focus to, or 0. */
Id focus_after(const Ui *ui, const InputEvent *event);

/* The way that an arrow key points; zero for any other event. */
Point arrow_direction(const InputEvent *event);

static inline bool is_arrow_key(const InputEvent *event) {
    return event->kind == INPUT_KEY && event->key >= KEY_LEFT && event->key <= KEY_DOWN;
}
