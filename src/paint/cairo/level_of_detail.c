#include "paint/cairo/level_of_detail.h"

/* In pixels. */
static const double LARGEST_STAND_IN = 2, WIDEST_STROKE = 0.5, LARGEST_TEXT = 1.5;

/* A typical letter's box, in ems, and how much of that is ink. */
static const double LETTER_WIDTH = 0.55, LETTER_HEIGHT = 0.65, LETTER_INK = 0.36;

/* Letters further apart than this many ems are not in one bar. */
static const double LONGEST_STEP = 2;

/* A curve is about as long as the mean of its chord and the line through its controls. */
static double rough_length(const Path *path) {
    PathScratch scratch;
    const Path free = path_expand(path, &scratch);
    double length = 0;
    for (unsigned i = 1; i < free.count; i++) {
        const PathNode *node = &free.nodes[i];
        const double step = node->verb == PATH_MOVE ? 0 : point_distance(node[-1].at, node->at);
        if (node->verb == PATH_CURVE)
            length += (step + point_distance(node[-3].at, node->at)) / 2;
        else
            length += node->verb == PATH_CONTROL ? step / 2 : step;
    }
    return length;
}

bool lod_paint_stroke(DynPainter painter, const Path *path, Stroke stroke, Rect bounds,
                      double scale) {
    if (MAX(bounds.w, bounds.h) * scale > LARGEST_STAND_IN ||
        stroke.width * scale > WIDEST_STROKE || stroke.dash != DASH_SOLID ||
        rect_is_nowhere(bounds))
        return false;
    const double ink = (rough_length(path) + stroke.width) * stroke.width;
    paint_fill(painter, path_box(bounds, 0),
               color_faded(stroke.color, MIN(ink / (bounds.w * bounds.h), 1)));
    return true;
}

static bool continues(const Glyph *glyph, const Glyph *next, double em) {
    return !next->is_withheld && next->color == glyph->color && next->y == glyph->y &&
           next->growth == glyph->growth && fabsf(next->x - glyph->x) <= LONGEST_STEP * em;
}

bool lod_paint_text(DynPainter painter, const ShapedText *text, Point top_left, Color color,
                    double scale) {
    if (shaped_text_largest_size(text) * scale > LARGEST_TEXT)
        return false;
    const Glyph *end = text->glyphs + text->count;
    for (const Glyph *glyph = text->glyphs; glyph < end; glyph++) {
        if (glyph->is_withheld)
            continue;
        const double em = glyph_size(text, glyph);
        double left = glyph->x, right = glyph->x;
        while (glyph + 1 < end && continues(glyph, glyph + 1, em)) {
            glyph++;
            left = MIN(left, glyph->x);
            right = MAX(right, glyph->x);
        }
        const Rect bar = {left, glyph->y - LETTER_HEIGHT * em, right - left + LETTER_WIDTH * em,
                          LETTER_HEIGHT * em};
        paint_fill(painter, path_box(rect_moved(rect_intersection(bar, text->bounds), top_left), 0),
                   color_faded(glyph->color != COLOR_NONE ? glyph->color : color, LETTER_INK));
    }
    return true;
}
