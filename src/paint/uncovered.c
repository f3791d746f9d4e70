#include "paint/uncovered.h"

#include "paint/face.h"

/* How closely a mask's points lie: two to a unit of the drawing, within these limits. */
static const double POINTS_PER_UNIT = 2;
static const double FEWEST_PER_EM = 32, MOST_PER_EM = 256, FEWEST_PER_PIXEL = 2;
static const double MOST_PER_SIDE = 2048;

/* A large text or image is tested a piece at a time. */
static const Size PIECE_IN_EMS = {32, 2.5};
enum { PIECE_IN_POINTS = 512 };

/* A painted mask of `cells`, a whole rectangle of the grid that `from_grid` puts in the drawing. */
static Mask mask_over(Rect cells, Transform from_grid, Cover cover) {
    const Transform placed = transform_then(transform_scaling(1, rect_origin(cells)), from_grid);
    Mask mask = {
        .to_grid = transform_inverse(placed), .width = (int)cells.w, .height = (int)cells.h};
    cover.paint(cover.data, &mask);
    mask_flush(&mask);
    return mask;
}

bool area_is_uncovered(Rect area, Transform place, Cover cover) {
    if (area.w <= 0 || area.h <= 0)
        return false;
    const Size size = {MIN(ceil(area.w * POINTS_PER_UNIT), PIECE_IN_POINTS),
                       MIN(ceil(area.h * POINTS_PER_UNIT), PIECE_IN_POINTS)};
    g_auto(Mask) mask =
        mask_over(rect_of_size(size), transform_then(transform_onto(size, area), place), cover);
    return !mask_is_full(&mask);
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

static bool glyph_is_covered(const InkedGlyph *inked, const Mask *mask, Point mask_origin) {
    const Point to_mask = point_scale(mask_origin, -1);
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

static GArray *inked_glyphs(ShapedText *text, Transform to_grid) {
    GArray *all = g_array_sized_new(FALSE, FALSE, sizeof(InkedGlyph), (guint)text->count);
    for (Glyph *glyph = text->glyphs; glyph < text->glyphs + text->count; glyph++) {
        const Transform em = transform_scaling(text->font_size, (Point){glyph->x, glyph->y});
        const Rect ink = transform_rect(em, face_glyph_metrics(glyph->face, glyph->index).ink);
        glyph->is_withheld |= glyph->color != COLOR_NONE && !color_is_visible(glyph->color);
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

ShapedText *uncovered_text(const ShapedText *text, Point top_left, Transform place, Cover cover) {
    const double per_em = clamp(text->font_size * POINTS_PER_UNIT, FEWEST_PER_EM, MOST_PER_EM);
    const double per_unit = per_em / text->font_size;
    const Transform from_grid = transform_then(transform_scaling(1 / per_unit, (Point){0}), place);
    g_autoptr(ShapedText) left = shaped_text_copy(text);
    g_autoptr(GArray) all =
        inked_glyphs(left, transform_scaling(per_unit, point_scale(top_left, per_unit)));
    left->bounds = RECT_NOWHERE;
    for (const InkedGlyph *inked = (InkedGlyph *)all->data, *end = inked + all->len; inked < end;) {
        Rect cells;
        const InkedGlyph *piece_end = take_piece(inked, end, per_em, &cells);
        g_auto(Mask) mask = mask_over(cells, from_grid, cover);
        for (; inked < piece_end; inked++) {
            inked->glyph->is_withheld = glyph_is_covered(inked, &mask, rect_origin(cells));
            if (!inked->glyph->is_withheld)
                left->bounds = rect_union(left->bounds, inked->ink);
        }
    }
    return rect_is_nowhere(left->bounds) ? NULL : g_steal_pointer(&left);
}

/* Images. */

typedef struct {
    Pixels pixels;
    bool *is_covered; /* for each pixel; NULL while none is */
} Sifted;

static size_t place_of(Pixels pixels, int x, int y) {
    return (size_t)y * (size_t)pixels.width + (size_t)x;
}

static void sift_piece(Sifted *sifted, Rect piece, double per_pixel, Transform from_pixels,
                       Cover cover) {
    const Transform from_grid =
        transform_then(transform_scaling(1 / per_pixel, (Point){0}), from_pixels);
    g_auto(Mask) mask = mask_over(transform_rect(transform_scaling(per_pixel, (Point){0}), piece),
                                  from_grid, cover);
    const Pixels pixels = sifted->pixels;
    for (int y = 0; mask.surface && y < (int)piece.h; y++)
        for (int x = 0; x < (int)piece.w; x++) {
            if (!mask_covers(&mask, (Rect){x * per_pixel, y * per_pixel, per_pixel, per_pixel}))
                continue;
            if (!sifted->is_covered)
                sifted->is_covered = g_new0(bool, place_of(pixels, 0, pixels.height));
            sifted->is_covered[place_of(pixels, (int)piece.x + x, (int)piece.y + y)] = true;
        }
}

static Sifted sift(const Image *image, Transform from_pixels, Cover cover) {
    Sifted sifted = {.pixels = image_pixels(image)};
    const Rect all = rect_of_size(image_size(image));
    const Rect shown = transform_rect(from_pixels, (Rect){0, 0, 1, 1});
    const double wanted = ceil(MAX(shown.w, shown.h) * POINTS_PER_UNIT);
    const double per_pixel =
        MAX(MIN(wanted, floor(MOST_PER_SIDE / MAX(all.w, all.h))), FEWEST_PER_PIXEL);
    const int step = MAX(PIECE_IN_POINTS / (int)per_pixel, 1);
    for (int y = 0; y < sifted.pixels.height; y += step)
        for (int x = 0; x < sifted.pixels.width; x += step)
            sift_piece(&sifted, rect_intersection((Rect){x, y, step, step}, all), per_pixel,
                       from_pixels, cover);
    return sifted;
}

/* Finds the area that the uncovered pixels take, and their mean colour. */
static Rect survey(const Sifted *sifted, uint32_t *mean) {
    const Pixels pixels = sifted->pixels;
    uint64_t sums[4] = {0}, count = 0;
    int left = pixels.width, right = 0, top = pixels.height, bottom = 0;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++) {
            if (sifted->is_covered[place_of(pixels, x, y)])
                continue;
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += pixels.argb[place_of(pixels, x, y)] >> 8 * channel & 0xff;
            count++;
            left = MIN(left, x);
            right = MAX(right, x + 1);
            top = MIN(top, y);
            bottom = y + 1;
        }
    *mean = 0;
    for (int channel = 0; channel < 4 && count > 0; channel++)
        *mean |= (uint32_t)(sums[channel] / count) << 8 * channel;
    return count > 0 ? (Rect){left, top, right - left, bottom - top} : RECT_NOWHERE;
}

/* A covered pixel takes after an uncovered neighbour, or a reader's smoothing would show it as a
 * fringe around the cover. */
static uint32_t pixel_to_show(const Sifted *sifted, int x, int y, uint32_t otherwise) {
    static const int steps[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const Pixels pixels = sifted->pixels;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const size_t near = place_of(pixels, CLAMP(x + steps[i][0], 0, pixels.width - 1),
                                     CLAMP(y + steps[i][1], 0, pixels.height - 1));
        if (!sifted->is_covered[near])
            return pixels.argb[near];
    }
    return otherwise;
}

Image *uncovered_image(Image *image, Rect *box, Transform place, Cover cover) {
    const Transform to_box = transform_onto(image_size(image), *box);
    const Sifted sifted = sift(image, transform_then(to_box, place), cover);
    if (!sifted.is_covered)
        return image_ref(image);
    uint32_t mean = 0;
    const Rect area = survey(&sifted, &mean);
    Image *left = NULL;
    if (!rect_is_nowhere(area)) {
        const Pixels pixels = {g_new(uint32_t, (size_t)(area.w * area.h)), (int)area.w,
                               (int)area.h};
        for (int y = 0; y < pixels.height; y++)
            for (int x = 0; x < pixels.width; x++)
                pixels.argb[place_of(pixels, x, y)] =
                    pixel_to_show(&sifted, (int)area.x + x, (int)area.y + y, mean);
        left = image_derived(image, pixels);
        *box = transform_rect(to_box, area);
    }
    g_free(sifted.is_covered);
    return left;
}
