#include "editor/images/redacted_areas.h"

#include "editor/images/lookalikes.h"
#include "editor/images/markup.h"
#include "paint/culling/mask.h"
#include "scene/images/copies.h"
#include "scene/images/redactions.h"
#include "scene/query.h"
#include "scene/visibility/visible.h"

/* An edge that only rounding puts over the next pixel does not touch it. */
static const double ROUNDING = 1e-6;

/* A larger area is looked at in cells of several pixels, and a more ragged one is taken whole. */
enum { MOST_CELLS_A_SIDE = 256, POINTS_A_CELL_SIDE = 2, MOST_PIECES = 4 };

static Rect touched_pixels(const Scene *scene, size_t index, Rect box) {
    const Rect exact = transform_rect(transform_inverse(pixels_to_document(scene, index)), box);
    return rect_intersection(rect_rounded_out(rect_grown(exact, -ROUNDING)),
                             object_crop(scene_object(scene, index)));
}

/* The cells in which some point is not covered. */
static cairo_region_t *open_cells(const Mask *mask) {
    const int side = POINTS_A_CELL_SIDE, columns = mask->width / side;
    cairo_region_t *open = cairo_region_create();
    for (int y = 0; y < mask->height / side; y++)
        for (int x = 0, start = 0; x <= columns; x++) {
            if (x < columns && !mask_covers(mask, (Rect){x * side, y * side, side, side}))
                continue;
            cairo_region_union_rectangle(open, &(cairo_rectangle_int_t){start, y, x - start, 1});
            start = x + 1;
        }
    return open;
}

/* Where a cell has several pixels, the edge of a cover may lie in the next one. */
static Rect pixels_of_cells(cairo_rectangle_int_t cells, Size grid, Rect touched) {
    const Transform to_pixels = transform_onto(grid, touched);
    const Rect area =
        transform_rect(to_pixels, (Rect){cells.x, cells.y, cells.width, cells.height});
    const double across = grid.w < touched.w ? touched.w / grid.w : 0;
    const double down = grid.h < touched.h ? touched.h / grid.h : 0;
    return rect_intersection(rect_rounded_out(rect_inset(area, ROUNDING - across, ROUNDING - down)),
                             touched);
}

static void add_seen_parts(GArray *areas, const Scene *scene, const Visible *visible, size_t index,
                           Rect touched) {
    const Size grid = {MIN(touched.w, MOST_CELLS_A_SIDE), MIN(touched.h, MOST_CELLS_A_SIDE)};
    const Size points = {grid.w * POINTS_A_CELL_SIDE, grid.h * POINTS_A_CELL_SIDE};
    const Transform from_points =
        transform_then(transform_onto(points, touched), pixels_to_document(scene, index));
    g_auto(Mask) mask = {transform_inverse(from_points), (int)points.w, .height = (int)points.h};
    visible_mask(visible, index, &mask);
    cairo_region_t *open = open_cells(&mask);
    cairo_rectangle_int_t cells;
    cairo_region_get_extents(open, &cells);
    if (cairo_region_num_rectangles(open) > MOST_PIECES)
        cairo_region_union_rectangle(open, &cells);
    for (int i = 0; i < cairo_region_num_rectangles(open); i++) {
        cairo_region_get_rectangle(open, i, &cells);
        g_array_append_vals(areas, &(RedactedArea){index, pixels_of_cells(cells, grid, touched)},
                            1);
    }
    cairo_region_destroy(open);
}

static Indexes *images_touched(Scene *scene, Rect box) {
    Indexes *images = scene_query(scene, box);
    for (guint i = images->len; i-- > 0;) {
        const size_t index = INDEX_AT(images, i);
        const Rect touched = object_image(scene_object(scene, index)) &&
                                     rect_overlaps(box, scene_footprint(scene, index))
                                 ? touched_pixels(scene, index, box)
                                 : RECT_NOWHERE;
        if (!(touched.w > 0 && touched.h > 0))
            g_array_remove_index(images, i);
    }
    return images;
}

GArray *redacted_areas(Scene *scene, Rect box) {
    g_autoptr(Indexes) images = images_touched(scene, box);
    g_autoptr(Visible) visible = visible_new(scene, images, NULL, NULL);
    GArray *areas = g_array_new(FALSE, FALSE, sizeof(RedactedArea));
    for (guint i = 0; i < images->len; i++)
        add_seen_parts(areas, scene, visible, INDEX_AT(images, i),
                       touched_pixels(scene, INDEX_AT(images, i), box));
    return areas;
}

static bool lies_under_lookalike(const Scene *scene, size_t index, const Indexes *seen) {
    for (guint i = 0; i < seen->len; i++)
        if (INDEX_AT(seen, i) > index && images_look_alike(scene, index, INDEX_AT(seen, i)))
            return true;
    return false;
}

static bool is_copy_of_any(const Scene *scene, size_t index, const Indexes *others) {
    for (guint i = 0; i < others->len; i++)
        if (objects_show_copies(scene_object(scene, index),
                                scene_object(scene, INDEX_AT(others, i))))
            return true;
    return false;
}

bool redact_under(Scene *scene, Rect box) {
    g_autoptr(GArray) areas = redacted_areas(scene, box);
    g_autoptr(Indexes) touched = images_touched(scene, box), seen = indexes_new();
    for (guint i = 0; i < areas->len; i++) {
        const RedactedArea *area = REDACTED_AREA_AT(areas, i);
        redactions_add(scene, area->index, area->pixels);
        if (!indexes_contain(seen, area->index))
            g_array_append_val(seen, area->index);
    }
    bool has_left_one = false;
    for (guint i = 0; i < touched->len; i++) {
        const size_t index = INDEX_AT(touched, i);
        if (lies_under_lookalike(scene, index, seen))
            redactions_add(scene, index, touched_pixels(scene, index, box));
        else
            has_left_one |= !is_copy_of_any(scene, index, seen);
    }
    return has_left_one;
}
