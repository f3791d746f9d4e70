/* What must hold of any drawing that a reader accepts. The fuzzer and the tests both ask. */
#pragma once

#include "formats/drawing.h"

/* Checks the scene's order and values, records each object's picture, and saves and reopens it.
 * Returns NULL, or what is wrong, for the caller to free. */
char *opened_find_fault(Drawing *drawing);
