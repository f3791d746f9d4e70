/* Puts images into the drawing. */
#pragma once

#include "editor/editor.h"

/* Asks which file. */
void place_image_file(Editor *editor);
