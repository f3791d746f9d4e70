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

void open_diagram(size_t count, const char *keys, const char *more) {
    g_autofree char *diagram = diagram_objects(count, keys);
    g_autofree char *objects = g_strconcat(diagram, *more ? "," : "", more, NULL);
    open_objects(objects);
}
