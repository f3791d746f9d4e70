#include "render/occlusion.h"

#include <string.h>

/* Until the objects would cover a patch this many times over, too few are hidden to look for. */
static const double CROWDED_DEPTH = 2;

/* Antialiasing and snapping can leave this many pixels inside a fill's edge less than opaque. */
static const double SOFT_EDGE = 1;

/* Which pixels of a patch are opaque by the time that all the objects met so far are painted. */
typedef struct {
    Rect area;
    uint8_t *is_covered;
} Coverage;

static uint8_t *row_of(const Coverage *coverage, int x, int y) {
    const Rect area = coverage->area;
    return coverage->is_covered + (size_t)((y - area.y) * area.w + (x - area.x));
}

static bool covers(const Coverage *coverage, PixelRect ink) {
    for (int y = ink.y; y < ink.y + ink.height; y++)
        if (memchr(row_of(coverage, ink.x, y), false, (size_t)ink.width))
            return false;
    return true;
}

/* How far a rounded box's side has curved in, `depth` from its top or bottom. */
static double corner_inset(Size corner, double depth) {
    if (depth >= corner.h)
        return 0;
    const double rise = 1 - depth / corner.h;
    return corner.w * (1 - sqrt(1 - rise * rise));
}

/* `shape` is a box or an ellipse, in pixels. */
static void cover(Coverage *coverage, const Path *shape) {
    const Rect box = shape->box, area = coverage->area;
    const double radius = MIN(shape->radius, MIN(box.w, box.h) / 2);
    const Size corner =
        shape->form == PATH_ELLIPSE ? (Size){box.w / 2, box.h / 2} : (Size){radius, radius};
    /* cairo is given curves that only come close to quarters of an ellipse. */
    const double margin = SOFT_EDGE + 1e-3 * MAX(corner.w, corner.h);
    const PixelRect rows = pixel_rect(box, area);
    for (int y = rows.y; y < rows.y + rows.height; y++) {
        const double depth = MIN(y - box.y, box.y + box.h - (y + 1)) - margin;
        if (depth < 0)
            continue;
        const double inset = margin + corner_inset(corner, depth);
        const double left = ceil(MAX(box.x + inset, area.x));
        const double right = floor(MIN(box.x + box.w - inset, area.x + area.w));
        if (left < right)
            memset(row_of(coverage, (int)left, y), true, (size_t)(right - left));
    }
}

static Rect ink_of(const Placed *placed, Transform to_surface) {
    return transform_rect(transform_then(placed->to_document, to_surface),
                          picture_bounds(placed->picture));
}

static bool is_crowded(const Patch *patch, Rect area, Transform to_surface) {
    double wanted = CROWDED_DEPTH * area.w * area.h;
    for (guint i = 0; i < patch->placed->len && wanted > 0; i++) {
        const Rect ink =
            rect_intersection(ink_of(&g_array_index(patch->placed, Placed, i), to_surface), area);
        wanted -= rect_is_nowhere(ink) ? 0 : ink.w * ink.h;
    }
    return wanted <= 0;
}

void patch_drop_occluded(Patch *patch, Transform to_surface) {
    const Rect area = {patch->area.x, patch->area.y, patch->area.width, patch->area.height};
    if (!patch->placed || !is_crowded(patch, area, to_surface))
        return;
    g_autofree uint8_t *is_covered = g_malloc0((size_t)(area.w * area.h));
    Coverage coverage = {area, is_covered};
    Placed *all = &g_array_index(patch->placed, Placed, 0);
    guint hidden = patch->placed->len; /* those that show gather after this many */
    for (guint i = patch->placed->len; i-- > 0;) {
        const Placed placed = all[i];
        if (covers(&coverage, pixel_rect(rect_grown(ink_of(&placed, to_surface), INK_SPILL), area)))
            continue;
        all[i] = all[--hidden];
        all[hidden] = placed;
        const Transform to_pixels = transform_then(placed.to_document, to_surface);
        const Path *body = picture_opaque_body(placed.picture);
        if (body && transform_is_upright(to_pixels)) {
            const Path shape = path_transformed(body, to_pixels);
            cover(&coverage, &shape);
        }
    }
    g_array_remove_range(patch->placed, 0, hidden);
}
