/* Text with spans, a selection and its own undo. It knows nothing of how it is laid out. */
#pragma once

#include "paint/spans.h"

/* Neighbouring edits of one kind are undone together, except single ones. */
typedef enum { EDIT_SINGLE, EDIT_TYPING, EDIT_ERASING } EditKind;

typedef struct {
    GString *text;
    const Spans *spans;
    Format format;        /* of what is typed next */
    size_t caret, anchor; /* byte offsets; the selection lies between them */
    GArray *undo, *redo;
    EditKind last_edit;
} TextBuffer;

/* Starts a buffer with all of its text selected. */
void text_buffer_init(TextBuffer *buffer, const char *text, const Spans *spans);
void text_buffer_finish(TextBuffer *buffer);

void text_buffer_select(TextBuffer *buffer, size_t anchor, size_t caret);
bool text_buffer_has_selection(const TextBuffer *buffer);
char *text_buffer_selected_text(const TextBuffer *buffer);

/* The format that the whole selection shares or, with no selection, that of what is typed next. */
Format text_buffer_format(const TextBuffer *buffer);

/* Applies one part of `source` to the selection. Returns whether the spans changed. */
bool text_buffer_restyle(TextBuffer *buffer, FormatPart part, Format source);

/* Replaces what lies between the caret and `other_end`. Like undo and redo, it returns whether the
 * text changed. */
bool text_buffer_replace(TextBuffer *buffer, size_t other_end, const char *text, EditKind kind);
bool text_buffer_undo(TextBuffer *buffer);
bool text_buffer_redo(TextBuffer *buffer);
