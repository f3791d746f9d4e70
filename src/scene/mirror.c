#include "scene/mirror.h"

#include "object/flip.h"
#include "scene/connectors/connectors.h"
#include "trait/shared.h"

static void mirror_points(DynDraw object, const Property *property, bool left_to_right) {
    const Points *old = property_get(property, object.data).points;
    Points *points = LIST_NEW(Points, LIST_COUNT(old));
    for (size_t i = 0; i < LIST_COUNT(old); i++)
        points->at[i] = transform_point(
            flip_transform((Flip){left_to_right, !left_to_right}, (Size){1, 1}), old->at[i]);
    property_set(property, object.data, (Value){.points = points});
    shared_unref(points);
}

void scene_mirror(Scene *scene, size_t index, bool left_to_right) {
    if (scene_node(scene, index)->angle != 0)
        scene_edit_node(scene, index)->angle *= -1;
    for (const Property *p = object_type(scene_object(scene, index))->properties; p->name; p++)
        if (p->kind == PROPERTY_POINTS)
            mirror_points(scene_edit_object(scene, index), p, left_to_right);
    if (object_is_connector(scene_object(scene, index)))
        connector_mirror_aims(scene, index, left_to_right);
    const Property *flip =
        property_find_purpose(object_type(scene_object(scene, index))->properties,
                              left_to_right ? PURPOSE_FLIP_X : PURPOSE_FLIP_Y);
    if (flip) {
        void *data = scene_edit_object(scene, index).data;
        property_set(flip, data, (Value){.flag = !property_get(flip, data).flag});
    }
}
