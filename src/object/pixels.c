#include "object/pixels.h"

#include "object/flip.h"
#include "trait/shared.h"

#include <string.h>

bool image_is_remainder(const Image *image) {
    return g_str_has_prefix(image_source(image)->key, REMAINDER_PREFIX);
}

Image *property_image(const Property *property, const void *self) {
    return property->kind == PROPERTY_IMAGE ? property_get(property, self).image : NULL;
}

bool property_is_cropped(const Property *property, DynDraw object) {
    return object_image(object) &&
           property == property_find_kind(object_type(object)->properties, PROPERTY_IMAGE);
}

static Cutout cutout_of(DynDraw object) {
    return croppable_cutout(croppable_of(object));
}

static void set_cutout_of(DynDraw object, const Cutout *cutout) {
    croppable_set_cutout(croppable_of(object), cutout);
}

Image *object_image(DynDraw object) {
    return croppable_of(object).vtable ? cutout_of(object).asset : NULL;
}

void object_set_image(DynDraw object, Image *image) {
    Cutout cutout = cutout_of(object);
    cutout.asset = image;
    set_cutout_of(object, &cutout);
}

Rect object_crop(DynDraw object) {
    const Cutout cutout = cutout_of(object);
    return cutout_area(&cutout);
}

void object_set_crop(DynDraw object, Rect area) {
    Cutout cutout = cutout_of(object);
    const bool is_all = rect_equal(area, rect_of_size(image_size(cutout.asset)));
    Rects *crop = LIST_NEW(Rects, is_all ? 0 : 1);
    if (crop)
        crop->at[0] = area;
    cutout.crop = crop;
    set_cutout_of(object, &cutout);
    shared_unref(crop);
}

bool object_keeps_cropped(DynDraw object) {
    return cutout_of(object).keep_cropped;
}

void object_set_keeps_cropped(DynDraw object, bool keeps) {
    Cutout cutout = cutout_of(object);
    cutout.keep_cropped = keeps;
    set_cutout_of(object, &cutout);
}

Point object_pixel_origin(DynDraw object) {
    const Cutout cutout = cutout_of(object);
    return (Point){round(cutout.origin_x), round(cutout.origin_y)};
}

static void set_pixel_origin(DynDraw object, Point origin) {
    Cutout cutout = cutout_of(object);
    cutout.origin_x = origin.x;
    cutout.origin_y = origin.y;
    set_cutout_of(object, &cutout);
}

void object_trim(DynDraw object, Image *part, Rect area) {
    const Rect crop = rect_moved(object_crop(object), point_scale(rect_origin(area), -1));
    const Rects *redactions = rects_within(object_redactions(object), area);
    object_set_image(object, part);
    object_set_crop(object, crop);
    object_set_redactions(object, redactions);
    set_pixel_origin(object, point_add(object_pixel_origin(object), rect_origin(area)));
    shared_unref(redactions);
}

void object_forget_original(DynDraw object) {
    object_set_crop(object, object_crop(object));
    object_set_keeps_cropped(object, false);
    set_pixel_origin(object, (Point){0});
}

const Rects *object_redactions(DynDraw object) {
    return cutout_of(object).redactions;
}

void object_set_redactions(DynDraw object, const Rects *redactions) {
    Cutout cutout = cutout_of(object);
    cutout.redactions = redactions;
    set_cutout_of(object, &cutout);
}

Transform object_pixel_transform(DynDraw object, Size size) {
    const Cutout cutout = cutout_of(object);
    return cutout_transform(&cutout, size);
}

static bool any_encloses(const Rects *rects, Rect inner) {
    for (size_t i = 0; i < LIST_COUNT(rects); i++)
        if (rect_equal(rects->at[i], inner) || rect_encloses(rects->at[i], inner))
            return true;
    return false;
}

const Rects *rects_of_array(const GArray *array) {
    Rects *rects = LIST_NEW(Rects, array->len);
    if (rects)
        memcpy(rects->at, array->data, array->len * sizeof(Rect));
    return rects;
}

const Rects *rects_joined(const Rects *a, const Rects *b) {
    if (!a || shared_equal(a, b))
        return shared_ref(b);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_array_append_vals(all, a->at, (guint)a->count);
    for (size_t i = 0; i < LIST_COUNT(b); i++)
        if (!any_encloses(a, b->at[i]))
            g_array_append_val(all, b->at[i]);
    return rects_of_array(all);
}

const Rects *rects_within(const Rects *rects, Rect area) {
    g_autoptr(GArray) inside = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (size_t i = 0; i < LIST_COUNT(rects); i++) {
        const Rect part = rect_moved(rect_intersection(rect_rounded_out(rects->at[i]), area),
                                     (Point){-area.x, -area.y});
        if (part.w > 0 && part.h > 0 && !rect_is_nowhere(rects->at[i]))
            g_array_append_val(inside, part);
    }
    return rects_of_array(inside);
}
