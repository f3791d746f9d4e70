/* A JSON Schema of the native format, made from the property tables. */
#pragma once

/* The schema for every registered type, for the caller to free. */
char *drawing_schema(void);
