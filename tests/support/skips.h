/* Tests that cannot run. Check knows no such outcome, and would count them as passed. */
#pragma once

#include <stdbool.h>

/* Counts the running test as skipped; it should then return. In CI that fails the suite. */
void skip(const char *reason);

/* The one skip that CI allows: the test wants ../shared/samples, which is no part of the project.
 */
void skip_for_samples(void);

/* For main(): the first comes before any test runs, and the second after all have. */
void skips_start(void);
int skips_count(bool *are_allowed);
