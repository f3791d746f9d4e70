/* The ways of placing SVG text that librsvg lacks, in terms of those that it has. */
#pragma once

#include "svg/style.h"

/* For a text element, or one within it. */
void adapt_text(xmlNode *element, const Style *style, Losses *losses);
