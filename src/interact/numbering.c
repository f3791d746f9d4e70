#include "interact/numbering.h"

#include "interact/names.h"
#include "scene/components/instances.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

static bool is_screen(const Scene *scene, size_t index) {
    return scene_has_flag(scene, index, IS_SCREEN);
}

const NameKind widget_names = {scene_has_value, ""}, screen_names = {is_screen, " "};

bool name_is_local(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    return node->origin ? !texts_contain(node->overrides, node_properties[NODE_NAME].name)
                        : master_around(scene, index) != SCENE_NONE;
}

char *numbered_name(GHashTable *taken, const char *stem, unsigned *next) {
    for (;;) {
        g_autofree char *name = g_strdup_printf("%s%u", stem, (*next)++);
        if (!g_hash_table_contains(taken, name))
            return g_steal_pointer(&name);
    }
}

struct Numbering {
    const NameKind *kind;
    GHashTable *taken;
    /* For each stem, so that naming many copies does not try each number over and over. */
    GHashTable *next_numbers;
};

Numbering *numbering_new(const NameKind *kind, GHashTable *taken) {
    Numbering *numbering = g_new(Numbering, 1);
    *numbering =
        (Numbering){kind, taken, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return numbering;
}

void numbering_free(Numbering *numbering) {
    g_hash_table_unref(numbering->next_numbers);
    g_free(numbering);
}

/* The name less any number at its end, ready for another. */
static char *stem_of(const char *name, const char *separator) {
    size_t length = strlen(name);
    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    return name[length] ? g_strndup(name, length) : g_strconcat(name, separator, NULL);
}

void numbering_rename(Numbering *numbering, Scene *scene, size_t index) {
    char *stem = stem_of(scene_node(scene, index)->name, numbering->kind->separator);
    unsigned next = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(numbering->next_numbers, stem)), 2);
    char *name = numbered_name(numbering->taken, stem, &next);
    shared_set_text(&scene_edit_node(scene, index)->name, name);
    g_hash_table_insert(numbering->next_numbers, stem, GUINT_TO_POINTER(next));
    g_hash_table_insert(numbering->taken, name, GSIZE_TO_POINTER(index));
}
