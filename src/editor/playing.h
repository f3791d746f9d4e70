/* The editor's side of Play: input goes to it, and the view keeps to its screen. */
#pragma once

#include "editor/editor.h"

/* Returns whether Play takes the event. */
bool send_to_play(Editor *editor, const InputEvent *event);

bool is_playing_a_screen(const Editor *editor);

/* Fits the screen to the room's width, or all of it if that is nearly as large. */
void screen_fit(Editor *editor);
void screen_show_top(Editor *editor);

/* Call after the view has moved. It stops at the screen's ends, and Play is told what it shows. */
void screen_keep_in_room(Editor *editor);

/* Whether a dialog keeps the screen from scrolling. */
bool screen_is_held(const Editor *editor);

/* Whether what has just come up is still fading in. */
bool screen_is_fading(const Editor *editor);

/* Paints, on screen, the desk over the parts of a long screen that are scrolled out of the room, a
 * scroll thumb, and any fade. */
void screen_paint_surround(const Editor *editor, Color desk, DynPainter painter);
