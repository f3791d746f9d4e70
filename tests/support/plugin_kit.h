/* Builds plug-ins for tests. */
#pragma once

/* Builds `source`, which may use PROBE_TYPE, into a file in the folder. A file that is there is
 * overwritten in place. Gives its path, for the caller to free. */
char *build_plugin(const char *folder, const char *name, const char *source);

/* The same, with more flags for the compiler. */
char *build_plugin_with(const char *flags, const char *folder, const char *name,
                        const char *source);

/* The source of a plug-in with one plain type, `probe`: a struct P of those members, with those
 * property entries, that paints its box in a colour, which may be an expression in `p`. */
#define PROBE_TYPE(members, entries, color)                                                        \
    "typedef struct {" members "} P;"                                                              \
    "static const Property table[] = {" entries "{0}};"                                            \
    "static void probe_drop(void *self) { properties_release(table, self); }"                      \
    "static void probe_draw(const void *self, const DrawContext *c, DynPainter painter) {"         \
    "    const P *p = self; paint_fill(painter, path_box(rect_of_size(c->size), 0), " color ");}"  \
    "static const ObjectType probe;"                                                               \
    "static const DrawVTable vtable = {VTABLE_HEAD(P, probe_drop, &probe.type), probe_draw};"      \
    "static const ObjectType probe = {TYPE(\"probe\", P, {&draw_trait, &vtable.any}),"             \
    "    \"Probe\", \"O10 10 5\", table, {80, 40}};"

#define PROBE(members, entries, color) PROBE_TYPE(members, entries, color) "DYNDRAW_PLUGIN(&probe);"
