/* Finds the overrides that an edit has made, so that no command needs to know of them. */
#include "scene/components/instances.h"
#include "scene/components/parts.h"
#include "scene/layout/sizing.h"
#include "scene/resolve/steps.h"
#include "trait/shared.h"

#include <string.h>

static bool go_together(const Property *a, const Property *b) {
    const Property *x = &node_properties[NODE_X], *y = &node_properties[NODE_Y];
    return a == b || (a == x && b == y) || (a == y && b == x) ||
           (a->group && b->group && strcmp(a->group, b->group) == 0);
}

static void set_overridden(Scene *scene, size_t index, const Property *property,
                           bool is_overridden) {
    EACH_PROPERTY(other, scene, index) {
        const Texts *old = scene_node(scene, index)->overrides;
        if (!go_together(property, other) || texts_contain(old, other->name) == is_overridden)
            continue;
        const Texts *overrides = texts_with(old, other->name, is_overridden);
        scene_put(scene, index, &node_properties[NODE_OVERRIDES], (Value){.texts = overrides});
        shared_unref(overrides);
    }
}

static bool group_differs(const Scene *scene, size_t index, const Inheritance *from,
                          const Property *property) {
    EACH_PROPERTY(other, scene, index) {
        Value value;
        const char *binding = NULL;
        if (go_together(property, other) && inherited(scene, from, other, &value, &binding) &&
            (g_strcmp0(binding, pairs_get(scene_node(scene, index)->bind, other->name)) != 0 ||
             (!binding && !property_values_equal(other, value, scene_get(scene, index, other)))))
            return true;
    }
    return false;
}

/* An earlier pass of the same edit may have made or dropped an override that no longer fits. */
static bool is_touched(const Scene *scene, size_t index, const Property *property) {
    const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
    const char *name = property->name;
    return scene_has_changed(scene, index, property) ||
           (before->bind != now->bind &&
            g_strcmp0(pairs_get(before->bind, name), pairs_get(now->bind, name)) != 0) ||
           (before->overrides != now->overrides &&
            texts_contain(before->overrides, name) != texts_contain(now->overrides, name));
}

static bool has_moved(const Scene *scene, size_t index) {
    return index != SCENE_NONE &&
           (!rect_equal(scene_node_before(scene, index)->box, scene_node(scene, index)->box) ||
            scene_node_before(scene, index)->angle != scene_node(scene, index)->angle);
}

/* Only the first pass of a transaction can tell the user's moves from its own. What has gone along
 * with its container, or with its origin, is no override either. */
static bool was_reshaped_alone(const Scene *scene, size_t index, Sources sources) {
    return scene->passes == 0 && !has_moved(scene, sources.placing) &&
           (sources.placing == SCENE_NONE || !has_moved(scene, scene_boxed_parent(scene, index)));
}

static void accept_geometry(Scene *scene, size_t index, Sources sources, const Property *property) {
    const size_t source = copy_source(scene, index, property);
    if (source == SCENE_NONE || !scene_has_changed(scene, index, property))
        return;
    if (property > &node_properties[NODE_Y])
        set_overridden(scene, index, property,
                       scene_get(scene, index, property).number !=
                               scene_get(scene, source, property).number ||
                           has_moved(scene, sources.placing));
    else if (anchor_of(scene, index) != SCENE_NONE)
        set_overridden(scene, index, property, true);
}

static void accept_edit(Scene *scene, size_t index) {
    g_auto(Inheritance) from = inheritance_of(scene, index);
    const bool is_reshaped = was_reshaped_alone(scene, index, from.sources);
    EACH_PROPERTY(property, scene, index) {
        const bool is_bound = pairs_get(scene_node(scene, index)->bind, property->name);
        if (is_geometry(property) && !is_bound) {
            if (is_reshaped)
                accept_geometry(scene, index, from.sources, property);
        } else if ((is_reshaped || property->kind != PROPERTY_POINTS) &&
                   is_touched(scene, index, property)) {
            set_overridden(scene, index, property, group_differs(scene, index, &from, property));
            if (property->purpose == PURPOSE_MASTER)
                instances_note_restructured(scene, index);
        }
    }
}

static bool has_source(const Scene *scene, size_t index) {
    return scene_node(scene, index)->origin || scene_has_flag(scene, index, IS_INSTANCE);
}

void copies_accept_edits(Scene *scene, const Indexes *edited) {
    for (guint i = 0; i < edited->len; i++)
        if (has_source(scene, INDEX_AT(edited, i)))
            accept_edit(scene, INDEX_AT(edited, i));
    for (guint i = 0; i < edited->len; i++)
        if (has_source(scene, INDEX_AT(edited, i)))
            copy_inherit(scene, INDEX_AT(edited, i));
}

void copy_reset(Scene *scene, size_t index, const Property *property) {
    const bool was_root = instance_is_root(scene, index);
    if (property)
        set_overridden(scene, index, property, false);
    else if (scene_node(scene, index)->overrides)
        scene_put(scene, index, &node_properties[NODE_OVERRIDES], (Value){.texts = NULL});
    scene->passes++; /* its way back is no move of the user's */
    copy_inherit(scene, index);
    if (was_root != instance_is_root(scene, index))
        instances_note_restructured(scene, index);
}

void instance_keep_stated(Scene *scene, size_t root) {
    g_auto(Inheritance) from = inheritance_of(scene, root);
    EACH_PROPERTY(property, scene, root) {
        const bool is_stated =
            pairs_get(scene_node(scene, root)->bind, property->name) ||
            !property_values_equal(property, scene_get(scene, root, property), property->initial);
        if (is_stated && from.sources.placing == SCENE_NONE &&
            group_differs(scene, root, &from, property))
            set_overridden(scene, root, property, true);
    }
}
