#include "scene/layout/sizing.h"

#include "object/label.h"
#include "scene/connectors/connectors.h"

Flow scene_flow(const Scene *scene, size_t index) {
    const DynContainer container =
        index == SCENE_NONE ? (DynContainer){0} : container_of(scene_object(scene, index));
    return container.vtable ? container_flow(container) : (Flow){0};
}

bool scene_flows(const Scene *scene, size_t index) {
    return scene_flow(scene, index).direction != FLOW_NONE;
}

static bool takes_room(const Scene *scene, size_t index) {
    return !scene_node(scene, index)->floats &&
           !object_type(scene_object(scene, index))->is_variable &&
           !is_attached_connector(scene, index);
}

bool scene_is_stacked(const Scene *scene, size_t index) {
    return scene_flows(scene, scene_parent(scene, index)) && takes_room(scene, index);
}

bool scene_is_stretched(const Scene *scene, size_t index, Axis axis) {
    const size_t parent = scene_parent(scene, index);
    const Flow flow = scene_flow(scene, parent);
    const bool fills = scene_node(scene, index)->size_rules[axis] == SIZE_FILL;
    if (flow.direction == FLOW_NONE || !(fills || flow.align == ACROSS_STRETCH) ||
        !takes_room(scene, index) || scene_has_flag(scene, index, WRAPS_CHILDREN) ||
        (axis == AXIS_Y && object_type(scene_object(scene, index))->is_free_text))
        return false;
    /* A stack that hugs has no room over to share out. */
    return axis != flow_axis(&flow) || (fills && !scene_hugs(scene, parent, axis));
}

bool scene_can_hug(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    if (scene_is_container(scene, index) || !label_of(object).vtable)
        return scene_flows(scene, index);
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label_of(object), &context);
    return !object_points_property(object) && !layout.is_caption && !layout.is_list &&
           !layout.scrolls;
}

bool scene_hugs(const Scene *scene, size_t index, Axis axis) {
    return scene_node(scene, index)->size_rules[axis] == SIZE_HUG &&
           !scene_is_stretched(scene, index, axis) && scene_can_hug(scene, index);
}

bool scene_goes_by_content(const Scene *scene, size_t stack, Axis axis) {
    const Flow flow = scene_flow(scene, stack);
    return flow.direction != FLOW_NONE &&
           (scene_hugs(scene, stack, axis) || (flow.wrap && axis != flow_axis(&flow)));
}

size_t scene_boxed_parent(const Scene *scene, size_t index) {
    do
        index = scene_parent(scene, index);
    while (index != SCENE_NONE && scene_has_flag(scene, index, WRAPS_CHILDREN));
    return index;
}

bool scene_scrolls(const Scene *scene, size_t index) {
    return scene_has_flag(scene, index, CLIPS_CHILDREN) &&
           (scene_flows(scene, index) ||
            object_flag_for(scene_object(scene, index), PURPOSE_SCROLLS));
}
