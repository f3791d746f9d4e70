/* What differs between two versions of a drawing. */
#pragma once

#include "formats/diff/revision.h"

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_EDITED, CHANGE_KINDS } ChangeKind;

extern const char *const change_names[CHANGE_KINDS];

typedef struct {
    ChangeKind kind;
    Id id; /* 0: the drawing's own keys */
    Shift shift;
} Change;

typedef struct {
    const Revision *old, *new; /* borrowed */
    GArray *changes;           /* of Change; empty if the two are the same */
} Diff;

/* Compares two revisions, which the result borrows. It may rename objects of `new`, as
 * revision_match_ids does. */
Diff diff_between(const Revision *old, Revision *new);
void diff_finish(Diff *diff);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_finish)

/* The diff as lines that are safe on a terminal, for the caller to free. */
char *diff_text(const Diff *diff);

/* The new drawing, with ghosts of what is gone, a callout on each change, and a key. */
Drawing *diff_picture(const Diff *diff);

/* The object's value for the key, as JSON, with the default in place of one that `members` lacks.
 * An id of 0 is the drawing itself. For the caller to free. */
char *diff_value(const Revision *revision, Id id, const Members *members, const char *key);

/* At most `length` characters of `text`, from near where it parts from `other`. For the caller to
 * free. */
char *diff_excerpt(const char *text, const char *other, long length);
