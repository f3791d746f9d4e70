#include "render/regions.h"

PixelRect pixel_rect(Rect r, Rect limit) {
    r = rect_intersection(r, limit);
    if (r.w <= 0 || r.h <= 0)
        return (PixelRect){0};
    const int x = (int)floor(r.x), y = (int)floor(r.y);
    return (PixelRect){x, y, (int)ceil(r.x + r.w) - x, (int)ceil(r.y + r.h) - y};
}

size_t region_pixels(const cairo_region_t *region) {
    size_t count = 0;
    for (int i = 0; i < cairo_region_num_rectangles(region); i++) {
        PixelRect area;
        cairo_region_get_rectangle(region, i, &area);
        count += (size_t)area.width * (size_t)area.height;
    }
    return count;
}

void clip_to_region(cairo_t *cr, const cairo_region_t *region) {
    for (int i = 0; i < cairo_region_num_rectangles(region); i++) {
        PixelRect area;
        cairo_region_get_rectangle(region, i, &area);
        cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    }
    cairo_clip(cr);
}

PixelRect region_first(const cairo_region_t *region) {
    PixelRect first = {0};
    if (!cairo_region_is_empty(region))
        cairo_region_get_rectangle(region, 0, &first);
    return first;
}

void damage_add(cairo_region_t *damage, Rect area, Rect limit) {
    const PixelRect pixels = pixel_rect(rect_grown(area, INK_SPILL), limit);
    if (pixels.width > 0)
        cairo_region_union_rectangle(damage, &pixels);
}
