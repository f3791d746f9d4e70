#include "inspect/amounts.h"

#include <glib.h>

/* Each of the four units is a thousand of the one before. Below `exact`, the first is used. */
static Amount scaled(double value, double exact, const char *const units[4]) {
    int unit = 0;
    for (; unit < 3 && value >= (unit == 0 ? exact : 999.5); unit++)
        value /= 1000;
    Amount amount;
    g_snprintf(amount.text, sizeof amount.text, "%.*f%s", unit > 0 && value < 9.95, value,
               units[unit]);
    return amount;
}

Amount amount_of_time(int64_t nanoseconds) {
    return scaled((double)nanoseconds, 1000, (const char *const[]){" ns", " µs", " ms", " s"});
}

Amount amount_of_things(size_t count) {
    return scaled((double)count, 1000000, (const char *const[]){"", " k", " M", " G"});
}

Amount amount_of_bytes(size_t count) {
    return scaled((double)count, 10000, (const char *const[]){" B", " kB", " MB", " GB"});
}
