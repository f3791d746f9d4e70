#include "paint/culling/seen_pixels.h"

#include "paint/image/view.h"

#include <string.h>

/* An SVG passes as pixels, never as source: this many to a unit, or 288 to an inch. */
static const double ARTWORK_DENSITY = 3;

static const double FEWEST_PER_PIXEL = 2, MOST_PER_SIDE = 2048;

/* A large image is tested a piece at a time. */
enum { PIECE_IN_POINTS = 512 };

/* One picture, and what its uses show of it. */
typedef struct {
    Image *flat; /* with no artwork */
    int width, height;
    guint8 *is_covered; /* for each pixel, by every use so far; NULL once none is */
    Image *left;        /* NULL until it is taken */
    Rect area;          /* of `flat`, that `left` stands for */
} Sifted;

struct SeenPixels {
    double scale;
    GHashTable *sifted; /* by key_of */
};

static void sifted_free(void *self) {
    Sifted *sifted = self;
    image_unref(sifted->flat);
    g_clear_pointer(&sifted->left, image_unref);
    g_free(sifted->is_covered);
    g_free(sifted);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sifted, sifted_free)

static void release_key(void *key) {
    g_bytes_unref(key);
}

SeenPixels *seen_pixels_new(double scale) {
    SeenPixels *seen = g_rc_box_new(SeenPixels);
    *seen = (SeenPixels){
        scale, g_hash_table_new_full(g_bytes_hash, g_bytes_equal, release_key, sifted_free)};
    return seen;
}

SeenPixels *seen_pixels_ref(SeenPixels *seen) {
    return g_rc_box_acquire(seen);
}

static void seen_pixels_clear(void *self) {
    const SeenPixels *seen = self;
    g_hash_table_unref(seen->sifted);
}

void seen_pixels_unref(SeenPixels *seen) {
    g_rc_box_release_full(seen, seen_pixels_clear);
}

/* Finding what is covered. */

static size_t place_of(const Sifted *sifted, int x, int y) {
    return (size_t)y * (size_t)sifted->width + (size_t)x;
}

static size_t pixel_count(const Sifted *sifted) {
    return place_of(sifted, 0, sifted->height);
}

/* A grid over an image's pixels, in pieces. */
typedef struct {
    const ImageUse *use;
    Rect all;
    double per_pixel;
    Transform from_grid;
    int step, columns, count; /* of the pieces */
} Grid;

static Grid grid_over(const Sifted *sifted, const ImageUse *use) {
    const Rect all = {0, 0, sifted->width, sifted->height};
    const Transform from_pixels =
        transform_then(transform_onto(rect_size(all), use->box), use->place);
    const Rect shown = transform_rect(from_pixels, (Rect){0, 0, 1, 1});
    const double wanted = ceil(MAX(shown.w, shown.h) * POINTS_PER_UNIT);
    const double per_pixel =
        fmax(fmin(wanted, floor(MOST_PER_SIDE / MAX(all.w, all.h))), FEWEST_PER_PIXEL);
    const int step = MAX(PIECE_IN_POINTS / (int)per_pixel, 1), columns = (int)ceil(all.w / step);
    return (Grid){use,
                  all,
                  per_pixel,
                  transform_then(transform_scaling(1 / per_pixel, (Point){0}), from_pixels),
                  step,
                  columns,
                  columns * (int)ceil(all.h / step)};
}

static Rect piece_at(const Grid *grid, int number) {
    const div_t place = div(number, grid->columns);
    return rect_intersection(
        (Rect){place.rem * grid->step, place.quot * grid->step, grid->step, grid->step}, grid->all);
}

static Mask mask_of(const Grid *grid, Rect piece) {
    return cover_mask(grid->use->cover,
                      transform_rect(transform_scaling(grid->per_pixel, (Point){0}), piece),
                      grid->from_grid);
}

static bool shows_any(const Sifted *sifted, const ImageUse *use) {
    const Grid grid = grid_over(sifted, use);
    for (int i = 0; i < grid.count; i++) {
        g_auto(Mask) mask = mask_of(&grid, piece_at(&grid, i));
        if (!mask_is_full(&mask))
            return true;
    }
    return false;
}

static guint8 *flags_of(const Sifted *sifted, Rect piece, int y) {
    return sifted->is_covered + place_of(sifted, (int)piece.x, (int)piece.y + y);
}

static bool has_covered(const Sifted *sifted, Rect piece) {
    for (int y = 0; y < (int)piece.h; y++)
        if (memchr(flags_of(sifted, piece, y), true, (size_t)piece.w))
            return true;
    return false;
}

static void uncover_piece(const Sifted *sifted, const Grid *grid, Rect piece) {
    g_auto(Mask) mask = mask_of(grid, piece);
    const double side = grid->per_pixel;
    for (int y = 0; y < (int)piece.h && !mask.is_all_covered; y++) {
        guint8 *is_covered = flags_of(sifted, piece, y);
        if (mask_count(&mask, (Rect){0, y * side, mask.width, 1}) == 0)
            memset(is_covered, false, (size_t)piece.w);
        else
            for (int x = 0; x < (int)piece.w; x++)
                is_covered[x] =
                    is_covered[x] && mask_covers(&mask, (Rect){x * side, y * side, side, side});
    }
}

static void uncover(Sifted *sifted, const ImageUse *use) {
    if (!sifted->is_covered)
        return;
    const Grid grid = grid_over(sifted, use);
    for (int i = 0; i < grid.count; i++)
        if (has_covered(sifted, piece_at(&grid, i)))
            uncover_piece(sifted, &grid, piece_at(&grid, i));
    if (!memchr(sifted->is_covered, true, pixel_count(sifted)))
        g_clear_pointer(&sifted->is_covered, g_free);
}

/* Making what is left. */

/* Finds the area that the uncovered pixels take, and their mean colour. */
static Rect survey(const Sifted *sifted, const uint32_t *argb, uint32_t *mean) {
    uint64_t blue = 0, green = 0, red = 0, alpha = 0, count = 0;
    Rect area = RECT_NOWHERE;
    for (int y = 0; y < sifted->height; y++) {
        const guint8 *is_covered = sifted->is_covered + place_of(sifted, 0, y);
        const guint8 *first = memchr(is_covered, false, (size_t)sifted->width);
        if (!first)
            continue;
        const guint8 *last = memrchr(is_covered, false, (size_t)sifted->width);
        area = rect_union(area,
                          (Rect){(double)(first - is_covered), y, (double)(last - first + 1), 1});
        for (const guint8 *at = first; at <= last; at++) {
            const uint32_t pixel = *at ? 0 : argb[at - sifted->is_covered];
            blue += pixel & 0xff;
            green += pixel >> 8 & 0xff;
            red += pixel >> 16 & 0xff;
            alpha += pixel >> 24;
            count += !*at;
        }
    }
    count = MAX(count, 1);
    *mean = (uint32_t)(alpha / count << 24 | red / count << 16 | green / count << 8 | blue / count);
    return area;
}

/* A covered pixel takes after an uncovered neighbour, or a reader's smoothing would show it as a
 * fringe around the cover. */
static uint32_t stand_in(const Sifted *sifted, const uint32_t *argb, int x, int y,
                         uint32_t otherwise) {
    static const int steps[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        const size_t near = place_of(sifted, CLAMP(x + steps[i][0], 0, sifted->width - 1),
                                     CLAMP(y + steps[i][1], 0, sifted->height - 1));
        if (!sifted->is_covered[near])
            return argb[near];
    }
    return otherwise;
}

/* Some of its pixels are covered, and some are not. */
static void make_left(Sifted *sifted, bool is_cut) {
    const uint32_t *argb = image_pixels(sifted->flat).argb;
    uint32_t mean = 0;
    const Rect seen = survey(sifted, argb, &mean);
    const Rect area = is_cut && !rect_is_nowhere(seen) ? seen : sifted->area;
    const Pixels left = {g_new(uint32_t, (size_t)(area.w * area.h)), (int)area.w, (int)area.h};
    uint32_t *out = left.argb;
    for (int y = (int)area.y; y < (int)area.y + left.height; y++)
        for (int x = (int)area.x; x < (int)area.x + left.width; x++) {
            const size_t at = place_of(sifted, x, y);
            *out++ = sifted->is_covered[at] ? stand_in(sifted, argb, x, y, mean) : argb[at];
        }
    sifted->left = image_derived(sifted->flat, left);
    sifted->area = area;
    g_clear_pointer(&sifted->is_covered, g_free);
}

/* Sharing. */

/* The pixels that its artwork, if it has any, is to be drawn with. */
static Size wanted_size(const SeenPixels *seen, const ImageUse *use) {
    const double density =
        (seen->scale > 0 ? seen->scale : ARTWORK_DENSITY) * transform_scale(use->place);
    return image_has_artwork(use->image)
               ? (Size){round(use->box.w * density), round(use->box.h * density)}
               : (Size){0};
}

static GBytes *key_of(const SeenPixels *seen, const ImageUse *use) {
    const Size wanted = wanted_size(seen, use);
    return g_byte_array_free_to_bytes(
        g_byte_array_append(g_bytes_unref_to_array(image_identity(use->image)),
                            (const guint8 *)&wanted, sizeof wanted));
}

static Sifted *sifted_new(const SeenPixels *seen, const ImageUse *use) {
    Sifted *sifted = g_new0(Sifted, 1);
    sifted->flat = image_flattened(use->image, wanted_size(seen, use));
    sifted->area = rect_of_size(image_size(sifted->flat));
    sifted->width = (int)sifted->area.w;
    sifted->height = (int)sifted->area.h;
    sifted->is_covered = memset(g_malloc(pixel_count(sifted)), true, pixel_count(sifted));
    return sifted;
}

static size_t count_covered(const ImageUse *use, double fading) {
    const Cover cover = {use->cover.data, use->cover.paint, .fading = fading};
    g_auto(Mask) mask = cover_mask_over(cover, use->box, use->place);
    return mask_count(&mask, (Rect){0, 0, mask.width, mask.height});
}

/* Artwork that is drawn straight onto a file's pixels is smeared over no edge, so whatever is
 * opaque hides it exactly. It need be sifted only where it would show faintly. */
static bool hides_by_itself(const SeenPixels *seen, const ImageUse *use) {
    static const double SHOWS_THROUGH_ANYTHING = -INFINITY;
    return seen->scale > 0 && image_needs_artwork(use->image, wanted_size(seen, use)) &&
           count_covered(use, use->cover.fading) == count_covered(use, SHOWS_THROUGH_ANYTHING);
}

void seen_pixels_note(SeenPixels *seen, const ImageUse *use) {
    if (hides_by_itself(seen, use))
        return;
    g_autoptr(GBytes) key = key_of(seen, use);
    if (!g_hash_table_contains(seen->sifted, key))
        g_hash_table_insert(seen->sifted, g_bytes_ref(key), sifted_new(seen, use));
    uncover(g_hash_table_lookup(seen->sifted, key), use);
}

Image *seen_pixels_take(SeenPixels *seen, const ImageUse *use, Rect *box) {
    *box = use->box;
    if (hides_by_itself(seen, use))
        return area_is_uncovered(use->box, use->place, use->cover) ? image_ref(use->image) : NULL;
    g_autoptr(GBytes) key = key_of(seen, use);
    Sifted *sifted = g_hash_table_lookup(seen->sifted, key);
    g_autoptr(Sifted) alone = sifted ? NULL : sifted_new(seen, use);
    if (alone)
        uncover(sifted = alone, use);
    if (!shows_any(sifted, use))
        return NULL;
    /* Among pixels, an edge that was cut would let the ground show beside its cover. */
    if (sifted->is_covered)
        make_left(sifted, seen->scale == 0);
    *box = transform_rect(transform_onto(image_size(sifted->flat), use->box), sifted->area);
    if (rect_equal(sifted->area, rect_of_size(image_size(sifted->flat))))
        *box = use->box;
    return image_ref(sifted->left ? sifted->left : sifted->flat);
}
