#include "render/flashes.h"

#include <string.h>

static void remove_flash(Flashes *flashes, size_t i) {
    flashes->count--;
    memmove(&flashes->lit[i], &flashes->lit[i + 1], (flashes->count - i) * sizeof(Flash));
}

void flashes_add(Flashes *flashes, const cairo_region_t *region, Color color, int64_t now) {
    /* What is lit again goes out first, or a drag would pile up tints that hide the drawing. */
    for (size_t i = flashes->count; i-- > 0;)
        if (flashes->lit[i].color == color &&
            cairo_region_contains_rectangle(region, &flashes->lit[i].area) !=
                CAIRO_REGION_OVERLAP_OUT)
            remove_flash(flashes, i);
    for (int i = 0; i < cairo_region_num_rectangles(region); i++) {
        if (flashes->count == MAX_FLASHES)
            remove_flash(flashes, 0);
        Flash *flash = &flashes->lit[flashes->count++];
        *flash = (Flash){.color = color, .lit_at = now};
        cairo_region_get_rectangle(region, i, &flash->area);
    }
}

Picture *flashes_record(Flashes *flashes, const View *screen, int64_t now) {
    while (flashes->count > 0 && now >= flashes->lit[0].lit_at + FLASH_MS)
        remove_flash(flashes, 0);
    const Transform to_screen = transform_scaling(1 / screen->scale, (Point){0});
    BoxPainter recorder = recorder_new();
    for (size_t i = 0; i < flashes->count; i++) {
        const Flash *flash = &flashes->lit[i];
        const PixelRect a = flash->area;
        const double left = 1 - (double)(now - flash->lit_at) / FLASH_MS;
        paint_fill(
            recorder.ref,
            path_crisp_box(transform_rect(to_screen, (Rect){a.x, a.y, a.width, a.height}), 0),
            color_faded(flash->color, left * (flash->color == FLASH_DRAWN ? 0.35 : 0.18)));
    }
    return recorder_finish(&recorder);
}
