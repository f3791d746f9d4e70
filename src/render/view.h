/* Which part of a document a window shows. "Screen" coordinates are logical pixels from the
 * window's top left; there are `scale` real pixels to each. */
#pragma once

#include "paint/geometry.h"

#define ZOOM_MIN 0.01
#define ZOOM_MAX 64.0

typedef struct {
    Size size; /* of the window, on screen */
    double scale;
    double zoom;
    Point origin; /* the document point at the top left */
} View;

/* The origin is rounded to a whole pixel, so that panning only moves what is already painted. */
Point view_pixel_origin(const View *view);
/* The window, in pixels. */
Rect view_pixel_area(const View *view);

Transform view_to_screen(const View *view);
Transform view_to_pixels(const View *view);
Point view_to_document(const View *view, Point on_screen);
Rect view_area(const View *view);

/* Moves the picture by a distance on screen. */
void view_pan(View *view, Point by);

/* Sets the zoom, keeping what is under `on_screen` in place. */
void view_zoom_at(View *view, double zoom, Point on_screen);

/* Centres `content` in the part `room` of the screen, as large as fits but `max_zoom` at most. */
void view_fit(View *view, Rect content, Rect room, double max_zoom);
