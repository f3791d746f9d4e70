#include "scene/images/copies.h"

#include "paint/image/view.h"
#include "trait/shared.h"

#include <string.h>

static const uint32_t BURNT = 0xff000000;

/* Images are compared by the mean colours of square cells. */
typedef struct {
    int side;
    int reach;     /* how far a redaction disturbs the pixels around it */
    int tolerance; /* out of 255 */
} Grain;

static const Grain EXACT = {1, 0, 0}, OF_PHOTOS = {8, 16, 10}, OF_ARTWORK = {8, 2, 32};

static bool has_lost_detail(const Image *image) {
    return image_is_remainder(image) && strcmp(image_source(image)->mime_type, "image/png") != 0;
}

static Grain grain_for(const Image *a, const Image *b) {
    if (!has_lost_detail(a) && !has_lost_detail(b))
        return EXACT;
    return image_has_artwork(a) || image_has_artwork(b) ? OF_ARTWORK : OF_PHOTOS;
}

/* In the pixels of the first original. */
static Rect extent_of(DynDraw object) {
    return rect_moved(rect_of_size(image_size(object_image(object))), object_pixel_origin(object));
}

static bool have_one_asset(DynDraw a, DynDraw b) {
    return strcmp(image_source(object_image(a))->key, image_source(object_image(b))->key) == 0;
}

/* What a drawing states of origins does not matter to two objects with one asset. */
bool images_coincide(DynDraw a, DynDraw b) {
    return have_one_asset(a, b) || rect_equal(extent_of(a), extent_of(b));
}

static Rect extent_in(DynDraw object, DynDraw other) {
    return rect_moved(extent_of(object), point_scale(object_pixel_origin(other), -1));
}

const Rects *redactions_beside(DynDraw object, DynDraw copy) {
    const Rects *all = images_coincide(object, copy) ? NULL : object_redactions(object);
    g_autoptr(GArray) beside = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (size_t i = 0; i < LIST_COUNT(all); i++)
        if (!rect_overlaps(rect_grown(all->at[i], -0.5), extent_in(copy, object)))
            g_array_append_val(beside, all->at[i]);
    return rects_of_array(beside);
}

const Rects *redactions_on_copy(const Rects *redactions, DynDraw from, DynDraw to) {
    return images_coincide(from, to) ? shared_ref(redactions)
                                     : rects_within(redactions, extent_in(to, from));
}

/* One side of a comparison. */
typedef struct {
    Pixels pixels;
    Point origin;
    const Rects *redactions;
    Rect sure; /* outside it, saving may have blackened what no copy showed */
} Version;

static Version version_of(DynDraw object) {
    const Image *image = object_image(object);
    return (Version){image_pixels(image), object_pixel_origin(object), object_redactions(object),
                     image_is_remainder(image) && !object_keeps_cropped(object)
                         ? object_crop(object)
                         : rect_of_size(image_size(image))};
}

static const uint32_t *pixel_of(const Version *version, double x, double y) {
    return version->pixels.argb + (size_t)(y - version->origin.y) * (size_t)version->pixels.width +
           (size_t)(x - version->origin.x);
}

static uint32_t mean_of(const Version *version, Rect cell) {
    uint32_t sums[4] = {0}, mean = 0;
    for (int y = 0; y < (int)cell.h; y++) {
        const uint32_t *row = pixel_of(version, cell.x, cell.y + y);
        for (int x = 0; x < (int)cell.w; x++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += row[x] >> 8 * channel & 0xff;
    }
    for (int channel = 0; channel < 4; channel++)
        mean |= sums[channel] / (uint32_t)(cell.w * cell.h) << 8 * channel;
    return mean;
}

/* By how much the channel in which it does so most exceeds that of `b`. */
static int excess(uint32_t a, uint32_t b, int channels) {
    int most = 0;
    for (int shift = 0; shift < 8 * channels; shift += 8)
        most = MAX(most, (int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
    return most;
}

/* A cell in which two versions differ, with its mean in each. */
typedef struct {
    Rect cell;
    uint32_t means[2];
} Difference;

typedef struct {
    Version versions[2];
    Grain grain;
    Rect area; /* that both have */
    Point next;
} Comparison;

static Comparison comparison_of(DynDraw a, DynDraw b) {
    const Rect area = rect_intersection(extent_of(a), extent_of(b));
    return (Comparison){{version_of(a), version_of(b)},
                        grain_for(object_image(a), object_image(b)),
                        area,
                        rect_origin(area)};
}

static bool rows_are_equal(const Comparison *c, double y) {
    return c->grain.side == 1 &&
           memcmp(pixel_of(&c->versions[0], c->area.x, y), pixel_of(&c->versions[1], c->area.x, y),
                  (size_t)c->area.w * sizeof(uint32_t)) == 0;
}

static bool next_difference(Comparison *c, Difference *found) {
    const Point end = rect_at(c->area, (Point){1, 1});
    const double side = c->grain.side;
    for (; c->next.y < end.y; c->next = (Point){c->area.x, c->next.y + side}) {
        if (c->next.x == c->area.x && rows_are_equal(c, c->next.y))
            continue;
        while (c->next.x < end.x) {
            const Rect cell = rect_intersection((Rect){c->next.x, c->next.y, side, side}, c->area);
            const uint32_t a = mean_of(&c->versions[0], cell), b = mean_of(&c->versions[1], cell);
            c->next.x += side;
            /* A cell that is cut short evens out less of the noise. */
            const double tolerance = c->grain.tolerance * side / MIN(cell.w, cell.h);
            if (MAX(excess(a, b, 4), excess(b, a, 4)) > tolerance) {
                *found = (Difference){cell, {a, b}};
                return true;
            }
        }
    }
    return false;
}

/* Whether it could be the other with black in it. */
static bool is_darkened(const Comparison *c, const Difference *difference, int which) {
    const uint32_t own = difference->means[which], other = difference->means[!which];
    return c->grain.side == 1 ? own == BURNT : excess(own, other, 3) <= 2 * c->grain.tolerance;
}

/* Whether that version is known to have lost the cell, or pixels near enough to disturb it. */
static bool is_given_up(const Comparison *c, Rect cell, int which) {
    const Version *version = &c->versions[which];
    const Rect near = rect_intersection(
        rect_moved(rect_grown(cell, c->grain.reach - 0.5), point_scale(version->origin, -1)),
        (Rect){0, 0, version->pixels.width, version->pixels.height});
    for (size_t i = 0; i < LIST_COUNT(version->redactions); i++)
        if (rect_overlaps(rect_rounded_out(version->redactions->at[i]), near))
            return true;
    return !rect_equal(rect_intersection(version->sure, near), near);
}

static bool is_burnt_out(const Comparison *c, const Difference *difference, int which) {
    return is_darkened(c, difference, which) && is_given_up(c, difference->cell, which);
}

static double area_of(Rect rect) {
    return rect.w > 0 && rect.h > 0 ? rect.w * rect.h : 0;
}

/* Only an image that was saved here can be a part of another. */
static bool may_be_copies(DynDraw a, DynDraw b) {
    const Rect first = extent_of(a), second = extent_of(b), both = rect_intersection(first, second);
    return 2 * area_of(both) >= MIN(area_of(first), area_of(second)) &&
           (image_is_remainder(object_image(a)) || rect_equal(both, second)) &&
           (image_is_remainder(object_image(b)) || rect_equal(both, first));
}

/* With less than half of the pixels left to go by, it could be any image. */
bool objects_show_copies(DynDraw a, DynDraw b) {
    if (have_one_asset(a, b))
        return true;
    if (!may_be_copies(a, b))
        return false;
    Comparison comparison = comparison_of(a, b);
    double burnt = 0;
    for (Difference each; next_difference(&comparison, &each); burnt += area_of(each.cell))
        if (!is_burnt_out(&comparison, &each, 0) && !is_burnt_out(&comparison, &each, 1))
            return false;
    return 2 * burnt < area_of(comparison.area);
}

Rect unlisted_burns(DynDraw before, DynDraw after) {
    if (have_one_asset(before, after) || !image_is_remainder(object_image(after)) ||
        !may_be_copies(before, after))
        return RECT_NOWHERE;
    Comparison comparison = comparison_of(before, after);
    Rect area = RECT_NOWHERE;
    for (Difference each; next_difference(&comparison, &each);) {
        if (!is_darkened(&comparison, &each, 1))
            return RECT_NOWHERE;
        if (!is_given_up(&comparison, each.cell, 1))
            area = rect_union(area, rect_grown(each.cell, comparison.grain.side - 1));
    }
    return rect_is_nowhere(area) ? area
                                 : rect_moved(rect_intersection(area, comparison.area),
                                              point_scale(object_pixel_origin(after), -1));
}
