/* Excalidraw's libraries: small drawings to add to others. */
#pragma once

#include "formats/drawing.h"

#define LIBRARY_ENDING ".excalidrawlib"

typedef struct {
    char *title;
    char *words;         /* the words that a search finds it by */
    const char *section; /* of the palette; NULL for an installed library's */
    Drawing *drawing;
    Picture *picture; /* NULL until it is asked for */
} LibraryItem;

void library_item_free(void *self);

/* Reads a library of version 1 or 2. Gives at least one LibraryItem, or fails with a message that
 * starts with `name`, which is the file's. */
GPtrArray *library_parse(GBytes *bytes, const char *name, GError **error);

/* A picture of the whole item, in its drawing's coordinates; borrowed. */
const Picture *library_item_picture(LibraryItem *item);
