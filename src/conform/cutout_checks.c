#include "conform/cutout_checks.h"

#include "conform/drawing_checks.h"
#include "conform/mismatch.h"
#include "object/pixels.h"
#include "trait/shared.h"

/* The test image is black where it is shown, but for a white landmark off the crop's centre. */
enum { SIDE = 32 };
static const Rect CROP = {12, 8, 16, 16}, REDACTED = {20, 16, 6, 6}, LANDMARK = {14, 10, 6, 6};
static const uint32_t BLACK = 0xff000000, WHITE = 0xffffffff;

/* One unit of the object is one pixel of its thumbnail. */
static const DrawContext context = {{THUMBNAIL_SIDE, THUMBNAIL_SIDE}, .theme = &theme_document};

static Image *test_image(uint32_t hidden, uint32_t landmark) {
    const Pixels pixels = {g_new(uint32_t, (size_t)SIDE * SIDE), SIDE, SIDE};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const Point at = {x + 0.5, y + 0.5};
            const bool is_shown = rect_contains(CROP, at) && !rect_contains(REDACTED, at);
            pixels.argb[y * SIDE + x] = rect_contains(LANDMARK, at) ? landmark
                                        : is_shown                  ? BLACK
                                                                    : hidden;
        }
    return image_new(pixels, (ImageSource){0});
}

static const Rects *list_of(Rect rect) {
    Rects *list = LIST_NEW(Rects, 1);
    list->at[0] = rect;
    return list;
}

static bool holds(DynDraw object, const Cutout *wanted) {
    const Cutout held = croppable_cutout(croppable_of(object));
    return held.asset == wanted->asset && shared_equal(held.crop, wanted->crop) &&
           shared_equal(held.redactions, wanted->redactions) && held.origin_x == wanted->origin_x &&
           held.origin_y == wanted->origin_y && held.keep_cropped == wanted->keep_cropped;
}

/* Sets the properties in the table's order, as reading a file does. */
static bool properties_hold(DynDraw object, const Cutout *wanted) {
    BoxDraw copy = object_new(object_type(object));
    for (const Property *p = object_type(object)->properties; p->name; p++)
        property_set(p, copy.data, property_get(p, object.data));
    const bool is_held = holds(copy.ref, wanted);
    box_drop(&copy.any);
    return is_held;
}

static void put_rects(GString *out, const char *name, const Rects *rects) {
    g_string_append_printf(out, " %s [", name);
    for (size_t i = 0; i < LIST_COUNT(rects); i++)
        g_string_append_printf(out, "%s%g %g %g %g", i > 0 ? ", " : "", rects->at[i].x,
                               rects->at[i].y, rects->at[i].w, rects->at[i].h);
    g_string_append_c(out, ']');
}

static char *cutout_text(const Cutout *cutout, const Image *given) {
    GString *out = g_string_new(cutout->asset == given ? "the image" : "another image");
    put_rects(out, "crop", cutout->crop);
    put_rects(out, "redactions", cutout->redactions);
    g_string_append_printf(out, " origin %g %g keep_cropped %d", (double)cutout->origin_x,
                           (double)cutout->origin_y, cutout->keep_cropped);
    return g_string_free(out, FALSE);
}

static const char *find_keeping_fault(DynDraw object, const Cutout *cutout) {
    croppable_set_cutout(croppable_of(object), cutout);
    if (!holds(object, cutout)) {
        const Cutout held = croppable_cutout(croppable_of(object));
        g_autofree char *expected = cutout_text(cutout, cutout->asset);
        g_autofree char *got = cutout_text(&held, cutout->asset);
        return mismatch("cutout does not give what was set", expected, got);
    }
    if (!properties_hold(object, cutout))
        return "part of its cutout is in no property";
    const Property *first = property_find_kind(object_type(object)->properties, PROPERTY_IMAGE);
    return property_image(first, object.data) == cutout->asset
               ? NULL
               : "the image that it crops is not its first image property";
}

static Picture *picture_with(DynDraw object, uint32_t hidden, uint32_t landmark) {
    g_autoptr(Image) image = test_image(hidden, landmark);
    object_set_image(object, image);
    return draw_record(object, &context);
}

static uint32_t pixel_of(const Picture *picture, Point at) {
    g_autoptr(GBytes) thumbnail = thumbnail_of(picture, rect_of_size(context.size));
    const uint32_t *argb = g_bytes_get_data(thumbnail, NULL);
    return argb[(int)at.y * THUMBNAIL_SIDE + (int)at.x];
}

/* It compares pictures, so that a type may tint its image or paint over it. */
static const char *find_showing_fault(DynDraw object) {
    g_autoptr(Picture) plain = picture_with(object, BLACK, BLACK);
    g_autoptr(Picture) with_secrets = picture_with(object, WHITE, BLACK);
    if (!pictures_look_alike(plain, with_secrets))
        return "it shows pixels that are cropped or redacted";
    g_autoptr(Picture) with_landmark = picture_with(object, BLACK, WHITE);
    const Point at =
        transform_point(object_pixel_transform(object, context.size), rect_center(LANDMARK));
    return pixel_of(plain, at) != pixel_of(with_landmark, at)
               ? NULL
               : "its pixels are not where its cutout puts them";
}

static const char *find_flipped_fault(DynDraw object, PropertyPurpose side) {
    const Property *flip = property_find_purpose(object_type(object)->properties, side);
    if (!flip)
        return NULL;
    property_set(flip, object.data, (Value){.flag = true});
    return find_showing_fault(object);
}

const char *find_cutout_fault(const ObjectType *type) {
    if (!type_vtable(&type->type, &croppable_trait))
        return NULL;
    g_autoptr(Image) image = test_image(BLACK, BLACK);
    Cutout cutout = {image, list_of(CROP), list_of(REDACTED), 3, 5, .keep_cropped = true};
    BoxDraw object = object_new(type);
    const char *fault = find_keeping_fault(object.ref, &cutout);
    cutout.keep_cropped = false;
    fault = fault ? fault : find_keeping_fault(object.ref, &cutout);
    fault = fault ? fault : find_showing_fault(object.ref);
    fault = fault ? fault : find_flipped_fault(object.ref, PURPOSE_FLIP_X);
    fault = fault ? fault : find_flipped_fault(object.ref, PURPOSE_FLIP_Y);
    box_drop(&object.any);
    shared_unref(cutout.crop);
    shared_unref(cutout.redactions);
    return fault;
}
