#include "base/decimal.h"

#include <glib.h>
#include <math.h>

#include <stdlib.h>
#include <string.h>

/* Most of a file is numbers, and printf takes several times as long over them. */
size_t decimal_write(char text[static DECIMAL_ROOM], double number) {
    const long long thousandths = llround(fmin(fmax(number, -1e15), 1e15) * 1000);
    char digits[DECIMAL_ROOM], *start = digits + sizeof digits, *end = start;
    long long rest = llabs(thousandths);
    for (int place = -3; place <= 0 || rest > 0; place++, rest /= 10) {
        if (place == 0 && start != end)
            *--start = '.';
        if (place >= 0 || rest % 10 != 0 || start != end)
            *--start = (char)('0' + rest % 10);
    }
    if (thousandths < 0)
        *--start = '-';
    const size_t length = (size_t)(end - start);
    memcpy(text, start, length);
    text[length] = '\0';
    return length;
}
