#include "editor/layout/variables.h"

#include "catalog/builtins.h"
#include "editor/layout/colors.h"
#include "interact/names.h"
#include "interact/numbering.h"
#include "scene/variables/accent.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

char *variable_free_name(Scene *scene, const char *stem) {
    g_autoptr(GHashTable) taken = objects_by_name(scene, scene_has_value);
    unsigned next = 2;
    return g_hash_table_contains(taken, stem) ? numbered_name(taken, stem, &next) : g_strdup(stem);
}

size_t variable_add(Scene *scene, const char *name, Scalar value) {
    /* Two branches that each set the accent must be seen to have changed one object. */
    const Id usual = symbol_intern(ACCENT_NAME);
    const bool is_accent = symbol_intern(name) == usual && scene_find(scene, usual) == SCENE_NONE;
    Entry entry = {node_new(is_accent ? usual : id_new(), (Rect){0}), object_new(&variable_type)};
    shared_set_text(&entry.node.name, name);
    const size_t index = scene_count(scene);
    scene_insert_one(scene, index, entry);
    scene_set_value(scene, index, value);
    return index;
}

void variable_remove(Scene *scene, size_t index) {
    const Symbol name = symbol_intern(scene_node(scene, index)->name);
    for (size_t i = 0; name && i < scene_count(scene); i++)
        if (scene_node(scene, i)->bind)
            EACH_PROPERTY(property, scene, i)
    if (bound_color_name(scene, i, property) == name)
        scene_bind(scene, i, property, NULL);
    g_autoptr(Indexes) doomed = g_array_append_val(indexes_new(), index);
    scene_remove(scene, doomed);
}
