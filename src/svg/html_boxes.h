/* Lays out as much of HTML as diagram programs use for labels: blocks, flex boxes and styled text.
 */
#pragma once

#include "svg/html_lines.h"

typedef struct HtmlBox HtmlBox;

/* Builds the boxes for a foreignObject's content, and adds what cannot be drawn to `losses`. */
HtmlBox *html_box_new(const Sheet *sheet, xmlNode *element, const Style *parent, Losses *losses);
void html_box_free(HtmlBox *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HtmlBox, html_box_free)

/* Lays the box out in `place`, as a new array of Mark in paint order. They borrow its styles. */
GArray *html_box_marks(const HtmlBox *box, Rect place);
