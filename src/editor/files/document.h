/* Opening, saving and closing, with the questions that keep work from being lost. */
#pragma once

#include "editor/asking.h"
#include "editor/editor.h"
#include "formats/export/export.h"

/* Where the drawing is saved, or else where it came from; NULL if neither is known. */
const char *document_path(const Editor *editor);

/* Whether the path leads to the image or the foreign drawing that this one was made from. */
bool document_is_from(const Editor *editor, const char *path);

/* The format of the file that the drawing came from, if that is a picture which reopens as objects,
 * and so may be exported to again; otherwise NULL. */
const ExportFormat *document_source_format(const Editor *editor);

/* The drawing's name, its folder, and its path with another ending. The caller frees each. */
char *document_name(const Editor *editor);
char *document_folder(const Editor *editor);
char *document_path_with_ending(const Editor *editor, const char *ending);

/* Whether the drawing has been edited, or its file no longer holds it. */
bool document_is_unsaved(const Editor *editor);

/* Whether the drawing has been edited, or an edit such as typing is under way. */
bool document_has_edits(const Editor *editor);

/* A file that has been read, but is not yet open. */
typedef struct {
    char *path;       /* absolute; NULL for standard input */
    GBytes *bytes;    /* NULL if the file could not be read */
    Drawing *drawing; /* NULL if the bytes hold no drawing */
} Loaded;

void loaded_finish(Loaded *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, loaded_finish)

/* Reads a file, without yet showing it. "-" is standard input. */
Loaded document_load(const char *path, GError **error);

/* Opens the edits that a crash left of that file, or else its drawing. False if there is neither.
 */
bool document_show(Editor *editor, Loaded *loaded);

/* Goes back to the saved file, and drops the edits without asking. */
void document_revert(Editor *editor);

/* The drawing in the native format, without what Play has changed. */
GBytes *document_serialize(Editor *editor);

/* Like document_serialize, but fails if the result would not open again, or if the user stops
 * it. */
GBytes *document_to_save(Editor *editor, GError **error);

/* Says that the drawing is what its file, or its source, holds: these bytes, which may be NULL. */
void document_mark_saved(Editor *editor, GBytes *bytes);

/* Offers to save elsewhere, and then to go on to `then`. */
void document_report_failed_save(Editor *editor, const GError *error, Sequel then);

/* Saves without asking. If that fails, it offers to save elsewhere. */
bool document_write(Editor *editor, const char *path);

/* As ask_to_write, but it does not ask what the chooser has just asked. */
void document_write_chosen(const Pending *pending, Answer answer, const char *ending);

/* Says what an import could not carry over, if anything. */
void document_report_losses(Editor *editor, const Drawing *drawing);

/* Calls `then` once the drawing is saved, or the user has given it up. */
void document_once_safe(Editor *editor, Sequel then);

/* The file commands. Each that drops the drawing first offers to save it. */

void document_new(Editor *editor);
void document_open(Editor *editor);
void document_open_recent(Editor *editor);

/* Like document_open, for a file that is already chosen. */
void document_open_path(Editor *editor, const char *path);

void document_open_tour(Editor *editor);
void document_open_lessons(Editor *editor);
void document_close(Editor *editor);

void document_save(Editor *editor);
void document_save_as(Editor *editor);

/* Saves, and calls `then`, which may be NULL, if the drawing does get saved. */
void document_save_then(Editor *editor, Sequel then);

/* Tells the user that the file named at the start did not open, and offers the ways on. */
void document_report_failed_start(Editor *editor, const GError *error);
