/* Reads Excalidraw's drawings as native objects. */
#pragma once

#include "base/json.h"
#include "formats/drawing.h"

#define EXCALIDRAW_ENDING ".excalidraw"
#define OBSIDIAN_ENDING ".excalidraw.md"

/* Excalidraw's own measures, as our fill_gap for each unit of stroke_width, and our head_size. */
enum { GAP_PER_WIDTH = 4, OPEN_HEAD = 25, OTHER_HEAD = 17 };

/* `elements` is a list, and `files`, which may be NULL, holds its images. The drawing's `losses`
 * names what could not be carried over. A failure is a JSON_ERROR, as json_read's handlers give. */
Drawing *excalidraw_drawing(const Json *elements, const Json *files, GError **error);

/* Reads a scene: a file's, the clipboard's, or one in a PNG, an SVG or an Obsidian note.
 * Gives NULL and no error if the bytes are something else. A message starts with `name`. */
Drawing *excalidraw_read(GBytes *bytes, const char *name, GError **error);

/* Whether the PNG or SVG has a scene embedded in it. */
bool excalidraw_is_embedded(GBytes *image_file);
