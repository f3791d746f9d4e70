/* Notices when another program changes or removes the open drawing's file, and loses neither
 * version. */
#pragma once

#include "base/file.h"

#include <gio/gio.h>

typedef struct Editor Editor;

/* All zero knows nothing of the file. */
typedef struct {
    bool is_started;           /* never for a pipe, which cannot be read twice */
    Stamp stamp;               /* of what was last read or saved */
    Stamp seen;                /* of what was last found there; 0 for nothing that can be read */
    Stamp answered;            /* of what was last reloaded, or shown in a banner */
    GFileMonitor *monitors[2]; /* of the path, and of where it leads if it is a link */
    guint settling;            /* a timeout, while changes are still coming */
    bool is_due;
} Watch;

/* Says that the drawing was read from, or saved as, bytes with that stamp. */
void watch_start(Editor *editor, Stamp stamp);
void watch_stop(Editor *editor);

void watch_tick(Editor *editor);
int64_t watch_next_tick(const Editor *editor);

/* Whether the file was last found not to hold the drawing, which may then be the only copy. */
static inline bool watch_finds_file_changed(const Watch *watch) {
    return watch->seen != watch->stamp;
}

/* Looks at the file now. No monitor reports a change on another machine, or to a folder above it.
 */
void watch_look(Editor *editor);

/* If the file has changed, asks what to do, and returns false. `then` follows a save. */
bool watch_allows_saving(Editor *editor, void (*then)(Editor *editor));
