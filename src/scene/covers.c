#include "scene/covers.h"

#include "paint/cairo_painter.h"
#include "paint/rect_tree.h"
#include "scene/paint.h"
#include "scene/query.h"

static const double POINTS_PER_UNIT = 2, FEWEST_PER_SIDE = 8, MOST_PER_SIDE = 1024;

static Mask mask_over(Rect area) {
    const Size size = {clamp(ceil(area.w * POINTS_PER_UNIT), FEWEST_PER_SIDE, MOST_PER_SIDE),
                       clamp(ceil(area.h * POINTS_PER_UNIT), FEWEST_PER_SIDE, MOST_PER_SIDE)};
    return (Mask){.to_grid = transform_inverse(transform_onto(size, area)),
                  .width = (int)size.w,
                  .height = (int)size.h};
}

/* Whether the object has ink at a point of the mask that is covered or, if not `is_covered`, at
 * one that is not. The ink is antialiased, so that a hairline cannot fall between the points. */
static bool has_ink_at(const Scene *scene, size_t index, const Picture *own, const Mask *mask,
                       bool is_covered, Patience patience) {
    cairo_surface_t *ink = surface_new(CAIRO_FORMAT_A8, mask->width, mask->height);
    BoxPainter painter = cairo_painter_new(
        ink, (cairo_rectangle_int_t){0, 0, mask->width, mask->height}, mask->to_grid);
    if (patience == PATIENCE_NONE)
        cairo_painter_hurry(painter.ref);
    scene_paint_object(scene, index, own, painter.ref);
    box_drop(&painter.any);
    mask_flush(mask);
    bool found = false;
    for (int y = 0; y < mask->height && !found; y++) {
        const guint8 *row =
            cairo_image_surface_get_data(ink) + (ptrdiff_t)y * cairo_image_surface_get_stride(ink);
        for (int x = 0; x < mask->width && !found; x++)
            found = row[x] > 0 && mask_covers(mask, (Rect){x, y, 1, 1}) == is_covered;
    }
    cairo_surface_destroy(ink);
    return found;
}

bool ink_is_covered(const Scene *scene, size_t index, const Picture *own, Rect area, Cover cover) {
    if (area.w <= 0 || area.h <= 0)
        return true;
    g_auto(Mask) mask = mask_over(area);
    cover.paint(cover.data, &mask);
    return mask_is_full(&mask) || !has_ink_at(scene, index, own, &mask, false, PATIENCE_FULL);
}

struct CoverSearch {
    const Scene *scene;
    Rect area;
    Patience patience;
    Indexes *objects;
    bool *is_listed; /* for each index of the scene */
    RectTree *others;
    guint searched; /* of the objects */
    size_t subject;
};

static bool add_if_it_hides(void *data, size_t other) {
    const CoverSearch *search = data;
    const Scene *scene = search->scene;
    const Rect shared = rect_intersection(
        rect_intersection(scene_extent(scene, other), scene_extent(scene, search->subject)),
        search->area);
    if (search->is_listed[other] || shared.w <= 0 || shared.h <= 0)
        return true;
    g_autoptr(Picture) cover = scene_record(scene, other);
    Rect opaque[PICTURE_MOST_COVERS];
    if (picture_covers(cover, opaque) == 0)
        return true;
    g_autoptr(Picture) own = scene_record(scene, search->subject);
    g_auto(Mask) mask = mask_over(shared);
    scene_paint_object(scene, other, cover, mask_painter(&mask));
    search->is_listed[other] =
        has_ink_at(scene, search->subject, own, &mask, true, search->patience);
    if (search->is_listed[other])
        g_array_append_val(search->objects, other);
    return true;
}

CoverSearch *cover_search_new(Scene *scene, Indexes *objects, Rect area, Patience patience) {
    bool *is_listed = g_new0(bool, scene_count(scene));
    for (guint i = 0; i < objects->len; i++)
        is_listed[INDEX_AT(objects, i)] = true;
    g_autoptr(Indexes) near = scene_query(scene, area);
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < near->len; i++) {
        const NumberedRect other = {scene_extent(scene, INDEX_AT(near, i)), INDEX_AT(near, i)};
        if (!is_listed[other.number])
            g_array_append_val(extents, other);
    }
    const CoverSearch search = {scene,   area,      patience,
                                objects, is_listed, .others = rect_tree_new(extents)};
    return g_memdup2(&search, sizeof search);
}

void cover_search_free(CoverSearch *search) {
    rect_tree_free(search->others);
    g_free(search->is_listed);
    g_free(search);
}

bool cover_search_step(CoverSearch *search) {
    /* The list grows meanwhile: a cover may have a secret of its own under another. */
    if (search->searched == search->objects->len) {
        indexes_sort(search->objects);
        return false;
    }
    search->subject = INDEX_AT(search->objects, search->searched++);
    rect_tree_search(search->others, scene_extent(search->scene, search->subject),
                     search->subject + 1, add_if_it_hides, search);
    return true;
}

void scene_add_covers(Scene *scene, Indexes *objects, Rect area) {
    CoverSearch *search = cover_search_new(scene, objects, area, PATIENCE_FULL);
    while (cover_search_step(search))
        continue;
    cover_search_free(search);
}
