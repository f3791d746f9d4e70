/* Where a short text, such as a cardinality, stands at the end of a line. */
#pragma once

#include "paint/path.h"

/* The centre for a text of that size: beside the line, `aside` from it, and clear of what the end
 * touches. */
Point end_label_center(const Path *line, bool at_finish, Size size, double aside);
