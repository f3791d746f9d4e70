#include "paint/culling/mask.h"

#include "paint/cairo/painter.h"

#include <string.h>

enum { OPAQUE = 0xff };

void mask_finish(Mask *mask) {
    box_drop(&mask->painter.any);
    g_clear_pointer(&mask->surface, cairo_surface_destroy);
}

static Rect all_cells(const Mask *mask) {
    return (Rect){0, 0, mask->width, mask->height};
}

Rect mask_area(const Mask *mask) {
    return transform_rect(transform_inverse(mask->to_grid), all_cells(mask));
}

static void skip_text(void *self, const ShapedText *text, Point top_left, Color color) {
    (void)self, (void)text, (void)top_left, (void)color;
}

DynPainter mask_painter(Mask *mask) {
    if (!mask->surface) {
        mask->surface = surface_new(CAIRO_FORMAT_A8, mask->width, mask->height);
        cairo_t *cr = cairo_create(mask->surface);
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        mask->painter = cairo_exact_painter_new(cr, rect_size(all_cells(mask)), mask->to_grid);
        cairo_destroy(cr);
        mask->textless = *mask->painter.vtable;
        mask->textless.text = skip_text;
    }
    return (DynPainter){.data = mask->painter.data, .vtable = &mask->textless};
}

void mask_flush(const Mask *mask) {
    if (mask->surface)
        cairo_surface_flush(mask->surface);
}

static guint8 *row_at(const Mask *mask, int y) {
    return cairo_image_surface_get_data(mask->surface) +
           (ptrdiff_t)y * cairo_image_surface_get_stride(mask->surface);
}

void mask_invert(Mask *mask) {
    mask_painter(mask);
    mask_flush(mask);
    for (int y = 0; y < mask->height; y++) {
        guint8 *row = row_at(mask, y);
        for (int x = 0; x < mask->width; x++)
            row[x] = OPAQUE - row[x];
    }
    cairo_surface_mark_dirty(mask->surface);
}

/* Covers the points whose `across`, which is linear in the grid, is within `radius` of 0. */
static void add_band(const Mask *mask, Point gradient, double across, double radius) {
    const double per_step = 1 / (fabs(gradient.x) > 1e-12 ? gradient.x : 1e-12);
    const double reach = fabs(radius * per_step);
    guint8 *row = row_at(mask, 0);
    const int stride = cairo_image_surface_get_stride(mask->surface);
    for (int y = 0; y < mask->height; y++, row += stride) {
        const double middle = 1 - (across + y * gradient.y) * per_step;
        const int left = (int)clamp(middle - reach, 0, mask->width),
                  right = (int)clamp(middle + reach, 0, mask->width);
        if (left < right)
            memset(row + left, OPAQUE, (size_t)(right - left));
    }
}

void mask_add_line(Mask *mask, Point from, Point to, double radius) {
    const DynPainter painter = mask_painter(mask);
    const Rect near = rect_grown(mask_area(mask), 2 * radius);
    if (rect_contains(near, from) || rect_contains(near, to)) {
        g_auto(Path) line = path_polyline((Point[]){from, to}, 2);
        paint_stroke(painter, line, (Stroke){COLOR_BLACK, 2 * radius, DASH_SOLID});
        return;
    }
    const Transform from_grid = transform_inverse(mask->to_grid);
    const Point heading = point_direction(from, to);
    const Point first = transform_point(from_grid, (Point){0.5, 0.5});
    const Point right = transform_point(from_grid, (Point){1.5, 0.5});
    const Point below = transform_point(from_grid, (Point){0.5, 1.5});
    mask_flush(mask);
    add_band(mask,
             (Point){point_cross(heading, point_sub(right, first)),
                     point_cross(heading, point_sub(below, first))},
             point_cross(heading, point_sub(first, from)), radius);
    cairo_surface_mark_dirty(mask->surface);
}

const guint8 *mask_row(const Mask *mask, int y) {
    return row_at(mask, y);
}

guint8 mask_threshold(const Mask *mask) {
    const double needed = 1 - FAINTEST_SEEN / MAX(1 - mask->fading, FAINTEST_SEEN);
    return (guint8)MIN(floor(OPAQUE * needed) + 1, OPAQUE);
}

bool mask_is_untouched(const Mask *mask) {
    return !mask->is_all_covered && !mask->surface && !mask->probe.covers;
}

static bool surely_covers(const Mask *mask, Rect cells) {
    const Probe probe = mask->probe;
    return mask->is_all_covered ||
           (probe.covers &&
            probe.surely_covers(probe.data, probe.number,
                                transform_rect(transform_inverse(mask->to_grid), cells)));
}

bool mask_is_surely_full(const Mask *mask) {
    return surely_covers(mask, all_cells(mask));
}

/* It stops at the first point that is not covered, unless `counts_all`. */
static size_t count_covered(const Mask *mask, Rect cells, bool counts_all) {
    if (mask_is_untouched(mask))
        return 0;
    if (surely_covers(mask, cells))
        return (size_t)(cells.w * cells.h);
    const guint8 threshold = mask_threshold(mask);
    const Probe probe = mask->probe;
    const Transform from_grid = probe.covers ? transform_inverse(mask->to_grid) : (Transform){0};
    const int left = (int)cells.x, right = left + (int)cells.w, bottom = (int)(cells.y + cells.h);
    size_t count = 0;
    for (int y = (int)cells.y; y < bottom; y++) {
        const guint8 *row = mask->surface ? row_at(mask, y) : NULL;
        for (int x = left; x < right; x++)
            if ((row && row[x] >= threshold) ||
                (probe.covers &&
                 probe.covers(probe.data, probe.number,
                              transform_point(from_grid, (Point){x + 0.5, y + 0.5}))))
                count++;
            else if (!counts_all)
                return count;
    }
    return count;
}

size_t mask_count(const Mask *mask, Rect cells) {
    return count_covered(mask, cells, true);
}

bool mask_covers(const Mask *mask, Rect cells) {
    return count_covered(mask, cells, false) == (size_t)(cells.w * cells.h);
}

bool mask_is_full(const Mask *mask) {
    mask_flush(mask);
    return mask_covers(mask, all_cells(mask));
}
