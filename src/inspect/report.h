/* The facts as text. Each result ends with a line end, and is for the caller to free. */
#pragma once

#include "scene/scene.h"

char *inspection_json(const Scene *scene);
char *inspection_table(const Scene *scene);

/* Every registered type, with its traits and properties. */
char *types_json(void);
char *types_table(void);

/* With control characters escaped, so that a terminal shows them and does not obey them. */
char *terminal_safe(const char *text);
