/* A private file of checksummed records, locked for as long as its owner lives. A thread of its own
 * writes it, so a slow disk never holds up the window. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct JournalFile JournalFile;

/* A new journal file in the folder. Nothing is on disk until journal_file_replace. */
JournalFile *journal_file_new(const char *folder);

/* Takes over a file whose owner has gone. NULL if it has not. */
JournalFile *journal_file_claim(const char *path);

/* Finishes writing, and leaves the file for another to claim. */
void journal_file_close(JournalFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JournalFile, journal_file_close)

/* Replacing, appending and removing return at once, and take effect in order. */
void journal_file_replace(JournalFile *file, GBytes *first, GBytes *second);
void journal_file_append(JournalFile *file, GBytes *record);
void journal_file_remove(JournalFile *file);

/* Like journal_file_replace, but the old records go even if the new ones cannot be written. */
void journal_file_purge(JournalFile *file, GBytes *first, GBytes *second);

void journal_file_wait(JournalFile *file);

/* Whether the file's thread is writing, or has a failure to report. */
bool journal_file_has_news(JournalFile *file);

/* The errno of a failed write, once; or 0. Nothing is appended after one until it is replaced. */
int journal_file_take_failure(JournalFile *file);

/* The paths of the folder's journals, newest first. Removes those that were left half made. */
GPtrArray *journal_files_in(const char *folder);

/* When the journal was last written, in microseconds since 1970. */
int64_t journal_file_time(const char *path);

/* Reads up to `limit` records as a new array of GBytes, and stops at the first that is torn. */
GPtrArray *journal_file_records(const char *path, guint limit);
