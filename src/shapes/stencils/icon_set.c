/* Makes the set's SVG files into definitions. They hold only paths, circles and rectangles. */
#include "shapes/stencils/icon_set.h"

#include <string.h>

/* The licence asks that each copy carries its notice, so a drawing does. */
#define CREDIT "credit Bootstrap Icons, (c) 2019-2021 The Bootstrap Authors, MIT licence\n"

char *icon_set_folder(void) {
    for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
        g_autofree char *folder = g_build_filename(*data, "bootstrap-icons", "svg", NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

const char *icon_set_problem(void) {
    g_autofree char *folder = icon_set_folder();
    return folder ? NULL : "Icons need the package bootstrap-icons";
}

typedef struct {
    const char **names, **values;
} Attributes;

static const char *attribute(Attributes attributes, const char *name) {
    for (size_t i = 0; attributes.names[i]; i++)
        if (strcmp(attributes.names[i], name) == 0)
            return attributes.values[i];
    return "0";
}

static double number(Attributes attributes, const char *name) {
    return g_ascii_strtod(attribute(attributes, name), NULL);
}

static Transform matrix_of(Attributes attributes) {
    const char *text = attribute(attributes, "transform");
    if (!g_str_has_prefix(text, "matrix("))
        return TRANSFORM_IDENTITY;
    char *next = strchr(text, '(') + 1;
    double n[6];
    for (size_t i = 0; i < G_N_ELEMENTS(n); i++)
        n[i] = g_ascii_strtod(next, &next);
    return (Transform){n[0], n[1], n[2], n[3], n[4], n[5]};
}

static void put_element(GMarkupParseContext *context, const char *element, const char **names,
                        const char **values, void *out, GError **error) {
    const Attributes a = {names, values};
    (void)context;
    (void)error;
    if (strcmp(element, "path") == 0) {
        const bool is_even_odd = strcmp(attribute(a, "fill-rule"), "evenodd") == 0;
        g_string_append_printf(out, "%s %s\n", is_even_odd ? "evenodd" : "solid",
                               attribute(a, "d"));
    } else if (strcmp(element, "circle") == 0) {
        g_string_append_printf(out, "solid O%s %s %s\n", attribute(a, "cx"), attribute(a, "cy"),
                               attribute(a, "r"));
    } else if (strcmp(element, "rect") == 0) {
        const Rect box =
            transform_rect(matrix_of(a), (Rect){number(a, "x"), number(a, "y"), number(a, "width"),
                                                number(a, "height")});
        g_string_append_printf(out, "solid B%s %s %s %s %s\n", number_text(box.x).text,
                               number_text(box.y).text, number_text(box.w).text,
                               number_text(box.h).text, attribute(a, "rx"));
    }
}

static const Definition *read_icon(const char *name) {
    static const GMarkupParser parser = {.start_element = put_element};
    g_autofree char *folder = icon_set_folder(), *svg = NULL;
    g_autofree char *path = folder ? g_strdup_printf("%s/%s.svg", folder, name) : NULL;
    if (!path || !g_file_get_contents(path, &svg, NULL, NULL))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "name %s\n" CREDIT "size 16 16\n", name);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, text, NULL);
    return g_markup_parse_context_parse(context, svg, -1, NULL) ? definition_read(text->str, NULL)
                                                                : NULL;
}

/* The name may come from a drawing, so it must not be able to lead out of the folder. */
const Definition *icon_set_definition(const char *name) {
    static GHashTable *known;
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        return NULL;
    known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
    const Definition *icon = g_hash_table_lookup(known, name);
    if (!icon && (icon = read_icon(name)))
        g_hash_table_insert(known, icon->name, (void *)icon);
    return icon;
}
