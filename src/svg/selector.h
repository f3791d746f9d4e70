/* CSS selectors, for a static document: nothing is hovered or focused. */
#pragma once

#include "svg/xml.h"

typedef struct Selector Selector;

/* Parses a selector. It never fails: what is not understood matches nothing. */
Selector *selector_new(const char *text);
void selector_free(Selector *selector);

bool selector_matches(const Selector *selector, xmlNode *element);
unsigned selector_specificity(const Selector *selector);

/* A tag, an id or a class that whatever it matches must have; or else "*". */
const char *selector_key(const Selector *selector);

/* Adds the names of the attributes that it looks at to the set, which borrows them. */
void selector_list_attributes(const Selector *selector, GHashTable *names);
