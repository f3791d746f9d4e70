/* Keeps the open drawing's journal up to date, and recovers the edits that a crash left in one. */
#pragma once

#include "formats/journal/journal.h"

typedef struct Editor Editor;

/* All zero is autosave switched off. */
typedef struct {
    char *folder;
    char *spare;            /* used if `folder` cannot be written to; may be NULL */
    Journal *journal;       /* NULL until it is needed */
    int64_t next_at;        /* nothing is recorded before this */
    bool has_earlier_edits; /* there are edits from before the open one */
    bool holds_draft; /* the journal is ahead of the scene, by an edit that was only rehearsed */
    bool is_for_file; /* the journal stands in for a file that has changed or gone */
    bool is_behind;   /* the user stopped the last record */
    bool has_failed;
} Autosave;

/* From now on, journals and the list of recent files are kept in the folder, and files that are
 * opened are watched. */
void autosave_start(Editor *editor, const char *state_folder);

/* Names the spare folder: one of the user's own, within one that everybody may write to. */
void autosave_set_spare(Editor *editor, const char *shared_folder);

/* Says that the drawing is what these bytes, which may be NULL, hold. Removes its journal. */
void autosave_rebase(Editor *editor, GBytes *saved);

/* Starts the journal afresh after types have changed, since what was recorded or saved might no
 * longer be read. */
void autosave_start_over(Editor *editor);

/* Journals the drawing, edited or not, for as long as its file is found not to hold it. */
void autosave_follow_file(Editor *editor);

/* Removes the journal, since the drawing is being dropped. */
void autosave_discard(Editor *editor);

/* Returns once every edit so far is on disk. */
void autosave_flush(Editor *editor);

/* Flushes and stops. The journal stays for the next start if there are unsaved edits. */
void autosave_stop(Editor *editor);

/* Journals the edits so far, without waiting for the disk. Call before changes that must stay out
 * of the journal, such as Play's. */
void autosave_record(Editor *editor);

/* Call just after Play ends, so that its changes do not count as edits. */
void autosave_leave_play(Editor *editor);

void autosave_tick(Editor *editor);
int64_t autosave_next_tick(const Editor *editor);

/* The folders that may hold journals. */
GStrv autosave_folders(const Autosave *autosave);

/* Takes the file of a journal that has just been replayed, and the drawing as that made it. */
void autosave_resume(Editor *editor, JournalFile *file, GBytes *whole);

/* As journal_recover(), and opens what it finds as unsaved, unless its file has just that. */
bool autosave_recover(Editor *editor, const Provenance *wanted);

/* While any journals have no owner, a banner says so, and leads to a list of them. */
void autosave_offer_orphans(Editor *editor);
