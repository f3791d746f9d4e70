/* Crops and redactions, and the views that show nothing of what they hide. */
#include "paint/image/parts.h"

#include <string.h>

static const uint32_t REDACTED = 0xff000000;

static Rect whole_pixels(Rect r, Rect within) {
    return rect_is_nowhere(r) ? r : rect_intersection(rect_rounded_out(r), within);
}

Rect image_crop_area(const Image *image, Rect crop) {
    const Rect all = rect_of_size(image_size(image)), area = whole_pixels(crop, all);
    return area.w > 0 && area.h > 0 ? area : all;
}

Image *image_cut(Image *image, Rect crop, const Rect *redactions, size_t count) {
    const Rect area = image_crop_area(image, crop);
    if (count == 0 && rect_equal(area, rect_of_size(image->size)))
        return image_ref(image);
    /* A cut of a cut is one of the original, with the redactions of both. */
    const Cut first = image->cut;
    const Point shift = rect_origin(first.area);
    Cut cut = {image_ref(first.from ? first.from : image), rect_moved(area, shift),
               g_new(Rect, first.count + count), 0};
    for (size_t i = 0; i < first.count + count; i++) {
        const Rect hidden = whole_pixels(
            i < count ? rect_moved(redactions[i], shift) : first.redactions[i - count], cut.area);
        if (hidden.w > 0 && hidden.h > 0)
            cut.redactions[cut.count++] = hidden;
    }
    Image *made = image_derived(image, (Pixels){NULL, (int)area.w, (int)area.h});
    made->cut = cut;
    return made;
}

void cut_redact(Pixels pixels, const Cut *cut, Transform place) {
    for (size_t i = 0; i < cut->count; i++) {
        const Rect hidden = whole_pixels(transform_rect(place, cut->redactions[i]),
                                         (Rect){0, 0, pixels.width, pixels.height});
        for (int y = 0; y < (int)hidden.h; y++)
            for (int x = 0; x < (int)hidden.w; x++)
                *pixel_at(pixels, (int)hidden.x + x, (int)hidden.y + y) = REDACTED;
    }
}

Pixels cut_copy(Pixels from, Rect area, const Cut *cut, double scale) {
    const Pixels copy = pixels_new((int)area.w, (int)area.h);
    for (int y = 0; y < copy.height; y++)
        memcpy(pixel_at(copy, 0, y), pixel_at(from, (int)area.x, (int)area.y + y),
               (size_t)copy.width * sizeof *copy.argb);
    cut_redact(copy, cut, transform_scaling(scale, point_scale(rect_origin(area), -1)));
    return copy;
}

bool cut_hides_only_black(const Image *image) {
    const Pixels pixels = image_pixels(original_of(image));
    for (size_t i = 0; i < image->cut.count; i++) {
        const Rect hidden = image->cut.redactions[i];
        for (int y = 0; y < (int)hidden.h; y++)
            for (int x = 0; x < (int)hidden.w; x++)
                if (*pixel_at(pixels, (int)hidden.x + x, (int)hidden.y + y) != REDACTED)
                    return false;
    }
    return true;
}

/* The pixels of the original at `scale` into which nothing from outside the area was averaged. */
static Rect unmixed_pixels(Rect area, Size original, double scale) {
    const Point end = rect_at(area, (Point){1, 1});
    const double x = ceil(area.x * scale), y = ceil(area.y * scale);
    return (Rect){x, y, (end.x < original.w ? floor(end.x * scale) : ceil(end.x * scale)) - x,
                  (end.y < original.h ? floor(end.y * scale) : ceil(end.y * scale)) - y};
}

bool cut_is_finer_than_draft(const Image *image) {
    const Image *original = original_of(image);
    const Rect part =
        unmixed_pixels(cut_of(image).area, original->size, ldexp(1, -original->pyramid->first));
    return part.w < 1 || part.h < 1;
}

ImageView image_view(Image *image, Size shown, Rect area) {
    enum { FILTER_REACH = 2 };
    if (cut_is_finer_than_draft(image))
        return (ImageView){0};
    const Image *original = original_of(image);
    const Cut cut = cut_of(image);
    int depth = MAX(pyramid_depth_for(image->size, shown), original->pyramid->first) + 1;
    Rect part = {0};
    while (depth > 0 && (part.w < 1 || part.h < 1))
        part = unmixed_pixels(cut.area, original->size, ldexp(1, -(--depth)));
    const double scale = ldexp(1, -depth);
    const Transform to_level = transform_scaling(scale, point_scale(rect_origin(cut.area), scale));
    const Rect needed =
        whole_pixels(rect_grown(transform_rect(to_level, area), FILTER_REACH), part);
    /* Even if nothing is copied, for pixman paints nothing from an image of the longest side. */
    part = needed.w > 0 && needed.h > 0 ? needed : part;
    const Pixels level = image_level(original, depth);
    ImageView view = {.argb = pixel_at(level, (int)part.x, (int)part.y), .stride = level.width};
    if (cut.count > 0) {
        view.argb = view.owned = cut_copy(level, part, &cut, scale).argb;
        view.stride = (int)part.w;
    }
    view.width = (int)part.w;
    view.height = (int)part.h;
    view.place = transform_rect(transform_inverse(to_level), part);
    return view;
}

void image_view_finish(ImageView *view) {
    g_free(view->owned);
}

GBytes *image_identity(const Image *image) {
    const Cut cut = cut_of(image);
    GByteArray *identity = g_byte_array_new();
    g_byte_array_append(identity, (const guint8 *)&original_of(image)->serial, sizeof(unsigned));
    g_byte_array_append(identity, (const guint8 *)&cut.area, sizeof cut.area);
    g_byte_array_append(identity, (const guint8 *)cut.redactions,
                        (guint)(cut.count * sizeof *cut.redactions));
    return g_byte_array_free_to_bytes(identity);
}

bool images_are_same(const Image *a, const Image *b) {
    g_autoptr(GBytes) first = image_identity(a);
    g_autoptr(GBytes) second = image_identity(b);
    return g_bytes_equal(first, second);
}
