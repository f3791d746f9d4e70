/* Merges two versions of a drawing that have a common ancestor. */
#pragma once

#include "formats/diff/revision.h"

/* The merged file. It opens whether or not there are conflicts, each of which is marked in it and
 * adds a line, for the caller to free, to `conflicts`. The revisions are changed on the way. */
GBytes *merge_revisions(Revision *base, Revision *ours, Revision *theirs, GPtrArray *conflicts,
                        GError **error);
