/* Faults in which a type gives back something other than it was given. */
#pragma once

#include "object/value.h"

/* The fault, a colon and both values. It lasts for good, like the faults that are literals. */
const char *mismatch(const char *fault, const char *expected, const char *got);
const char *scalar_mismatch(const char *fault, Scalar expected, Scalar got);
