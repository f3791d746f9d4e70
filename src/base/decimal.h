/* Numbers as files hold them: to a thousandth, and the same in every locale. */
#pragma once

#include <stddef.h>

enum { DECIMAL_ROOM = 24 };

/* Writes the digits and a terminator, and returns their length. */
size_t decimal_write(char text[static DECIMAL_ROOM], double number);
