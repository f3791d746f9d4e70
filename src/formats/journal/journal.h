/* The journal: what it takes to get unsaved edits back after a crash. It starts with a whole
 * drawing, so it needs nothing from the user's file, and then grows by only the objects that
 * change. */
#pragma once

#include "base/file.h"
#include "formats/drawing.h"
#include "formats/journal/file.h"

/* Where a drawing came from. */
typedef struct {
    char *path;   /* the file that it is saved to, or NULL */
    char *source; /* or one that it was only read from, or NULL */
    Stamp stamp;  /* of what was read or saved */
} Provenance;

typedef struct Journal Journal;

/* Takes the file and borrows the drawing. `saved` is the drawing as it now is, in the native
 * format; with NULL, the first edit has to serialize it. */
Journal *journal_new(JournalFile *file, const Drawing *drawing, Provenance origin, GBytes *saved);

/* Frees the journal, and leaves its file on disk. */
void journal_free(Journal *journal);

JournalFile *journal_file(const Journal *journal);

/* Records what the scene says was edited. If the work is cancelled, that is left to the next. */
void journal_record(Journal *journal);

/* Makes the next record hold the whole drawing, for when the earlier ones are of no use. */
void journal_start_over(Journal *journal);

/* Removes the file, because the drawing is again as it was saved, or is being dropped. */
void journal_clear(Journal *journal);

typedef struct {
    Drawing *drawing;
    Provenance origin;
    JournalFile *file;
} Recovered;

void recovered_finish(Recovered *recovered);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recovered, recovered_finish)

/* Replays the newest journal in the folder that has no owner and is of that origin: of the same
 * path, or with no path of the same stamp. NULL asks for any that opening a file would not find. */
bool journal_recover(const char *folder, const Provenance *wanted, Recovered *recovered);

/* Replays the journal at `path`, unless it has an owner. */
bool journal_recover_file(const char *path, Recovered *recovered);

/* If the journal has no owner, gives the file that its drawing came from, or "" if there is none.
 * The result is for the caller to free. */
char *journal_orphan_name(const char *path);
