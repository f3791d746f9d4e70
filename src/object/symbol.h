/* Interned strings: equal text, equal number. Numbers are small and dense, so they index arrays.
 * (A GQuark would do, but its table leaks memory by the square of their number.)
 *
 * The table never frees, so it is for ids, keys and what a file or a finished edit brings, and
 * never for text that changes with each key or each event in Play. It has no lock: only the main
 * thread may use it, or a blocking task while the main thread waits. */
#pragma once

#include <stdint.h>

typedef uint32_t Symbol; /* 0 is the empty string */

/* Names an object for as long as it exists, wherever it moves in the scene. 0 is no object. */
typedef Symbol Id;

Symbol symbol_intern(const char *text);
const char *symbol_text(Symbol symbol);

/* A new Id. It is random, so that objects added on two branches of a drawing do not collide. */
Id id_new(void);
