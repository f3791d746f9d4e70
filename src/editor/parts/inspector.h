/* Whether the vtable overlay is open, and which object it describes. */
#pragma once

#include "object/symbol.h"

#include <stdbool.h>

typedef struct {
    bool is_open;
    bool has_keys;
    Id inspected;           /* last under the pointer */
    Id pinned;              /* in Play; in Edit, the selection pins an object */
    bool inspects_controls; /* the app's own, in place of the drawing */
    Id inspected_control, pinned_control;
    const struct Trait *viewed_as; /* in the pointer diagram; NULL is Draw */
    /* Places in the panel, as "TAB:ANCHOR", such as "object:slot/drop"; see page_anchor. */
    Symbol asked_place; /* the panel goes there when it is next built, and clears this */
    Symbol found_place; /* the last that was asked for, if it was there */
} Inspector;
