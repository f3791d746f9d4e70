#include "paint/effects/hatch.h"

static const double SPACING = 11; /* along the box's side */
static const double LINE_WIDTH = 1.5;
static const double WASH_OPACITY = 0.1, FAINT_WASH_OPACITY = 0.02;

/* In each direction. A larger area gets a coarser pattern. */
enum { MAX_LINES = 300, MAX_FINE_LINES = 120 };

/* Fine lines are a little translucent, so that a sketch does not go over them twice: crossings are
 * what takes time to paint. */
static const double FINE_OPACITY = 0.95;

/* Adds lines that rise to the right across the box, or their mirror images. Each ends `skew`
 * further on than it starts. */
static void add_diagonals(Path *lines, Rect box, double spacing, bool mirrored, double skew) {
    const double left = mirrored ? box.x + box.w : box.x, across = mirrored ? -1 : 1;
    for (int i = 1; i * spacing < box.w + box.h; i++) {
        const double reach = i * spacing, y = MIN(reach, box.h);
        path_move_to(lines, (Point){left + across * (reach - y), box.y + y});
        const double x = MIN(reach + skew, box.w);
        path_line_to(lines, (Point){left + across * x, box.y + reach + skew - x});
    }
}

void paint_styled_fill(DynPainter painter, Path area, Color color, FillStyle style, double gap) {
    if (style == FILL_SOLID || !color_is_visible(color)) {
        paint_fill(painter, area, color);
        return;
    }
    const Rect box = path_bounds(&area);
    const double coarseness =
        MAX((box.w + box.h) / (SPACING * (gap > 0 ? MAX_FINE_LINES : MAX_LINES)),
            gap > 0 ? gap * G_SQRT2 / SPACING : 1);
    g_auto(Path) lines = {0};
    add_diagonals(&lines, box, SPACING * coarseness, false, 0);
    if (style == FILL_ZIGZAG)
        add_diagonals(&lines, box, SPACING * coarseness, false, SPACING * coarseness);
    if (style == FILL_CROSS_HATCH)
        add_diagonals(&lines, box, SPACING * coarseness, true, 0);
    paint_fill(painter, area, color_faded(color, gap > 0 ? FAINT_WASH_OPACITY : WASH_OPACITY));
    paint_push_clip(painter, area);
    paint_stroke(painter, lines,
                 (Stroke){gap > 0 ? color_faded(color, FINE_OPACITY) : color,
                          LINE_WIDTH * coarseness, DASH_SOLID});
    paint_pop(painter);
}
