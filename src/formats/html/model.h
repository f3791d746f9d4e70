/* What a page's script knows of the objects, as JSON. assets/html/flow.js reads it. */
#pragma once

#include "formats/html/markup.h"

/* Appends the object to a JSON array. For one that is not on the page, it gives only the value. */
void model_put_part(GString *json, const Markup *markup, size_t index);
