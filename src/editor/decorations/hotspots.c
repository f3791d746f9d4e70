#include "editor/decorations/hotspots.h"

#include "interact/targets.h"
#include "scene/query.h"

enum { FLASH_MS = 700, MAX_LIT = 200 };

void hotspots_flash(Hotspots *hotspots, const Scene *scene, const View *view, int64_t now) {
    hotspots_finish(hotspots);
    *hotspots = (Hotspots){g_array_new(FALSE, FALSE, sizeof(Rect)), now};
    g_autoptr(GArray) targets = targets_in_order(scene);
    for (guint i = 0; i < targets->len && hotspots->boxes->len < MAX_LIT; i++) {
        const size_t index = INDEX_AT(targets, i);
        const Rect box = scene_footprint(scene, index);
        /* What its frame clips away cannot be clicked. */
        const Rect shown = scene_has_flag(scene, index, WRAPS_CHILDREN)
                               ? box
                               : rect_intersection(box, scene_extent(scene, index));
        if (!rect_is_nowhere(shown) && rect_overlaps(shown, view_area(view)))
            g_array_append_val(hotspots->boxes, shown);
    }
}

void hotspots_fade(Hotspots *hotspots, int64_t now) {
    if (now >= hotspots->lit_at + FLASH_MS)
        hotspots_finish(hotspots);
}

void hotspots_paint(const Hotspots *hotspots, const View *view, int64_t now, DynPainter painter) {
    const double strength = clamp(2 - 2 * (double)(now - hotspots->lit_at) / FLASH_MS, 0, 1);
    for (guint i = 0; hotspots->boxes && i < hotspots->boxes->len; i++) {
        const Rect box =
            transform_rect(view_to_screen(view), g_array_index(hotspots->boxes, Rect, i));
        paint_plate(painter, rect_grown(box, 3), 6,
                    color_faded(theme_document.accent, 0.2 * strength),
                    color_faded(theme_document.accent, strength));
    }
}

void hotspots_finish(Hotspots *hotspots) {
    g_clear_pointer(&hotspots->boxes, g_array_unref);
}
