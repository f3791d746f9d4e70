#include "paint/cairo/image.h"

#include "paint/cairo/path.h"
#include "paint/image/view.h"

typedef struct {
    cairo_t *cr;
    Transform transform;
    Rect visible;
} Target;

/* What may be visible, in the coordinates that `to_pixels` maps from. */
static Rect seen_through(const Target *target, Transform to_pixels) {
    return transform_rect(transform_inverse(to_pixels), rect_grown(target->visible, 1));
}

/* pixman steps through an image in 16.16 fixed point, and cairo fails the surface if it cannot. */
static bool is_too_thin(Transform to_pixels) {
    const Transform step = transform_inverse(to_pixels);
    return !(fabs(step.xx) + fabs(step.xy) + fabs(step.yx) + fabs(step.yy) < INT16_MAX);
}

/* Fills `area` from the image as it lies in `box`. */
static void fill_from(const Target *target, Rect area, Image *image, Rect box) {
    const double scale = transform_scale(target->transform);
    const Transform from_image =
        transform_then(transform_onto(image_size(image), box), target->transform);
    if (transform_scale(from_image) < 1e-9)
        return;
    g_auto(ImageView) view =
        image_view(image, (Size){box.w * scale, box.h * scale}, seen_through(target, from_image));
    if (!view.argb)
        return;
    const Transform to_pixels =
        transform_then(transform_onto((Size){view.width, view.height}, view.place), from_image);
    if (is_too_thin(to_pixels))
        return;
    /* Threads share the pixels, but never a surface. */
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)view.argb, CAIRO_FORMAT_ARGB32, view.width, view.height, 4 * view.stride);
    const Path outline = path_box(area, 0);
    cairo_t *cr = target->cr;
    cairo_save(cr);
    trace_area(cr, &outline, target->transform, target->visible);
    set_matrix(cr, to_pixels);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(surface);
}

/* So that a tile's pixels are the target's own, and are not blurred between two of them. */
static Rect on_whole_pixels(Rect box, Size whole, Transform transform) {
    if (transform.xy != 0 || transform.yx != 0)
        return box;
    const Rect at = transform_rect(transform, box);
    return transform_rect(transform_inverse(transform),
                          (Rect){floor(at.x + 0.501), floor(at.y + 0.501), whole.w, whole.h});
}

static void paint_sheets(const Target *target, Image *image, Rect box, Size whole,
                         Patience patience) {
    const Transform to_box = transform_onto(whole, box);
    const Rect all = rect_of_size(whole);
    const Rect seen =
        rect_intersection(seen_through(target, transform_then(to_box, target->transform)), all);
    const Point first = {floor(seen.x / ARTWORK_TILE_SIDE) * ARTWORK_TILE_SIDE,
                         floor(seen.y / ARTWORK_TILE_SIDE) * ARTWORK_TILE_SIDE};
    cairo_save(target->cr);
    if (MAX(whole.w, whole.h) > ARTWORK_TILE_SIDE) /* or turned tiles would have seams */
        cairo_set_antialias(target->cr, CAIRO_ANTIALIAS_NONE);
    for (int y = 0; seen.h > 0 && first.y + y < seen.y + seen.h; y += ARTWORK_TILE_SIDE)
        for (int x = 0; seen.w > 0 && first.x + x < seen.x + seen.w; x += ARTWORK_TILE_SIDE) {
            const Rect part = rect_intersection(
                (Rect){first.x + x, first.y + y, ARTWORK_TILE_SIDE, ARTWORK_TILE_SIDE}, all);
            const Rect area = transform_rect(to_box, part);
            g_autoptr(Image) sheet = artwork_tile_get(image, whole, part, patience);
            g_autoptr(Image) stand_in = sheet ? NULL : artwork_stand_in(image);
            fill_from(target, area, sheet ? sheet : stand_in, sheet ? area : box);
        }
    cairo_restore(target->cr);
}

void cairo_paint_image(cairo_t *cr, Image *image, Rect box, Transform transform, Rect visible,
                       Patience patience) {
    const Target target = {cr, transform, visible};
    const double scale = transform_scale(transform);
    const Size whole = {round(box.w * scale), round(box.h * scale)};
    if (image_needs_artwork(image, whole) && MIN(whole.w, whole.h) >= 1)
        paint_sheets(&target, image, on_whole_pixels(box, whole, transform), whole, patience);
    else
        fill_from(&target, box, image, box);
}
