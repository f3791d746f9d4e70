#include "scene/paint.h"

#include "scene/query.h"

double scene_opacity(const Scene *scene, size_t index) {
    double opacity = 1;
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        opacity *= scene_node(scene, index)->opacity;
    return opacity;
}

/* The nearest ancestor above `index` whose clip cuts into `bounds`, or SCENE_NONE. */
static size_t next_clip(const Scene *scene, size_t index, Rect bounds) {
    while ((index = scene_parent(scene, index)) != SCENE_NONE) {
        if (!scene_has_flag(scene, index, CLIPS_CHILDREN))
            continue;
        g_auto(Path) edge = scene_outline(scene, index);
        if (!path_surely_encloses(&edge, bounds))
            break;
    }
    return index;
}

static Rect placed_bounds(const Scene *scene, size_t index, const Picture *own) {
    return transform_rect(scene_transform(scene, index), picture_bounds(own));
}

bool scene_paints_plainly(const Scene *scene, size_t index, const Picture *own) {
    return scene_opacity(scene, index) == 1 &&
           next_clip(scene, index, placed_bounds(scene, index, own)) == SCENE_NONE;
}

void scene_paint_object(const Scene *scene, size_t index, const Picture *own, DynPainter painter) {
    const Rect bounds = placed_bounds(scene, index, own);
    const double opacity = scene_opacity(scene, index);
    int pushes = 1;
    for (size_t clip = index; (clip = next_clip(scene, clip, bounds)) != SCENE_NONE; pushes++) {
        g_auto(Path) edge = scene_outline(scene, clip);
        paint_push_clip(painter, edge);
    }
    if (opacity < 1) {
        paint_push_opacity(painter, opacity, bounds);
        pushes++;
    }
    paint_push_transform(painter, scene_transform(scene, index));
    picture_replay(own, painter);
    while (pushes-- > 0)
        paint_pop(painter);
}

void scene_paint(Scene *scene, Rect area, DynPainter painter) {
    g_autoptr(Indexes) shown = scene_query(scene, area);
    for (guint i = 0; i < shown->len; i++) {
        const size_t index = INDEX_AT(shown, i);
        g_autoptr(Picture) own = scene_record(scene, index);
        scene_paint_object(scene, index, own, painter);
    }
}
