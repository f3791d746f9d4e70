/* Lays out as much of HTML as diagram programs use for labels: blocks, flex boxes and styled text.
 */
#pragma once

#include "svg/html_lines.h"

typedef struct HtmlBox HtmlBox;

/* Of what is in a foreignObject. Adds what cannot be drawn to `losses`. */
HtmlBox *html_box_new(const Sheet *sheet, xmlNode *element, const Style *parent, Losses *losses);
void html_box_free(HtmlBox *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HtmlBox, html_box_free)

/* In paint order. They borrow their styles from the box. */
GArray *html_box_marks(const HtmlBox *box, Rect place);
