/* Puts what comes from outside into the drawing. Each call is one undo step, selects what it adds,
 * and tells the user of any failure. `center` is a document point. */
#pragma once

#include "editor/editor.h"

/* An image keeps all its pixels, and is shown smaller if it would not fit the view. In an empty
 * drawing it has its own size instead, and the view is fitted to it. */
void place_image(Editor *editor, GBytes *file, Point center);

/* Places image files side by side. The paths end with NULL. */
void place_image_files(Editor *editor, const char *const *paths, Point center);

/* Asks for an image file, and places it. */
void place_image_file(Editor *editor);

/* Places copies of the drawing's objects. It may change their images' keys in `drawing` too. */
void place_drawing(Editor *editor, Drawing *drawing, Point center);

/* Places text, which must be valid UTF-8. A drawing in the native format, or Excalidraw's, gives
 * its objects, SVG markup an image, and cells a table. */
void place_text(Editor *editor, const char *text, Point center);

/* Images are placed, unless they hold a scene. Any other file is opened, in the place of this
 * drawing. */
void place_or_open(Editor *editor, const char *const *paths, Point center);
