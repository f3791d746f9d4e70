/* A drawing's file, carried within a PNG or an SVG. Other programs show the picture and ignore it.
 */
#pragma once

#include "formats/drawing.h"

#define EDITABLE_PNG_ENDING DRAWING_ENDING ".png"
#define EDITABLE_SVG_ENDING DRAWING_ENDING ".svg"

/* The picture, which one of our exports made, with the drawing's file in it. */
GBytes *embed_drawing(GBytes *picture, GBytes *drawing_file);

/* The drawing's file that is in the picture; NULL if there is none, or it is no picture. */
GBytes *embedded_drawing(GBytes *picture);

/* Whether both pictures carry the same drawing, or neither carries any. */
bool pictures_embed_alike(GBytes *first, GBytes *second);
