#include "scene/variables/variables.h"

#include "object/widget.h"
#include "scene/components/instances.h"
#include "scene/storage.h"
#include "trait/shared.h"

#include <string.h>

bool scene_is_variable(const Scene *scene, size_t index) {
    return object_type(scene_object(scene, index))->is_variable;
}

bool scene_has_value(const Scene *scene, size_t index) {
    return scene_is_variable(scene, index) || widget_of(scene_object(scene, index)).vtable;
}

Scalar scene_value(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    if (scene_is_variable(scene, index))
        return literal_scalar(property_get(object_type(object)->properties, object.data).literal);
    return widget_of(object).vtable ? widget_value(widget_of(object)) : (Scalar){0};
}

void scene_set_value(Scene *scene, size_t index, Scalar value) {
    if (!scene_is_variable(scene, index)) {
        widget_set_value(widget_of(scene_edit_object(scene, index)), value);
        return;
    }
    const Literal *literal = literal_new(value);
    scene_put(scene, index, object_type(scene_object(scene, index))->properties,
              (Value){.literal = literal});
    shared_unref(literal);
}

Indexes *scene_variables(const Scene *scene) {
    Indexes *variables = indexes_new();
    relations_list_variables(scene, variables);
    indexes_sort(variables);
    return variables;
}

size_t variable_named(const Scene *scene, const char *name) {
    g_autoptr(Indexes) named = indexes_new();
    relations_list_named(scene, name, named);
    size_t first = SCENE_NONE;
    for (guint i = 0; i < named->len; i++)
        if (scene_is_variable(scene, INDEX_AT(named, i)))
            first = MIN(first, INDEX_AT(named, i));
    return first;
}

static size_t first_named(const Scene *scene, size_t first, size_t end, const char *name) {
    for (size_t i = first; i < end; i++)
        if (strcmp(scene_node(scene, i)->name, name) == 0 && scene_has_value(scene, i))
            return i;
    return SCENE_NONE;
}

size_t scene_look_up(Scene *scene, size_t user, const char *name) {
    for (size_t scope = user; scope != SCENE_NONE && *name; scope = scene_parent(scene, scope)) {
        const size_t found = scene_has_flag(scene, scope, IS_INSTANCE | IS_MASTER)
                                 ? first_named(scene, scope, scene_subtree_end(scene, scope), name)
                                 : SCENE_NONE;
        if (found != SCENE_NONE)
            return found;
    }
    if (!scene->relations)
        scene->relations = relations_new();
    g_autoptr(Indexes) named = indexes_new();
    relations_list_named(scene, name, named);
    indexes_sort(named);
    for (guint i = 0; named->len > 1 && i < named->len; i++)
        if (master_around(scene, INDEX_AT(named, i)) == SCENE_NONE)
            return INDEX_AT(named, i);
    return named->len > 0 ? INDEX_AT(named, 0) : SCENE_NONE;
}

bool scene_holds_secret(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const DrawContext context = scene_context(scene, index);
    return widget_of(object).vtable && label_of(object).vtable &&
           label_layout(label_of(object), &context).secret &&
           scene_value(scene, index).kind == SCALAR_TEXT;
}
