#include "conform/mismatch.h"

#include "inspect/report.h"

const char *mismatch(const char *fault, const char *expected, const char *got) {
    g_autofree char *all = g_strdup_printf("%s: expected %s, got %s", fault, expected, got);
    g_autofree char *line = terminal_safe(all);
    return g_intern_string(line);
}

static char *described(Scalar value) {
    switch (value.kind) {
    case SCALAR_FLAG:
        return g_strdup(value.flag ? "true" : "false");
    case SCALAR_NUMBER:
        return g_strdup_printf("%.15g", value.number);
    case SCALAR_TEXT:
        return value.text ? g_strdup_printf("\"%s\"", value.text) : g_strdup("NULL");
    default:
        return g_strdup("no value");
    }
}

const char *scalar_mismatch(const char *fault, Scalar expected, Scalar got) {
    g_autofree char *one = described(expected), *other = described(got);
    return mismatch(fault, one, other);
}
