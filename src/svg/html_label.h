/* The HTML in a foreignObject, which librsvg skips. */
#pragma once

#include "paint/geometry.h"
#include "svg/style.h"

/* Turns the foreignObject into a group of SVG text and rectangles. */
void html_label_convert(xmlNode *element, const Sheet *sheet, const Style *style, Size viewport,
                        Losses *losses);
