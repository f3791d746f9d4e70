/* Reading and writing whole files. Every message starts with the file's name. */
#pragma once

#include "base/bytes.h"

#define FORMAT_ERROR (g_quark_from_static_string("dyndraw-format"))

/* Sets a FORMAT_ERROR, and returns false. */
bool format_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Like format_fail, with the message "name: cause". */
bool file_fail(const char *path, const char *cause, GError **error);

enum { FILE_LIMIT = 1 << 30 };
#define FILE_LIMIT_TEXT "1 GiB"

/* What a reader says when its thread's progress has been cancelled. */
#define READING_STOPPED "reading was stopped"

/* Reads a whole file, for the caller to unref. "-" is standard input. One past FILE_LIMIT is
 * refused. */
GBytes *file_read(const char *path, GError **error);

/* Like file_read, but refuses a pipe or a device, which could keep the window waiting for ever. */
GBytes *file_read_plain(const char *path, GError **error);

/* Writes atomically: even a crash leaves either the old bytes or all the new ones. It writes
 * through symbolic links and keeps the mode; other hard links keep the old bytes. */
bool file_write(const char *path, GBytes *bytes, GError **error);

/* Writes "a.dyndraw" as a new file "a (label).dyndraw" of the same mode, with a number if that name
 * is taken. Returns its path, for the caller to free. */
char *file_write_beside(const char *path, const char *label, GBytes *bytes, GError **error);

/* Removes what writes that were killed have left in the folder. */
void file_remove_drafts(const char *folder);

/* Steps of a durable write. Each sets errno if it fails. */
bool file_write_all(int descriptor, const void *data, size_t size);
void file_sync_folder(const char *folder);

/* Locks a file that its writer keeps locked for as long as it lives. -1 if it does still live. */
int file_claim_abandoned(const char *path);

/* Where symbolic links lead, for the caller to free. Unlike realpath, this follows one to a file
 * that does not exist yet. */
char *file_link_target(const char *path);

bool file_is_same(const char *a, const char *b);

/* Whether the path has that ending, in either letter case. */
bool file_has_ending(const char *path, const char *ending);

/* The file's name for messages, as valid UTF-8, for the caller to free. */
char *file_display_name(const char *path);

/* Fails if the bytes start with a UTF-16 byte order mark, as PowerShell and Notepad write. */
bool bytes_check_not_utf16(GBytes *bytes, const char *name, GError **error);
