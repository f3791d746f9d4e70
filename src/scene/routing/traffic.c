#include "scene/routing/traffic.h"

#include "object/connector.h"
#include "scene/storage.h"

Traffic traffic_new(void) {
    return (Traffic){g_array_new(FALSE, FALSE, sizeof(Id)), g_array_new(FALSE, FALSE, sizeof(Id)),
                     RECT_NOWHERE};
}

void traffic_finish(Traffic *traffic) {
    g_array_unref(traffic->arrived);
    g_array_unref(traffic->bereft);
}

void traffic_forget(Scene *scene) {
    Traffic *traffic = &scene->traffic;
    for (guint i = 0; i < traffic->arrived->len; i++)
        scene_tracking(scene, g_array_index(traffic->arrived, Id, i))->has_arrived = false;
    g_array_set_size(traffic->arrived, 0);
    g_array_set_size(traffic->bereft, 0);
    traffic->vacated = RECT_NOWHERE;
}

bool traffic_is_quiet(const Traffic *traffic) {
    return traffic->arrived->len == 0 && rect_is_nowhere(traffic->vacated);
}

void traffic_note_inserted(Scene *scene, const Indexes *objects) {
    for (guint i = 0; i < objects->len; i++) {
        const Id id = scene_node(scene, INDEX_AT(objects, i))->id;
        scene_tracking(scene, id)->has_arrived = true;
        g_array_append_val(scene->traffic.arrived, id);
    }
}

void traffic_note_removed(Scene *scene, const Indexes *objects) {
    Traffic *traffic = &scene->traffic;
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (!object_is_connector(scene_object(scene, index)))
            continue;
        traffic->vacated =
            rect_union(traffic->vacated, rect_union(scene_footprint(scene, index),
                                                    scene_node_before(scene, index)->box));
        for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
            const Id target = object_end_target(scene_object_before(scene, index), end);
            if (target)
                g_array_append_val(traffic->bereft, target);
        }
    }
}

bool has_arrived(const Scene *scene, size_t index) {
    return scene_tracking(scene, scene_node(scene, index)->id)->has_arrived;
}

void indexes_add_ids(Indexes *indexes, const Scene *scene, const GArray *ids) {
    for (guint i = 0; i < ids->len; i++) {
        const size_t index = scene_find(scene, g_array_index(ids, Id, i));
        if (index != SCENE_NONE)
            g_array_append_val(indexes, index);
    }
}
