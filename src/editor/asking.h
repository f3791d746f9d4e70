/* Asks the user something, and goes on when the answer comes. */
#pragma once

#include "editor/editor.h"

typedef void (*Sequel)(Editor *editor);

/* A closure: what is to be done with an answer, and what that needs. */
typedef struct Pending {
    void (*resume)(const struct Pending *pending, Answer answer); /* NULL: nothing is done */
    Editor *editor;                                               /* filled in by asking */
    Sequel then;                                                  /* may be NULL */
    char *path;                                                   /* owned; may be NULL */
    void (*write)(Editor *editor, const char *path, Sequel then);
    GStrv paths; /* owned; may be NULL */
} Pending;

void ask(Editor *editor, Question question, Pending pending);
void ask_for_file(Editor *editor, FilePurpose purpose, const char *start, Pending pending);

/* A question with no choices but its rows, one a line. A tab parts a row's name from a note. */
void ask_to_pick(Editor *editor, const char *title, const char *rows, Pending pending);

/* Shows a message, whose only answer is OK. */
void tell(Editor *editor, const char *title, const char *detail);

/* Tells the user what a reader left out, or only kept. `losses` may be NULL. */
void tell_losses(Editor *editor, const char *losses);

/* Tells the user why a blocking task failed. If they stopped it, a notice is enough. */
void tell_unread(Editor *editor, const char *title, const GError *error);

/* If `path` is the file that the drawing was made from, and no export of ours, says so, and returns
 * true. */
bool refuse_if_source(Editor *editor, const char *path);

/* Calls the closure's `write` with the path, given that ending if it lacks it. If that would
 * replace some other file, it asks first. */
void ask_to_write(const Pending *pending, const char *path, const char *ending);
