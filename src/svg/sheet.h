/* The rules of a document's style sheets, as they hold on a light screen. */
#pragma once

#include "formats/losses.h"
#include "svg/selector.h"

typedef struct {
    Selector *selector;
    GArray *declarations;
    unsigned order;
    bool is_default; /* a browser's own, for HTML */
    bool is_unread;  /* librsvg does not apply it */
} Rule;

typedef struct Sheet Sheet;

/* Reads the style sheets, and adds the fonts and other files that they call for to `losses`. */
Sheet *sheet_new(xmlNode *root, Losses *losses);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* The rules that match the element, weakest first. The array is the caller's, but not the rules. */
GPtrArray *sheet_rules_for(const Sheet *sheet, xmlNode *element);

bool sheet_selects_by(const Sheet *sheet, const char *attribute);
