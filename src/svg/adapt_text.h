/* The ways of placing SVG text that librsvg lacks, in terms of those that it has. */
#pragma once

#include "svg/style.h"

/* Rewrites a text element, or an element within one. */
void adapt_text(xmlNode *element, const Style *style, Losses *losses);
