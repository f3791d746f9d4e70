/* Keeps each object's extent up to date, lazily, and notes the areas that must be painted again. */
#include "object/connector.h"
#include "scene/storage.h"
#include "scene/variables/accent.h"

#include <float.h>

/* Past this many, one rectangle around them all is less work. */
enum { MAX_DAMAGE_RECTS = 8192 };

void scene_damage(Scene *scene, Rect area) {
    GArray *damage = scene->damage;
    if (rect_is_nowhere(area))
        return;
    if (damage->len == MAX_DAMAGE_RECTS) {
        for (guint i = 0; i < damage->len; i++)
            area = rect_union(area, g_array_index(damage, Rect, i));
        g_array_set_size(damage, 0);
    }
    g_array_append_val(damage, area);
}

void scene_note_changed(Scene *scene, IndexRange range) {
    const IndexRange old = scene->changed.end > 0 ? scene->changed : range;
    scene->changed = (IndexRange){MIN(old.first, range.first), MAX(old.end, range.end)};
}

Rect scene_extent(const Scene *scene, size_t index) {
    const Extent e = g_array_index(scene->extents, Extent, index);
    return e.right < e.left ? RECT_NOWHERE
                            : rect_between((Point){e.left, e.top}, (Point){e.right, e.bottom});
}

static void mark_stale(Scene *scene, size_t index) {
    const Id id = scene_node(scene, index)->id;
    Tracking *tracking = scene_tracking(scene, id);
    if (tracking->is_stale)
        return;
    tracking->is_stale = true;
    g_array_append_val(scene->stale, id);
    scene_damage(scene, scene_extent(scene, index));
}

void scene_touch(Scene *scene, size_t index) {
    scene->version++;
    /* Whatever made it stale made its descendants so too. */
    if (scene_tracking(scene, scene_node(scene, index)->id)->is_stale)
        return;
    for (size_t end = scene_subtree_end(scene, index); index < end; index++)
        mark_stale(scene, index);
}

void scene_touch_object(Scene *scene, size_t index) {
    scene_touch(scene, index);
    scene_tracking(scene, scene_node(scene, index)->id)->revision = scene->version;
    if (object_is_connector(scene_object(scene, index)))
        attached_note(scene->attached, scene_node(scene, index)->id);
}

/* Rounds outward. */
static Extent extent_of(Rect r) {
    if (rect_is_nowhere(r))
        return EXTENT_NOWHERE;
    r = rect_grown(r, FLT_EPSILON * (fabs(r.x) + fabs(r.y) + r.w + r.h));
    return (Extent){(float)r.x, (float)r.y, (float)(r.x + r.w), (float)(r.y + r.h)};
}

static void widen_run(Scene *scene, size_t index) {
    const Extent e = g_array_index(scene->extents, Extent, index);
    Extent *run = &g_array_index(scene->runs, Extent, index / RUN_LENGTH);
    *run = (Extent){MIN(run->left, e.left), MIN(run->top, e.top), MAX(run->right, e.right),
                    MAX(run->bottom, e.bottom)};
}

void scene_forget_runs(Scene *scene, size_t index) {
    g_array_set_size(scene->runs, MIN(scene->runs->len, (guint)(index / RUN_LENGTH)));
}

static void complete_runs(Scene *scene) {
    for (size_t i = (size_t)scene->runs->len * RUN_LENGTH; i < scene->extents->len; i++) {
        if (i % RUN_LENGTH == 0)
            g_array_append_vals(scene->runs, &EXTENT_NOWHERE, 1);
        widen_run(scene, i);
    }
}

void scene_settle(Scene *scene) {
    complete_runs(scene);
    if (scene->relations)
        accent_apply(scene);
    for (guint i = 0; i < scene->stale->len; i++) {
        const Id id = g_array_index(scene->stale, Id, i);
        const size_t index = scene_find(scene, id);
        scene_tracking(scene, id)->is_stale = false;
        if (index == SCENE_NONE)
            continue;
        scene_note_changed(scene, (IndexRange){index, index + 1});
        const DrawContext context = scene_context(scene, index);
        const DynDraw object = scene_object(scene, index);
        Rect own = draw_bounds(object, &context);
        /* Picking goes by extents too, and these can be picked where they have no ink. */
        if (!draw_is_picked_by_ink(object) || scene_node(scene, index)->on_click)
            own = rect_union(own, rect_of_size(context.size));
        const Rect damaged = scene_extent(scene, index); /* when it became stale */
        g_array_index(scene->extents, Extent, index) =
            extent_of(scene_shown_part(scene, index, own));
        widen_run(scene, index);
        if (rect_is_nowhere(damaged) || !rect_encloses(damaged, scene_extent(scene, index)))
            scene_damage(scene, scene_extent(scene, index));
    }
    g_array_set_size(scene->stale, 0);
}

GArray *scene_take_damage(Scene *scene, IndexRange *changed) {
    scene_settle(scene);
    *changed = scene->changed;
    scene->changed = (IndexRange){0};
    GArray *damage = scene->damage;
    scene->damage = g_array_new(FALSE, FALSE, sizeof(Rect));
    return damage;
}

uint32_t scene_revision(const Scene *scene, size_t index) {
    return scene_tracking(scene, scene_node(scene, index)->id)->revision;
}

uint32_t scene_version(const Scene *scene) {
    return scene->version;
}
