#include "scene/components/instances.h"
#include "scene/components/parts.h"
#include "scene/layout/sizing.h"
#include "scene/resolve/steps.h"
#include "scene/variables/bindings.h"

#include <string.h>

Sources sources_of(const Scene *scene, size_t index) {
    size_t origin = scene_find(scene, scene_node(scene, index)->origin);
    if (origin != SCENE_NONE && (origin == index || object_type(scene_object(scene, origin)) !=
                                                        object_type(scene_object(scene, index))))
        origin = SCENE_NONE;
    return (Sources){origin,
                     instance_is_root(scene, index) ? instance_master(scene, index) : origin};
}

bool is_geometry(const Property *property) {
    return property >= &node_properties[NODE_X] && property <= &node_properties[NODE_ANGLE];
}

bool property_is_of_placing(const Property *property) {
    static const bool places[NODE_PROPERTIES] = {
        [NODE_NAME] = true,  [NODE_X] = true,      [NODE_Y] = true,
        [NODE_ANGLE] = true, [NODE_LOCKED] = true, [NODE_HIDDEN] = true,
        [NODE_PIN_X] = true, [NODE_PIN_Y] = true,  [NODE_FLOATS] = true};
    return property_is_of_node(property) ? places[property - node_properties]
                                         : property->purpose == PURPOSE_MASTER;
}

static size_t source_among(Sources sources, const Property *property) {
    static const bool is_its_own[NODE_PROPERTIES] = {[NODE_ID] = true,
                                                     [NODE_PARENT] = true,
                                                     [NODE_ORIGIN] = true,
                                                     [NODE_OVERRIDES] = true,
                                                     [NODE_BIND] = true};
    if (property_is_of_node(property) ? is_its_own[property - node_properties]
                                      : purpose_is_derived(property->purpose))
        return SCENE_NONE;
    return property_is_of_placing(property) ? sources.placing : sources.rest;
}

size_t copy_source(const Scene *scene, size_t index, const Property *property) {
    return source_among(sources_of(scene, index), property);
}

typedef struct {
    const Scene *scene;
    size_t root;
} Linking;

/* A link within the master leads to the copy in the same instance. */
static Id linked_copy(Id id, void *context) {
    const Linking *linking = context;
    const Scene *scene = linking->scene;
    for (size_t i = linking->root + 1, end = scene_subtree_end(scene, linking->root); i < end; i++)
        if (scene_node(scene, i)->origin == id && root_around(scene, i) == linking->root)
            return scene_node(scene, i)->id;
    return id;
}

static Id linked_target(Id id, void *context) {
    const Linking *linking = context;
    return id == instance_master_id(linking->scene, linking->root)
               ? scene_node(linking->scene, linking->root)->id
               : linked_copy(id, context);
}

static bool has_links(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    for (const Property *p = object_type(object)->properties; p->name; p++)
        if (p->kind == PROPERTY_ID && p->purpose != PURPOSE_MASTER &&
            property_get(p, object.data).id)
            return true;
    return scene_node(scene, index)->on_click != NULL;
}

Inheritance inheritance_of(const Scene *scene, size_t index) {
    Inheritance from = {.sources = sources_of(scene, index)};
    if (from.sources.rest == SCENE_NONE || !has_links(scene, from.sources.rest))
        return from;
    Linking linking = {scene, instance_is_root(scene, index) ? index : root_around(scene, index)};
    from.mapped = scene_clone_entry(scene, from.sources.rest);
    if (linking.root != SCENE_NONE)
        entry_map_links(&from.mapped.node, from.mapped.object.ref, linked_target, &linking);
    return from;
}

void inheritance_finish(Inheritance *inheritance) {
    if (inheritance->mapped.object.vtable)
        entry_finish(&inheritance->mapped);
}

bool inherited(const Scene *scene, const Inheritance *from, const Property *property, Value *value,
               const char **binding) {
    const size_t source = source_among(from->sources, property);
    if (source == SCENE_NONE)
        return false;
    const Property *own = property;
    if (from->sources.rest != from->sources.placing && !property_is_of_node(property))
        own = object_property(scene_object(scene, source), property->name); /* of another type */
    if (!own || (own != property && !properties_are_alike(own, property)))
        return false;
    *value = from->mapped.object.vtable && source == from->sources.rest
                 ? property_get(own, entry_place((Entry *)&from->mapped, own))
                 : scene_get(scene, source, own);
    *binding = pairs_get(scene_node(scene, source)->bind, property->name);
    return true;
}

/* The usual case, which is far quicker to see at once than row by row. */
static bool has_node_of_source(const Scene *scene, size_t index, const Inheritance *from) {
    const Node *own = scene_node(scene, index);
    if (from->sources.rest == SCENE_NONE || from->sources.rest != from->sources.placing ||
        from->mapped.object.vtable)
        return false;
    Node source = *scene_node(scene, from->sources.rest);
    source.id = own->id;
    source.parent = own->parent;
    source.origin = own->origin;
    source.overrides = own->overrides;
    source.box = own->box;
    return node_equal(&source, own);
}

static void inherit_values(Scene *scene, size_t index) {
    g_auto(Inheritance) from = inheritance_of(scene, index);
    const Node *node = scene_node(scene, index);
    const bool has_node = has_node_of_source(scene, index, &from);
    EACH_PROPERTY(property, scene, index) {
        Value value;
        const char *binding = NULL;
        if ((has_node && property_is_of_node(property)) ||
            (node->overrides && texts_contain(node->overrides, property->name)) ||
            !inherited(scene, &from, property, &value, &binding))
            continue;
        if (binding || node->bind)
            scene_bind(scene, index, property, binding);
        if (binding || is_geometry(property) ||
            property_values_equal(property, value, scene_get(scene, index, property)))
            continue;
        scene_put(scene, index, property, value);
    }
}

void copy_inherit(Scene *scene, size_t index) {
    const Sources sources = sources_of(scene, index);
    if (sources.rest == SCENE_NONE && sources.placing == SCENE_NONE)
        return;
    inherit_values(scene, index);
    inherit_geometry(scene, index, sources);
}

static void place_copies_within(Scene *scene, size_t container) {
    for (size_t i = container + 1, end = scene_subtree_end(scene, container); i < end;) {
        const bool is_group = scene_has_flag(scene, i, WRAPS_CHILDREN);
        if (!is_group && (scene_node(scene, i)->origin || scene_has_flag(scene, i, IS_INSTANCE)))
            inherit_geometry(scene, i, sources_of(scene, i));
        i = is_group ? i + 1 : scene_subtree_end(scene, i);
    }
}

static bool has_only_changed_box(const Scene *scene, size_t index) {
    Node before = *scene_node_before(scene, index);
    before.box = scene_node(scene, index)->box;
    /* A later pass may have brought a value back to what it was, after the copies took another. */
    return scene->passes == 1 && !scene_holds_clone(scene, index) &&
           !is_invalidated(scene, index) && node_equal(&before, scene_node(scene, index));
}

void copies_follow(Scene *scene, const Indexes *changed) {
    g_autoptr(Indexes) copies = indexes_new(), containers = indexes_new();
    for (guint i = 0; i < changed->len; i++) {
        const size_t index = INDEX_AT(changed, i);
        if (scene_is_container(scene, index))
            g_array_append_val(containers, index);
        if (!scene_has_flag(scene, index, IS_MASTER) && master_around(scene, index) == SCENE_NONE)
            continue;
        relations_list_copies(scene, scene_node(scene, index)->id, g_array_set_size(copies, 0));
        const bool is_only_box = has_only_changed_box(scene, index);
        for (guint c = 0; c < copies->len; c++) {
            const size_t copy = INDEX_AT(copies, c), parent = scene_parent(scene, copy);
            if (!is_only_box)
                inherit_values(scene, copy);
            inherit_geometry(scene, copy, sources_of(scene, copy));
            if (scene_is_container(scene, copy))
                g_array_append_val(containers, copy);
            if (parent != SCENE_NONE && scene_has_flag(scene, parent, WRAPS_CHILDREN))
                g_array_append_val(containers, parent);
        }
    }
    indexes_make_set(containers);
    for (guint i = 0; i < containers->len; i++)
        place_copies_within(scene, INDEX_AT(containers, i));
}
