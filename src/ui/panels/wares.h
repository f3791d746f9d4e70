/* What the palette offers: types, their presets, components and the libraries' items, each as a
 * Tool. */
#pragma once

#include "editor/tools/tool.h"

#define WIDGETS_SECTION "Widgets"

/* The borrowed titles of the sections that there are. */
GPtrArray *ware_sections(const Editor *editor);

const char *ware_section(const Tool *ware);

/* These give arrays of Tool. A search is of all the sections, and has the best first. */
GArray *wares_in_section(const Editor *editor, const char *section);
GArray *wares_matching(const Editor *editor, const char *query);

/* The same for Change shape, with only what the selection can become. That includes the toolbar's
 * shapes, in a section of their own. */
GPtrArray *shape_sections(const Editor *editor);
GArray *shapes_on_offer(const Editor *editor, const char *section, const char *query);

/* Why some type's library cannot be read; NULL if all can. */
const char *wares_problem(void);

/* The real thing, drawn small. */
void ware_paint(const Tool *ware, Rect room, DynPainter painter);
