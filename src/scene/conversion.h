/* Replacing some objects by others, in a scene and in all its history, as if they had always been
 * so. It is no edit, and cannot be undone. */
#pragma once

#include "scene/history.h"

typedef struct {
    bool (*is_due)(DynDraw object);
    /* Changes an entry that is due, but not its id or parent. */
    void (*convert)(void *context, Entry *entry);
    void *context;
} Conversion;

/* Converts one entry, unless it is empty or not due. */
void entry_convert(Entry *entry, Conversion conversion);

/* Converts every object that is due, in the scene and its history. No transaction may be open. */
void scene_convert(Scene *scene, History *history, Conversion conversion);
