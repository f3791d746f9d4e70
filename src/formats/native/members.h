/* Reads the members of a JSON object into a struct, by its property table. */
#pragma once

#include "base/json.h"
#include "object/draw.h"
#include "object/property.h"

/* Sets the property from `json`. Points also set `box`. The caller looks images up itself. */
bool member_read(const Json *json, const Property *property, void *self, Rect *box, GError **error);

/* A string within TEXT_LIMIT, borrowed from `json`. */
bool member_read_text(const Json *json, const char **text, GError **error);

/* Appends the member to `unknown`, as JSON, so that it can be written back. */
void member_keep(const Json *json, GString *unknown);

/* Reads the members that the table has, skips those in `handled`, and keeps the rest. */
bool members_read(const Json *object, const Property *table, void *self, const char *const *handled,
                  Symbol *unknown, GError **error);

/* Reads a property of the kind PROPERTY_SPANS, whose ranges must lie within the label that the
 * object has at that size. */
bool member_read_spans(const Json *json, const Property *property, DynDraw object, Size size,
                       GError **error);
