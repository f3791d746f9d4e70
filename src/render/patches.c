#include "render/patches.h"

#include "paint/cairo/painter.h"
#include "paint/effects/dark.h"
#include "paint/image/artwork_tiles.h"
#include "render/occlusion.h"
#include "render/workers.h"
#include "scene/query.h"
#include "trait/trace.h"

static Transform to_surface(const Patch *patch, double scale) {
    return transform_scaling(scale, point_scale(patch->origin, -1));
}

Rect patch_reach(const Patch *patch, double scale) {
    const PixelRect a = patch->area;
    return transform_rect(transform_inverse(to_surface(patch, scale)),
                          rect_grown((Rect){a.x, a.y, a.width, a.height}, INK_SPILL));
}

static void patch_add(Patch *patch, Placed placed, Rect bounds, double scale) {
    if (!patch->placed)
        patch->placed = placed_array_new();
    placed_array_add(patch->placed, placed);
    patch->ink = rect_union(
        patch->ink, rect_grown(transform_rect(to_surface(patch, scale), bounds), INK_SPILL));
}

void patches_collect(Patch *patches, size_t count, Scene *scene, PictureCache *cache,
                     double scale) {
    g_autofree Rect *reaches = g_new(Rect, count);
    Rect all = RECT_NOWHERE;
    for (size_t p = 0; p < count; p++) {
        reaches[p] = patch_reach(&patches[p], scale);
        patches[p].ink = RECT_NOWHERE;
        all = rect_union(all, reaches[p]);
    }
    g_autoptr(Indexes) near = scene_query(scene, all);
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        Rect bounds = scene_extent(scene, index);
        Placed placed = {0};
        for (size_t p = 0; p < count; p++) {
            if (!rect_overlaps(bounds, reaches[p]))
                continue;
            if (!placed.picture) {
                placed = picture_cache_place(cache, scene, index);
                bounds = placed_bounds(&placed);
            }
            if (rect_overlaps(bounds, reaches[p]))
                patch_add(&patches[p], placed, bounds, scale);
        }
        g_clear_pointer(&placed.picture, picture_unref);
    }
}

typedef struct {
    Patch *patches;
    double scale;
    Backdrop backdrop;
} PaintJob;

/* Every fifth line is darker, and only those show once the cells get small. */
static void paint_grid(const Patch *patch, double pitch) {
    static const double SMALLEST_CELL = 12;
    while (pitch < SMALLEST_CELL)
        pitch *= 5;
    const PixelRect a = patch->area;
    const Point first = {floor((patch->origin.x + a.x) / pitch),
                         floor((patch->origin.y + a.y) / pitch)};
    BoxPainter painter = cairo_painter_new(patch->surface, a, TRANSFORM_IDENTITY);
    for (int upright = 0; upright < 2; upright++)
        for (int i = 0; (i - 1) * pitch <= (upright ? a.width : a.height); i++) {
            const double cell = (upright ? first.x : first.y) + i;
            const double at = floor(cell * pitch) - (upright ? patch->origin.x : patch->origin.y);
            paint_fill(
                painter.ref,
                path_box(upright ? (Rect){at, a.y, 1, a.height} : (Rect){a.x, at, a.width, 1}, 0),
                fmod(cell, 5) == 0 ? 0x6b728038 : 0x6b728018);
        }
    box_drop(&painter.any);
}

bool patch_has_image(const Patch *patch) {
    for (guint i = 0; patch->placed && i < patch->placed->len; i++)
        if (g_array_index(patch->placed, Placed, i).has_image)
            return true;
    return false;
}

void patch_replay(Patch *patch, double scale) {
    /* In the dark, even a covered part of an image decides the colours over it. */
    if (!patch->is_dark || !patch_has_image(patch))
        patch_drop_occluded(patch, to_surface(patch, scale));
    BoxPainter painter = cairo_painter_new(patch->surface, patch->area, to_surface(patch, scale));
    const unsigned missed = artwork_tiles_missed();
    if (patch->is_hurried)
        cairo_painter_hurry(painter.ref);
    g_auto(ThemedPainter) themed = themed_painter(painter.ref, patch->is_dark);
    for (guint i = 0; patch->placed && i < patch->placed->len; i++) {
        const Placed *placed = &g_array_index(patch->placed, Placed, i);
        const DynPainter target = placed->is_still ? painter.ref : themed.ref;
        paint_push_transform(target, placed->to_document);
        picture_replay(placed->picture, target);
        paint_pop(target);
    }
    patch->is_draft = artwork_tiles_missed() != missed;
    box_drop(&painter.any);
}

static void paint_patch(const void *self, size_t part) {
    const PaintJob *job = self;
    Patch *patch = &job->patches[part];
    if (!patch->surface)
        return;
    patch->is_late = patch->deadline > 0 && g_get_monotonic_time() > patch->deadline;
    if (patch->is_late)
        return;
    fill_pixels(patch->surface, patch->is_uncleared ? surface_area(patch->surface) : patch->area,
                job->backdrop.color);
    if (job->backdrop.grid > 0)
        paint_grid(patch, job->backdrop.grid * job->scale);
    patch->is_dark = job->backdrop.is_dark;
    patch_replay(patch, job->scale);
}

static const JobVTable paint_job_vtable = {.any = VTABLE_HEAD_OF(PaintJob, NULL),
                                           .run = paint_patch};

void patches_paint(Patch *patches, size_t count, double scale, Backdrop backdrop) {
    TRACE_TO(NULL); /* this thread is now one of the workers */
    PaintJob job = {patches, scale, backdrop};
    workers_run((DynJob){.data = &job, .vtable = &paint_job_vtable}, count);
    for (size_t p = 0; p < count; p++)
        g_clear_pointer(&patches[p].placed, g_array_unref);
}
