#include "scene/derived.h"

#include "scene/components/inherit.h"
#include "scene/layout/sizing.h"

bool scene_derives(const Scene *scene, size_t index, const Property *property) {
    const Node *node = scene_node(scene, index);
    if (property == &node_properties[NODE_BIND] && scene_is_plain_copy(scene, index))
        return true;
    if (pairs_get(node->bind, property->name) ||
        (!texts_contain(node->overrides, property->name) &&
         copy_source(scene, index, property) != SCENE_NONE))
        return true;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (property == &node_properties[NODE_X + axis])
            return scene_is_stacked(scene, index);
        if (property == &node_properties[NODE_W + axis])
            return scene_hugs(scene, index, axis) || scene_is_stretched(scene, index, axis);
    }
    return false;
}

bool scene_is_plain_copy(const Scene *scene, size_t index) {
    return scene_node(scene, index)->origin && !scene_node(scene, index)->overrides;
}
