#include "shapes/stencils/definition.h"

#include "paint/path_data.h"
#include "trait/shared.h"

#include <string.h>

enum { LONGEST_TEXT = 32768, LONGEST_NAME = 100, MOST_EVEN_ODD_CONTOURS = 128 };

static const char *const role_names[] = {"shape", "line", "solid", "evenodd", "outline", NULL};

static GHashTable *by_text, *by_address;

static void definition_free(Definition *definition) {
    for (size_t i = 0; i < definition->part_count; i++)
        path_finish(&definition->parts[i].path);
    for (size_t i = 0; i < definition->port_count; i++)
        g_free((char *)definition->ports[i].name);
    g_free(definition->parts);
    g_free(definition->ports);
    g_free(definition->name);
    g_free(definition);
}

/* Exactly `count` of them. */
static bool read_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = g_ascii_strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= 1e6))
            return false;
        text = end;
    }
    return !*text;
}

/* Ends the first word, and returns what follows it. */
static char *split_word(char *line) {
    char *rest = line + strcspn(line, " ");
    if (*rest)
        *rest++ = '\0';
    return rest;
}

static size_t count_contours(const Path *path) {
    size_t count = 0;
    for (unsigned i = 0; i < path->count; i++)
        count += path->nodes[i].verb == PATH_MOVE;
    return count;
}

static const char *read_part(Definition *definition, PartRole role, const char *data) {
    g_auto(Path) path = {0};
    if (definition->part_count == PART_LIMIT)
        return "there are too many paths";
    if (!path_read(&path, data) || path.count == 0)
        return "this is not SVG path data";
    if (role == PART_EVENODD && count_contours(&path) > MOST_EVEN_ODD_CONTOURS)
        return "an even-odd path has too many contours";
    definition->parts = g_renew(Part, definition->parts, definition->part_count + 1);
    definition->parts[definition->part_count++] =
        role == PART_EVENODD ? (Part){PART_SOLID, path_from_even_odd(&path)}
                             : (Part){role, path_copy(&path)};
    return NULL;
}

static const char *read_port(Definition *definition, char *name) {
    double n[4] = {0};
    if (!read_numbers(split_word(name), n, 4) || !*name || hypot(n[2], n[3]) < 1e-3)
        return "a port needs a name, a place and a direction";
    if (definition->port_count == PORT_LIMIT)
        return "there are too many ports";
    definition->ports = g_renew(Port, definition->ports, definition->port_count + 1);
    definition->ports[definition->port_count++] =
        (Port){.name = g_strdup(name),
               .at = {n[0], n[1]},
               .heading = point_direction((Point){0}, (Point){n[2], n[3]})};
    return NULL;
}

/* Lines of any other kind are skipped, as a later version may add some. */
static const char *read_line(Definition *definition, char *word) {
    char *rest = split_word(word);
    double n[4] = {0};
    for (PartRole role = 0; role_names[role]; role++)
        if (strcmp(word, role_names[role]) == 0)
            return read_part(definition, role, rest);
    if (strcmp(word, "port") == 0)
        return read_port(definition, rest);
    if (strcmp(word, "name") == 0) {
        if (definition->name || !*rest || strlen(rest) > LONGEST_NAME)
            return "there must be one short name";
        definition->name = g_strdup(rest);
    } else if (strcmp(word, "size") == 0) {
        if (!read_numbers(rest, n, 2) || MIN(n[0], n[1]) < 1)
            return "the size needs a width and a height of at least 1";
        definition->size = (Size){n[0], n[1]};
    } else if (strcmp(word, "label") == 0) {
        if (!read_numbers(rest, n, 4) || MIN(n[2], n[3]) < 0)
            return "the label needs x, y, a width and a height";
        definition->label = (Rect){n[0], n[1], n[2], n[3]};
    } else if (strcmp(word, "fixed") == 0) {
        if (!read_numbers(rest, n, 4) || MIN(MIN(n[0], n[1]), MIN(n[2], n[3])) < 0)
            return "there must be four fixed margins, none negative";
        definition->fixed = (Margins){n[0], n[1], n[2], n[3]};
    } else if (strcmp(word, "caption") == 0) {
        definition->has_caption = true;
    }
    return NULL;
}

static char *read_lines(Definition *definition, const char *text) {
    if (strlen(text) > LONGEST_TEXT)
        return g_strdup_printf("a definition is longer than %d bytes", LONGEST_TEXT);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const char *fault = read_line(definition, g_strstrip(lines[i]));
        if (fault)
            return g_strdup_printf("line %d of the definition: %s", i + 1, fault);
    }
    const Size size = definition->size;
    const Margins fixed = definition->fixed;
    if (!definition->name || size.w == 0 || definition->part_count == 0)
        return g_strdup("a definition needs a name, a size and a path");
    if (fixed.left + fixed.right > size.w - 0.5 || fixed.top + fixed.bottom > size.h - 0.5)
        return g_strdup("a definition's fixed margins leave nothing to stretch");
    if (rect_is_nowhere(definition->label))
        definition->label = rect_of_size(size);
    return NULL;
}

const Definition *definition_read(const char *text, char **fault) {
    if (!by_text) {
        by_text = g_hash_table_new(g_str_hash, g_str_equal);
        by_address = g_hash_table_new(NULL, NULL);
    }
    Definition *definition = g_hash_table_lookup(by_text, text);
    if (definition)
        return definition;
    definition = g_new0(Definition, 1);
    definition->label = RECT_NOWHERE;
    g_autofree char *found = read_lines(definition, text);
    if (found) {
        if (fault)
            *fault = g_steal_pointer(&found);
        definition_free(definition);
        return NULL;
    }
    definition->text = shared_text(text);
    g_hash_table_insert(by_text, (void *)definition->text, definition);
    g_hash_table_insert(by_address, (void *)definition->text, definition);
    return definition;
}

char *definition_find_fault(const char *text) {
    char *fault = NULL;
    definition_read(text, &fault);
    return fault;
}

static void hold(Reference *reference, const char *name, const Definition *definition) {
    const char *old = reference->definition;
    shared_set_text(&reference->name, name);
    reference->definition = definition ? shared_ref(definition->text) : shared_text("");
    shared_unref(old);
}

void reference_set_definition(Reference *reference, const char *text) {
    const Definition *definition = text ? definition_read(text, NULL) : NULL;
    if (definition || !text || !*text)
        hold(reference, definition ? definition->name : reference->name, definition);
}

void reference_set_name(Reference *reference, const char *name,
                        const Definition *(*fetch)(const char *name)) {
    const Definition *held = reference_get(reference);
    name = name ? name : "";
    if (!held || strcmp(held->name, name) != 0)
        hold(reference, name, fetch(name));
}

const Definition *reference_get(const Reference *reference) {
    return by_address ? g_hash_table_lookup(by_address, reference->definition) : NULL;
}
