/* What a page's script knows of the objects, as JSON. assets/html/flow.js reads it. */
#pragma once

#include "formats/html/plan.h"

/* Appends an item to an array. Of an object that is not present it tells only the value. */
void model_put_part(GString *json, const Plan *plan, size_t index);
