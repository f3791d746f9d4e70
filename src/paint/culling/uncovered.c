#include "paint/culling/uncovered.h"

#include "paint/cairo/painter.h"
#include "paint/culling/seen_text.h"
#include "paint/path_reach.h"
#include "paint/text/face.h"

#include <string.h>

static const double FEWEST_PER_EM = 32, MOST_PER_EM = 256;
static const double FEWEST_PER_SIDE = 8, MOST_PER_SIDE = 1024;

/* A large text is tested a piece at a time. */
static const Size PIECE_IN_EMS = {32, 2.5};

/* In ems. What is thinner strikes a text through, and a reader still makes out the dash under it.
 */
static const double THINNEST_COVER = 0.35;

Mask cover_mask(Cover cover, Rect cells, Transform from_grid) {
    const Transform placed = transform_then(transform_scaling(1, rect_origin(cells)), from_grid);
    Mask mask = {transform_inverse(placed), (int)cells.w, (int)cells.h, .fading = cover.fading,
                 .is_for_shape = cover.is_for_shape};
    cover.paint(cover.data, &mask);
    mask_flush(&mask);
    return mask;
}

Mask cover_mask_over(Cover cover, Rect area, Transform place) {
    const Size size = {clamp(ceil(area.w * POINTS_PER_UNIT), FEWEST_PER_SIDE, MOST_PER_SIDE),
                       clamp(ceil(area.h * POINTS_PER_UNIT), FEWEST_PER_SIDE, MOST_PER_SIDE)};
    return cover_mask(cover, rect_of_size(size), transform_then(transform_onto(size, area), place));
}

bool area_is_uncovered(Rect area, Transform place, Cover cover) {
    if (!(area.w > 0 && area.h > 0))
        return false;
    g_auto(Mask) mask = cover_mask_over(cover, area, place);
    return !mask_is_full(&mask);
}

/* Shapes. */

/* Nearly every shape is shown to be seen by one of a few points on its line. */
static bool has_open_point(const Path *path, Transform place, Cover cover) {
    enum { TRIES = 12 };
    static const double GOLDEN_RATIO = 0.618034; /* which spreads any number of them evenly */
    static const Rect cells = {-1, -1, 2, 2};
    for (int i = 0; i < TRIES; i++) {
        const Point at = transform_point(place, path_sample(path, fmod(i * GOLDEN_RATIO, 1)));
        g_auto(Mask) mask = cover_mask(cover, cells, transform_scaling(1 / POINTS_PER_UNIT, at));
        if (mask_count(&mask, rect_of_size(rect_size(cells))) == 0)
            return true;
    }
    return false;
}

static bool row_has_open_ink(const guint8 *ink, const Mask *mask, int y) {
    static const guint8 blank[16];
    for (int x = 0; x < mask->width;) {
        if (x + (int)sizeof blank <= mask->width && memcmp(ink + x, blank, sizeof blank) == 0) {
            x += (int)sizeof blank;
            continue;
        }
        while (x < mask->width && ink[x] == 0)
            x++;
        const int first = x;
        while (x < mask->width && ink[x] > 0)
            x++;
        if (!mask_covers(mask, (Rect){first, y, x - first, 1}))
            return true;
    }
    return false;
}

/* The ink is antialiased, so that a hairline cannot fall between the points. */
static bool has_open_ink(const Path *path, const Stroke *stroke, Transform place,
                         const Mask *mask) {
    cairo_surface_t *ink = surface_new(CAIRO_FORMAT_A8, mask->width, mask->height);
    BoxPainter painter =
        cairo_painter_new(ink, surface_area(ink), transform_then(place, mask->to_grid));
    if (stroke)
        paint_stroke(painter.ref, *path, (Stroke){COLOR_BLACK, stroke->width, stroke->dash});
    else
        paint_fill(painter.ref, *path, COLOR_BLACK);
    box_drop(&painter.any);
    bool found = false;
    for (int y = 0; y < mask->height && !found; y++)
        found = row_has_open_ink(cairo_image_surface_get_data(ink) +
                                     (ptrdiff_t)y * cairo_image_surface_get_stride(ink),
                                 mask, y);
    cairo_surface_destroy(ink);
    return found;
}

bool shape_is_uncovered(const Path *path, const Stroke *stroke, Rect limit, Transform place,
                        Cover cover) {
    const Rect bounds = rect_grown(path_bounds(path), stroke ? stroke->width / 2 : 0);
    const Rect area = rect_intersection(transform_rect(place, bounds), limit);
    if (!(area.w > 0 && area.h > 0))
        return false;
    if (has_open_point(path, place, cover))
        return true;
    g_auto(Mask) mask = cover_mask_over(cover, area, TRANSFORM_IDENTITY);
    return !mask_is_surely_full(&mask) && has_open_ink(path, stroke, place, &mask);
}

/* Text. */

typedef struct {
    Glyph *glyph;
    Rect ink;     /* in the text */
    Transform em; /* from the glyph at size 1 to the grid */
    Rect cells;   /* those whose points are within its ink's box; at least one */
} InkedGlyph;

static Rect cells_within(Rect r) {
    const double x = round(r.x), y = round(r.y);
    return (Rect){x, y, MAX(round(r.x + r.w) - x, 1), MAX(round(r.y + r.h) - y, 1)};
}

static bool ink_is_covered(const InkedGlyph *inked, const Mask *mask, Point to_mask) {
    const Rect cells = rect_moved(inked->cells, to_mask);
    const double covered = (double)mask_count(mask, cells) / (cells.w * cells.h);
    if (covered == 1 || covered < 0.5 || face_color_font(inked->glyph->face))
        return covered == 1;
    /* A round cover can hide all the ink and yet miss a corner of its box. */
    g_auto(Path) outline =
        path_flatten(face_outline(inked->glyph->face, inked->glyph->index),
                     transform_then(inked->em, transform_scaling(1, to_mask)), 0.25);
    for (int y = 0; y < (int)cells.h; y++)
        for (int x = 0; x < (int)cells.w; x++) {
            const Rect cell = {cells.x + x, cells.y + y, 1, 1};
            if (!mask_covers(mask, cell) && path_contains(&outline, rect_center(cell)))
                return false;
        }
    return true;
}

/* Whether a covered square of that side overlaps the cells. */
static bool cover_is_broad(const Mask *mask, Rect cells, int side) {
    for (int y = 1 - side; y < (int)cells.h; y++)
        for (int x = 1 - side; x < (int)cells.w; x++)
            if (mask_covers(mask, (Rect){cells.x + x, cells.y + y, side, side}))
                return true;
    return false;
}

static double alpha_of(const Glyph *glyph, Color color) {
    return color_channel(glyph->color != COLOR_NONE ? glyph->color : color, 3);
}

/* Withholds those that are too faint, and has the cover allow for the strongest of the rest. */
static void withhold_faint(ShapedText *text, Color color, Cover *cover) {
    double strongest = 0;
    for (Glyph *glyph = text->glyphs; glyph < text->glyphs + text->count; glyph++) {
        const double strength = alpha_of(glyph, color) * (1 - cover->fading);
        glyph->is_withheld |= strength < FAINTEST_SEEN;
        strongest = MAX(strongest, strength);
    }
    cover->fading = 1 - strongest;
}

static GArray *inked_glyphs(ShapedText *text, Transform to_grid) {
    GArray *all = g_array_sized_new(FALSE, FALSE, sizeof(InkedGlyph), (guint)text->count);
    for (Glyph *glyph = text->glyphs; glyph < text->glyphs + text->count; glyph++) {
        const Transform em =
            transform_scaling(glyph_size(text, glyph), (Point){glyph->x, glyph->y});
        const Rect ink = transform_rect(em, face_glyph_metrics(glyph->face, glyph->index).ink);
        if (rect_is_nowhere(ink) || glyph->is_withheld)
            continue;
        const InkedGlyph inked = {glyph, ink, transform_then(em, to_grid),
                                  cells_within(transform_rect(to_grid, ink))};
        g_array_append_val(all, inked);
    }
    return all;
}

/* Gives the end of the piece that starts at `first`, and its cells. */
static const InkedGlyph *take_piece(const InkedGlyph *first, const InkedGlyph *end, double per_em,
                                    Rect *cells) {
    *cells = first->cells;
    while (++first < end) {
        const Rect more = rect_union(*cells, first->cells);
        if (more.w > PIECE_IN_EMS.w * per_em || more.h > PIECE_IN_EMS.h * per_em)
            break;
        *cells = more;
    }
    return first;
}

ShapedText *uncovered_text(const ShapedText *text, Point top_left, Color color, Transform place,
                           Cover cover) {
    const double per_em = clamp(text->font_size * POINTS_PER_UNIT, FEWEST_PER_EM, MOST_PER_EM);
    const double per_unit = per_em / text->font_size;
    const Transform from_grid = transform_then(transform_scaling(1 / per_unit, (Point){0}), place);
    g_autoptr(ShapedText) left = shaped_text_copy(text);
    withhold_faint(left, color, &cover);
    const int thinnest = (int)(THINNEST_COVER * per_em);
    g_autoptr(GArray) all =
        inked_glyphs(left, transform_scaling(per_unit, point_scale(top_left, per_unit)));
    left->bounds = RECT_NOWHERE;
    for (const InkedGlyph *inked = (InkedGlyph *)all->data, *end = inked + all->len; inked < end;) {
        Rect cells;
        const InkedGlyph *piece_end = take_piece(inked, end, per_em, &cells);
        cells = rect_grown(cells, thinnest);
        g_auto(Mask) mask = cover_mask(cover, cells, from_grid);
        const Point to_mask = point_scale(rect_origin(cells), -1);
        for (; inked < piece_end; inked++) {
            inked->glyph->is_withheld =
                ink_is_covered(inked, &mask, to_mask) &&
                cover_is_broad(&mask, rect_moved(inked->cells, to_mask), thinnest);
            if (!inked->glyph->is_withheld)
                left->bounds = rect_union(left->bounds, inked->ink);
        }
    }
    if (rect_is_nowhere(left->bounds))
        return NULL;
    return text_withholds_any(left) ? g_steal_pointer(&left) : shaped_text_ref(text);
}
