/* A private file of checksummed records, locked for as long as its owner lives. A thread of its own
 * writes it, so a slow disk never holds up the window. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct JournalFile JournalFile;

/* Nothing is on disk until it is first replaced. */
JournalFile *journal_file_new(const char *folder);

/* Takes over a file whose owner has gone. NULL if it has not. */
JournalFile *journal_file_claim(const char *path);

/* Finishes writing, and leaves the file for another to claim. */
void journal_file_close(JournalFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JournalFile, journal_file_close)

/* These three return at once, and take effect in order. */
void journal_file_replace(JournalFile *file, GBytes *first, GBytes *second);
void journal_file_append(JournalFile *file, GBytes *record);
void journal_file_remove(JournalFile *file);

/* Replaces, but if the new records cannot be written the old ones still go. */
void journal_file_purge(JournalFile *file, GBytes *first, GBytes *second);

void journal_file_wait(JournalFile *file);

/* Whether it is writing, or has a failure to report. */
bool journal_file_has_news(JournalFile *file);

/* The errno of a failed write, once; or 0. Nothing is appended after one until it is replaced. */
int journal_file_take_failure(JournalFile *file);

/* The paths of the folder's journals, newest first. Removes those that were left half made. */
GPtrArray *journal_files_in(const char *folder);

/* When it was last written, in microseconds since 1970. */
int64_t journal_file_time(const char *path);

/* As GBytes, up to the limit or the first that is torn. */
GPtrArray *journal_file_records(const char *path, guint limit);
