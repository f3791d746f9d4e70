/* The drawings that jobs are timed in. */
#include "bench.h"

enum { CELL_WIDTH = 160, CELL_HEIGHT = 100, MIN_COLUMNS = 10 };

char *diagram_objects(size_t count, const char *keys) {
    static const char *const fills[] = {"#a5d8ff", "#b2f2bb", "#ffec99", "#ffc9c9"};
    static const char *const words[] = {"Order", "Ledger", "Mail", "Search", "Report"};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)count);
    const int cells = (int)count / 3, columns = MAX((int)ceil(sqrt(cells)), MIN_COLUMNS);
    GString *out = g_string_new("");
    for (int i = 0; i < cells; i++) {
        const int x = i % columns * CELL_WIDTH + g_rand_int_range(random, 4, 10);
        const int y = i / columns * CELL_HEIGHT + g_rand_int_range(random, 4, 28);
        g_string_append_printf(
            out,
            "%s{'id':'s%d','type':'%s','x':%d,'y':%d,'w':104,'h':56,'fill':'%s'%s},"
            "{'type':'text','x':%d,'y':%d,'text':'%s %d'},"
            "{'type':'arrow','points':[[%d,%d],[%d,%d]]}",
            i ? "," : "", i, i % 3 ? "rect" : "ellipse", x, y, fills[i % G_N_ELEMENTS(fills)], keys,
            x + 14, y + 18, words[i % G_N_ELEMENTS(words)], g_rand_int_range(random, 0, 1000),
            x + 106, y + 28, x + 140, y + g_rand_int_range(random, 12, 44));
    }
    return g_string_free(out, FALSE);
}

static void add_overlapping(GString *out, const char *kind, int i, int columns, GRand *random) {
    int at[6];
    for (size_t n = 0; n < G_N_ELEMENTS(at); n++)
        at[n] = g_rand_int_range(random, 0, 600);
    if (g_str_equal(kind, "star") && i % 2 == 0)
        g_string_append_printf(out, "{'id':'s%d','type':'rect','x':%d,'y':%d,'label':'n%d'}", i / 2,
                               i / 2 % columns * 220, i / 2 / columns * 150, i / 2);
    else if (g_str_equal(kind, "star"))
        g_string_append_printf(out, "{'id':'a%d','type':'arrow','from':'s%d','to':'hub'}", i / 2,
                               i / 2);
    else if (g_str_equal(kind, "boxes"))
        g_string_append_printf(out, "{'type':'rect','x':%d,'y':%d,'fill':'#a5d8ff','label':'n%d'}",
                               at[0], at[1], i);
    else if (g_str_equal(kind, "ink"))
        g_string_append_printf(out, "{'type':'ink','points':[[%d,%d],[%d,%d],[%d,%d]]}", at[0],
                               at[1], at[2], at[3], at[4], at[5]);
    else
        g_string_append_printf(out, "{'type':'arrow','points':[[%d,%d],[%d,%d]],'label':'n%d'}",
                               at[0], at[1], at[2], at[3], i);
}

char *overlapping_objects(const char *kind, size_t count) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)count);
    GString *out = g_string_new("{'id':'hub','type':'rect','x':-400,'y':-400}");
    for (int i = 0; i < (int)count; i++)
        add_overlapping(g_string_append_c(out, ','), kind, i, (int)ceil(sqrt((double)count / 2)),
                        random);
    return g_string_free(out, FALSE);
}

void open_diagram(size_t count, const char *keys, const char *more) {
    g_autofree char *diagram = diagram_objects(count, keys);
    g_autofree char *objects = g_strconcat(diagram, *more ? "," : "", more, NULL);
    open_objects(objects);
}
