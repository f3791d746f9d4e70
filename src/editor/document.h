/* Opening, saving and closing, with the questions that keep work from being lost. */
#pragma once

#include "editor/editor.h"

/* Each of these three is for the caller to free. */
char *document_name(const Editor *editor);
char *document_folder(const Editor *editor);
char *document_path_with_ending(const Editor *editor, const char *ending);

bool document_is_unsaved(const Editor *editor);

/* Each that drops the drawing first offers to save it. */
void document_new(Editor *editor);
void document_open(Editor *editor);
void document_open_recent(Editor *editor);

/* The same, for a file that is already chosen. */
void document_open_path(Editor *editor, const char *path);

void document_open_tour(Editor *editor);
void document_close(Editor *editor);

void document_save(Editor *editor);
void document_save_as(Editor *editor);

/* Tells the user that the file named at the start did not open, and offers the ways on. */
void document_report_failed_start(Editor *editor, const GError *error);
