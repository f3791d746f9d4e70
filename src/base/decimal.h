/* Numbers as files hold them: to a thousandth, and the same in every locale. */
#pragma once

#include <stddef.h>

enum { DECIMAL_ROOM = 24 };

/* Writes the digits and a terminator, and returns their length. */
size_t decimal_write(char text[static DECIMAL_ROOM], double number);

/* The length of the unsigned decimal that the text starts with, as 12, .5 or 1e3; 0 for none. */
size_t decimal_length(const char *text);

/* Rounds as people do: a half goes away from zero, also where binary leaves it a hair short, as in
 * 1.005. assets/html/expression.js does the same arithmetic. */
double decimal_round(double number, int places);
