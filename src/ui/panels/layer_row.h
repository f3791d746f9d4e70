/* One row of the layers panel. */
#pragma once

#include "ui/kit/builder.h"

enum { LAYER_HEIGHT = 26, LAYER_INDENT = 14, LAYER_FOLD_WIDTH = 18 };

typedef struct {
    size_t index;
    Id key;
    Rect box;
    bool is_selected, is_hovered, is_folded;
    bool is_renamed; /* a field stands in for its title */
} LayerRow;

/* The object's name, or else the start of its label, or else its type's title; for the caller to
 * free. */
char *layer_title(const Scene *scene, size_t index);

/* The key of the field that renames. */
Id layer_name_key(void);

/* Places the row, and applies what is done to its name, its eye and its lock. Returns whether its
 * arrow was clicked. */
bool layer_row_build(Ui *ui, const LayerRow *row);

/* Sets a property of the object's node, as one undo step. */
void layer_set(Editor *editor, size_t index, const Property *property, Value value);
