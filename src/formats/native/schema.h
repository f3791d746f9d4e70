/* A JSON Schema of the native format, made from the property tables. */
#pragma once

/* It covers every registered type. For the caller to free. */
char *drawing_schema(void);
