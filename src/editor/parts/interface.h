/* What the editor has asked the interface to show. Commands change it, and ui/ builds from it. */
#pragma once

#include "editor/banner.h"
#include "paint/geometry.h"

typedef enum {
    POPOVER_NONE,
    POPOVER_MENU,
    POPOVER_CONTEXT,
    POPOVER_TOOLS,
    POPOVER_WIDGETS,
    POPOVER_SHAPES,
    POPOVER_SHORTCUTS,
    POPOVER_COMMANDS
} Popover;

typedef struct {
    Popover popover;
    Point popover_at;                   /* on screen */
    bool shows_layers, shows_variables; /* they take the same place */
    bool is_finding;
    bool is_choosing_background;
    bool starts_at_accent;  /* that picker is open for the named colours instead */
    GPtrArray *components;  /* of LibraryItem: what the palette offers, as of when it last opened */
    uint32_t find_requests; /* counts Ctrl+F, which puts the caret in the find bar */
    uint32_t name_requests; /* counts requests for the caret in the panel's Name field */
    Banner banners[BANNER_TOPICS];
    int open_questions;
    bool is_under_dialog; /* of any kind, such as the export's */
    char *notice;
    int64_t notice_ends; /* 0 until the next event, since a blocking task may have taken long */
} Interface;
