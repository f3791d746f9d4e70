/* The program's one text editor. It edits any Label, given that label's layout. */
#pragma once

#include "interact/clipboard.h"
#include "object/input.h"
#include "object/label.h"

typedef struct TextEditor TextEditor;

typedef enum { TEXT_IGNORED, TEXT_HANDLED, TEXT_CHANGED } TextOutcome;

/* Line ends of any system become ours, or spaces on one line; other control characters go. */
GString *text_without_controls(const char *text, bool multiline);

/* Starts editing, with all of the layout's text selected. */
TextEditor *text_editor_new(const LabelLayout *layout, DynClipboard clipboard);
void text_editor_free(TextEditor *editor);

/* Handles an event in the object's coordinates. Send moves only while a button is held. Text that
 * comes with Ctrl held was pasted, and is an undo step of its own. */
TextOutcome text_editor_handle(TextEditor *editor, const LabelLayout *layout,
                               const InputEvent *event);

const char *text_editor_text(const TextEditor *editor);
const Spans *text_editor_spans(const TextEditor *editor);

/* The format of the selection, or of what is typed next: see text_buffer.h. */
Format text_editor_format(const TextEditor *editor);
TextOutcome text_editor_restyle(TextEditor *editor, FormatPart part, Format source);

/* The editor's cursor, borrowed. The editor keeps it current; the caller blinks it. */
TextCursor *text_editor_cursor(TextEditor *editor);

/* The caret's box, in the object's coordinates. */
Rect text_editor_caret_rect(const TextEditor *editor, const LabelLayout *layout);

/* Scrolls to the caret, as each edit does. Call it after the layout's box has changed. */
void text_editor_show_caret(TextEditor *editor, const LabelLayout *layout);
