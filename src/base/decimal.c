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

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

size_t decimal_length(const char *text) {
    const size_t whole = count_digits(text);
    const size_t length = text[whole] == '.' ? whole + 1 + count_digits(text + whole + 1) : whole;
    if (whole == 0 && length < 2)
        return 0;
    if (g_ascii_tolower(text[length]) != 'e')
        return length;
    const size_t power = length + 1 + (text[length + 1] == '+' || text[length + 1] == '-');
    return count_digits(text + power) ? power + count_digits(text + power) : length;
}

double decimal_round(double number, int places) {
    double scale = 1;
    for (int i = 0; i < places; i++)
        scale *= 10;
    const double scaled = fabs(number) * scale;
    if (scaled >= 0x1p52)
        return number;
    const double rounded = round(scaled + fmin(scaled * 0x1p-50, 0.001)) / scale;
    return number < 0 ? 0 - rounded : rounded;
}
