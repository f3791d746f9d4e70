#include "editor/images/lookalikes.h"

#include "editor/images/markup.h"
#include "object/pixels.h"
#include "paint/cairo/painter.h"
#include "scene/query.h"

#include <string.h>

/* Unless they can be compared exactly, it is by the mean colours of cells of this many pixels. */
enum { CELL_SIDE = 8, TOLERANCE = 24, LONGEST_SIDE = 2048 };

/* Without its redactions, which the other may not have yet. */
static Image *painted(const Scene *scene, size_t index, Transform to_pixels, Size size) {
    const DynDraw object = scene_object(scene, index);
    const Pixels pixels = {g_new0(uint32_t, (size_t)(size.w * size.h)), (int)size.w, (int)size.h};
    cairo_surface_t *surface = surface_of_pixels(pixels);
    BoxPainter painter =
        cairo_painter_new(surface, surface_area(surface),
                          transform_then(pixels_to_document(scene, index), to_pixels));
    g_autoptr(Image) shown = image_cut(object_image(object), object_crop(object), NULL, 0);
    paint_image(painter.ref, shown, object_crop(object));
    box_drop(&painter.any);
    cairo_surface_destroy(surface);
    return image_new(pixels, (ImageSource){0});
}

static bool differ(uint32_t a, uint32_t b, int tolerance) {
    for (int shift = 0; shift < 24; shift += 8)
        if (ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > tolerance)
            return true;
    return false;
}

/* The share of the pixels in which both are opaque; 0 if any of those differs. */
static double share_alike(Pixels a, Pixels b, int tolerance) {
    const size_t count = (size_t)a.width * (size_t)a.height;
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        if ((a.argb[i] & b.argb[i]) >> 24 != 0xff)
            continue;
        if (differ(a.argb[i], b.argb[i], tolerance))
            return 0;
        alike++;
    }
    return (double)alike / (double)count;
}

static bool is_lossless(const Scene *scene, size_t index) {
    const Image *image = object_image(scene_object(scene, index));
    return strcmp(image_source(image)->mime_type, "image/png") == 0;
}

static bool moves_by_whole_pixels(Transform t) {
    return fabs(t.xx - 1) + fabs(t.yy - 1) + fabs(t.xy) + fabs(t.yx) + fabs(t.dx - round(t.dx)) +
               fabs(t.dy - round(t.dy)) <
           1e-6;
}

static double box_area(const Scene *scene, size_t index) {
    return scene_box(scene, index).w * scene_box(scene, index).h;
}

bool images_look_alike(const Scene *scene, size_t first, size_t second) {
    if (box_area(scene, first) > box_area(scene, second))
        return images_look_alike(scene, second, first);
    const Rect crop = object_crop(scene_object(scene, first));
    const Transform to_first = transform_inverse(pixels_to_document(scene, first));
    const Transform between = transform_then(pixels_to_document(scene, second), to_first);
    const bool is_exact =
        is_lossless(scene, first) && is_lossless(scene, second) && moves_by_whole_pixels(between);
    const double scale =
        is_exact ? 1
                 : MIN(1 / MAX(transform_scale(between), 1), LONGEST_SIDE / MAX(crop.w, crop.h));
    const double cell = is_exact ? 1 : CELL_SIDE;
    const Size cells = {ceil(crop.w * scale / cell), ceil(crop.h * scale / cell)};
    if (!(cells.w >= 1 && cells.h >= 1))
        return false;
    const Size size = {cells.w * cell, cells.h * cell};
    const Transform to_pixels =
        transform_then(to_first, transform_inverse(transform_onto(size, crop)));
    g_autoptr(Image) a = painted(scene, first, to_pixels, size),
                     b = painted(scene, second, to_pixels, size);
    return share_alike(image_pixels_for(a, cells), image_pixels_for(b, cells),
                       is_exact ? 0 : TOLERANCE) >= 0.5;
}
