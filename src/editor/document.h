/* Opening, saving and closing, with the questions that keep work from being lost. */
#pragma once

#include "editor/editor.h"

/* The file's name, for the caller to free. */
char *document_name(const Editor *editor);
bool document_is_unsaved(const Editor *editor);

/* Each that drops the drawing first offers to save it. */
void document_new(Editor *editor);
void document_open(Editor *editor);
void document_open_tour(Editor *editor);
void document_close(Editor *editor);

void document_save(Editor *editor);
void document_save_as(Editor *editor);
void document_export(Editor *editor);
void document_add_image(Editor *editor);

void document_report(Editor *editor, const char *title, const GError *error);

/* Tells the user that the file named at the start did not open, and offers the ways on. */
void document_report_failed_start(Editor *editor, const GError *error);
