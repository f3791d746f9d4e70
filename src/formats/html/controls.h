/* A widget in a page: its own drawing in each state that it can be in, under the real input for its
 * role. assets/html/controls.js keeps the two in step. */
#pragma once

#include "formats/html/markup.h"
#include "object/widget.h"

void html_widget(const Markup *markup, size_t index);

/* The name of the control in assets/html/controls.js that runs the widget. */
const char *html_control_name(DynWidget widget);

/* What a screen reader calls a target, for the caller to free. A field has a `hint`, which may be
 * empty, and goes by its caption. For anything else that is NULL, and it goes by the words on it.
 */
char *spoken_name(const Markup *markup, size_t index, const char *hint);
