/* The facts as text. Each result ends with a line end, and is for the caller to free. */
#pragma once

#include "scene/scene.h"

/* `with_code` adds each function's source and first instructions. */
char *inspection_json_of(const Scene *scene, bool with_code);
char *inspection_table(const Scene *scene, bool with_code);

/* inspection_json_of, without code. */
char *inspection_json(const Scene *scene);

/* Every registered type, with its traits and properties. */
char *types_json(void);
char *types_table(void);

typedef enum { OUTPUT_LINE, OUTPUT_LINES, OUTPUT_JSON } OutputKind;

/* Spells out control and bidi characters, so that a terminal only shows them. JSON keeps its
 * meaning. The caller frees the result. */
char *terminal_safe_as(const char *text, OutputKind kind);

/* terminal_safe_as with OUTPUT_LINE. */
char *terminal_safe(const char *text);
