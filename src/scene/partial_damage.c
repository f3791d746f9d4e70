#include "scene/partial_damage.h"

#include "scene/storage.h"

Retouch retouch_begin(Scene *scene, size_t index) {
    scene_settle(scene);
    const Retouch retouch = {scene_node(scene, index)->id, scene_transform(scene, index),
                             scene_record(scene, index), scene->damage};
    scene->damage = g_array_new(FALSE, FALSE, sizeof(Rect));
    return retouch;
}

GArray *retouch_difference(const Retouch *retouch, const Scene *scene) {
    g_autoptr(Picture) now = scene_record(scene, scene_find(scene, retouch->id));
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(Rect));
    picture_difference(retouch->picture, now, areas);
    return areas;
}

static bool is_all_that_changed(const Retouch *retouch, const Scene *scene) {
    const Transform was = retouch->place,
                    is = scene_transform(scene, scene_find(scene, retouch->id));
    return scene->stale->len == 1 && g_array_index(scene->stale, Id, 0) == retouch->id &&
           is.xx == was.xx && is.xy == was.xy && is.dx == was.dx && is.dy == was.dy;
}

void retouch_end(Retouch *retouch, Scene *scene, const GArray *areas) {
    const bool is_narrow = is_all_that_changed(retouch, scene);
    scene_settle(scene);
    g_autoptr(GArray) whole = scene->damage;
    scene->damage = g_steal_pointer(&retouch->earlier_damage);
    for (guint i = 0; i < (is_narrow ? areas : whole)->len; i++)
        scene_damage(scene, is_narrow
                                ? transform_rect(retouch->place, g_array_index(areas, Rect, i))
                                : g_array_index(whole, Rect, i));
    g_clear_pointer(&retouch->picture, picture_unref);
}
