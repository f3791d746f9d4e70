#include "object/pixels.h"

#include "trait/shared.h"

#include <string.h>

static bool has(DynDraw object, const char *name, PropertyKind kind) {
    const Property *property = object_property(object, name);
    return property && property->kind == kind;
}

Image *property_image(const Property *property, const void *self) {
    return property->kind == PROPERTY_IMAGE ? property_get(property, self).image : NULL;
}

bool object_can_hide_pixels(DynDraw object) {
    return has(object, "asset", PROPERTY_IMAGE) && has(object, "crop", PROPERTY_RECT) &&
           has(object, "redactions", PROPERTY_RECTS);
}

Image *object_image(DynDraw object) {
    return object_can_hide_pixels(object) ? object_get(object, "asset").image : NULL;
}

Rect object_crop(DynDraw object) {
    const Rects *crop = object_get(object, "crop").rects;
    return image_crop_area(object_image(object), crop ? crop->at[0] : RECT_NOWHERE);
}

void object_set_crop(DynDraw object, Rect area) {
    const bool is_all = rect_equal(area, rect_of_size(image_size(object_image(object))));
    Rects *crop = LIST_NEW(Rects, is_all ? 0 : 1);
    if (crop)
        crop->at[0] = area;
    object_set(object, "crop", (Value){.rects = crop});
    shared_unref(crop);
}

const Rects *object_redactions(DynDraw object) {
    return object_get(object, "redactions").rects;
}

static bool is_set(DynDraw object, const char *flag) {
    return has(object, flag, PROPERTY_FLAG) && object_get(object, flag).flag;
}

Transform object_pixel_transform(DynDraw object, Size size) {
    const Rect crop = object_crop(object);
    const Flip flip = {is_set(object, "flip_x"), is_set(object, "flip_y")};
    return transform_then(transform_then(transform_scaling(1, (Point){-crop.x, -crop.y}),
                                         transform_onto(rect_size(crop), rect_of_size(size))),
                          flip_transform(flip, size));
}

static bool any_encloses(const Rects *rects, Rect inner) {
    for (size_t i = 0; i < LIST_COUNT(rects); i++)
        if (rect_equal(rects->at[i], inner) || rect_encloses(rects->at[i], inner))
            return true;
    return false;
}

const Rects *rects_joined(const Rects *a, const Rects *b) {
    if (!a || shared_equal(a, b))
        return shared_ref(b);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_array_append_vals(all, a->at, (guint)a->count);
    for (size_t i = 0; i < LIST_COUNT(b); i++)
        if (!any_encloses(a, b->at[i]))
            g_array_append_val(all, b->at[i]);
    Rects *joined = LIST_NEW(Rects, all->len);
    memcpy(joined->at, all->data, all->len * sizeof(Rect));
    return joined;
}
