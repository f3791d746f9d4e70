/* Every way in which a drawing reaches another program as a picture or as words. */
#pragma once

#include "support/support.h"

typedef struct {
    const char *name; /* for an export or a diff's picture, it ends as the file would */
    GBytes *(*make)(Drawing *drawing, const char *name);
    bool keeps_text;
} WayOut;

enum { WAY_COUNT = 18 };
extern const WayOut ways_out[WAY_COUNT];

GBytes *send_out(Drawing *drawing, const WayOut *way);

/* The picture of a diff, in the format that `name` ends in. */
GBytes *diff_output(const Drawing *old, const Drawing *new, const char *name);

/* What a search of the bytes would find, for the caller to free. A PDF is read by pdftotext, and
 * gives NULL, having called skip(), if that is not installed. */
char *searchable_text(GBytes *bytes);
