#include "paint/mask.h"

#include "paint/cairo_painter.h"

enum { COVERED = 0xff };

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

DynPainter mask_painter(Mask *mask) {
    if (!mask->surface) {
        mask->surface = surface_new(CAIRO_FORMAT_A8, mask->width, mask->height);
        cairo_t *cr = cairo_create(mask->surface);
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        mask->painter = cairo_exact_painter_new(cr, rect_size(all_cells(mask)), mask->to_grid);
        cairo_destroy(cr);
    }
    return mask->painter.ref;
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
            row[x] = COVERED - row[x];
    }
    cairo_surface_mark_dirty(mask->surface);
}

static size_t count_in_row(const Mask *mask, Rect cells, int y) {
    const guint8 *row = row_at(mask, y) + (int)cells.x;
    size_t count = 0;
    for (int x = 0, width = (int)cells.w; x < width; x++)
        count += row[x] == COVERED;
    return count;
}

size_t mask_count(const Mask *mask, Rect cells) {
    size_t count = 0;
    for (int y = 0; mask->surface && y < (int)cells.h; y++)
        count += count_in_row(mask, cells, (int)cells.y + y);
    return count;
}

bool mask_covers(const Mask *mask, Rect cells) {
    for (int y = 0; mask->surface && y < (int)cells.h; y++)
        if (count_in_row(mask, cells, (int)cells.y + y) < (size_t)cells.w)
            return false;
    return mask->surface != NULL;
}

bool mask_is_full(const Mask *mask) {
    mask_flush(mask);
    return mask_covers(mask, all_cells(mask));
}
