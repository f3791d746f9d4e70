/* Bootstrap Icons, as the system has them. Nothing is read until it is asked for. */
#pragma once

#include "shapes/stencils/definition.h"

#define ICONS_SECTION "Icons"

/* clang-format off */
#define ICON_SIZE {112, 92}
/* clang-format on */

/* The folder of SVG files, for the caller to free; NULL if there is none. */
char *icon_set_folder(void);

/* NULL if there is no such icon. */
const Definition *icon_set_definition(const char *name);

/* The methods of a Library. */
GPtrArray *icon_set_search(const char *query);
const char *icon_set_problem(void);
