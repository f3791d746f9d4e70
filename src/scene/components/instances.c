#include "scene/components/instances.h"

#include "scene/storage.h"

static const Property *master_property(const Scene *scene, size_t index) {
    const ObjectType *type = object_type(scene_object(scene, index));
    return type_has_flag(type, IS_INSTANCE)
               ? property_find_purpose(type->properties, PURPOSE_MASTER)
               : NULL;
}

Id instance_master_id(const Scene *scene, size_t index) {
    const Property *master = master_property(scene, index);
    return master ? scene_get(scene, index, master).id : 0;
}

size_t instance_master(const Scene *scene, size_t index) {
    const size_t master = scene_find(scene, instance_master_id(scene, index));
    return master != SCENE_NONE && scene_has_flag(scene, master, IS_MASTER) ? master : SCENE_NONE;
}

bool instance_is_root(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const Property *master =
        node->origin && !node->overrides ? NULL : master_property(scene, index);
    return master && (!node->origin || texts_contain(node->overrides, master->name));
}

size_t root_around(const Scene *scene, size_t index) {
    do
        index = scene_parent(scene, index);
    while (index != SCENE_NONE && !instance_is_root(scene, index));
    return index;
}

size_t master_around(const Scene *scene, size_t index) {
    do
        index = scene_parent(scene, index);
    while (index != SCENE_NONE && !scene_has_flag(scene, index, IS_MASTER));
    return index;
}

Indexes *scene_masters(const Scene *scene) {
    Indexes *masters = indexes_new();
    relations_list_masters(scene, masters);
    indexes_sort(masters);
    return masters;
}

Indexes *master_instances(const Scene *scene, size_t master) {
    g_autoptr(Indexes) naming = indexes_new();
    relations_list_copies(scene, scene_node(scene, master)->id, naming);
    Indexes *roots = indexes_new();
    for (guint i = 0; i < naming->len; i++)
        if (instance_is_root(scene, INDEX_AT(naming, i)))
            g_array_append_val(roots, INDEX_AT(naming, i));
    indexes_sort(roots);
    return roots;
}

void instances_note_restructured(Scene *scene, size_t index) {
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        if (scene_has_flag(scene, index, IS_MASTER) || instance_is_root(scene, index))
            g_hash_table_add(relations_unsettled(scene),
                             GUINT_TO_POINTER(scene_node(scene, index)->id));
}
