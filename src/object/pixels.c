#include "object/pixels.h"

#include "object/flip.h"
#include "trait/shared.h"

#include <string.h>

static bool has(DynDraw object, const char *name, PropertyKind kind) {
    const Property *property = object_property(object, name);
    return property && property->kind == kind;
}

bool image_is_remainder(const Image *image) {
    return g_str_has_prefix(image_source(image)->key, REMAINDER_PREFIX);
}

Image *property_image(const Property *property, const void *self) {
    return property->kind == PROPERTY_IMAGE ? property_get(property, self).image : NULL;
}

bool object_can_hide_pixels(DynDraw object) {
    return has(object, "asset", PROPERTY_IMAGE) && has(object, "crop", PROPERTY_RECT) &&
           has(object, "redactions", PROPERTY_RECTS);
}

bool object_can_be_trimmed(DynDraw object) {
    return object_can_hide_pixels(object) && has(object, "keep_cropped", PROPERTY_FLAG) &&
           has(object, "origin_x", PROPERTY_NUMBER) && has(object, "origin_y", PROPERTY_NUMBER);
}

bool property_is_cropped(const Property *property, DynDraw object) {
    return strcmp(property->name, "asset") == 0 && object_can_hide_pixels(object);
}

/* A file that has cropped pixels keeps them, unless it says otherwise. */
bool property_needs_stating(const Property *property, DynDraw object) {
    if (property->kind == PROPERTY_FLAG && strcmp(property->name, "keep_cropped") == 0 &&
        object_can_be_trimmed(object) && object_property(object, "crop")->set)
        return property_get(property, object.data).flag !=
               (object_get(object, "crop").rects != NULL);
    return !property_is_initial(property, object.data);
}

Image *object_image(DynDraw object) {
    return object_can_hide_pixels(object) ? object_get(object, "asset").image : NULL;
}

Rect object_crop(DynDraw object) {
    const Rects *crop = object_get(object, "crop").rects;
    return image_crop_area(object_image(object), crop ? crop->at[0] : RECT_NOWHERE);
}

bool object_keeps_cropped(DynDraw object) {
    return !object_can_be_trimmed(object) || object_get(object, "keep_cropped").flag;
}

void object_set_keeps_cropped(DynDraw object, bool keeps) {
    if (object_can_be_trimmed(object))
        object_set(object, "keep_cropped", (Value){.flag = keeps});
}

void object_set_crop(DynDraw object, Rect area) {
    const bool is_all = rect_equal(area, rect_of_size(image_size(object_image(object))));
    const bool keeps = object_keeps_cropped(object);
    Rects *crop = LIST_NEW(Rects, is_all ? 0 : 1);
    if (crop)
        crop->at[0] = area;
    object_set(object, "crop", (Value){.rects = crop});
    object_set_keeps_cropped(object, keeps);
    shared_unref(crop);
}

Point object_pixel_origin(DynDraw object) {
    return object_can_be_trimmed(object) ? (Point){round(object_get(object, "origin_x").number),
                                                   round(object_get(object, "origin_y").number)}
                                         : (Point){0};
}

static void set_pixel_origin(DynDraw object, Point origin) {
    if (!object_can_be_trimmed(object))
        return;
    object_set(object, "origin_x", (Value){.number = origin.x});
    object_set(object, "origin_y", (Value){.number = origin.y});
}

void object_trim(DynDraw object, Image *part, Rect area) {
    const Rect crop = rect_moved(object_crop(object), point_scale(rect_origin(area), -1));
    const Rects *redactions = rects_within(object_redactions(object), area);
    object_set(object, "asset", (Value){.image = part});
    object_set_crop(object, crop);
    object_set(object, "redactions", (Value){.rects = redactions});
    set_pixel_origin(object, point_add(object_pixel_origin(object), rect_origin(area)));
    shared_unref(redactions);
}

void object_forget_original(DynDraw object) {
    object_set_crop(object, object_crop(object));
    object_set_keeps_cropped(object, false);
    set_pixel_origin(object, (Point){0});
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
