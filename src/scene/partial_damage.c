#include "scene/partial_damage.h"

#include "scene/storage.h"

PartialDamage partial_damage_begin(Scene *scene, size_t index) {
    scene_settle(scene);
    const PartialDamage partial = {scene_node(scene, index)->id, scene_transform(scene, index),
                                   scene_record(scene, index), scene->damage};
    scene->damage = g_array_new(FALSE, FALSE, sizeof(Rect));
    return partial;
}

GArray *partial_damage_difference(const PartialDamage *partial, const Scene *scene) {
    g_autoptr(Picture) now = scene_record(scene, scene_find(scene, partial->id));
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(Rect));
    picture_difference(partial->picture, now, areas);
    return areas;
}

static bool is_all_that_changed(const PartialDamage *partial, const Scene *scene) {
    const Transform was = partial->place,
                    is = scene_transform(scene, scene_find(scene, partial->id));
    return scene->stale->len == 1 && g_array_index(scene->stale, Id, 0) == partial->id &&
           is.xx == was.xx && is.xy == was.xy && is.dx == was.dx && is.dy == was.dy;
}

void partial_damage_end(PartialDamage *partial, Scene *scene, const GArray *areas) {
    const bool is_narrow = is_all_that_changed(partial, scene);
    scene_settle(scene);
    g_autoptr(GArray) whole = scene->damage;
    scene->damage = g_steal_pointer(&partial->earlier_damage);
    for (guint i = 0; i < (is_narrow ? areas : whole)->len; i++)
        scene_damage(scene, is_narrow
                                ? transform_rect(partial->place, g_array_index(areas, Rect, i))
                                : g_array_index(whole, Rect, i));
    g_clear_pointer(&partial->picture, picture_unref);
}
