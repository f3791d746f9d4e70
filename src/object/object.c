#include "object/object.h"

#include "object/container.h"
#include "trait/shared.h"

#include <assert.h>

const ObjectType *object_type(DynDraw object) {
    /* A Draw object's Type is the first member of an ObjectType. */
    return (const ObjectType *)object.vtable->any.type;
}

BoxDraw object_new(const ObjectType *type) {
    const BoxDraw object = {.any = box_new(type_vtable(&type->type, &draw_trait))};
    properties_init(type->properties, object.data);
    return object;
}

BoxDraw object_new_furnished(const ObjectType *type) {
    const BoxDraw object = object_new(type);
    if (type->furnish)
        type->furnish(object.data);
    return object;
}

BoxDraw object_clone(DynDraw object) {
    const BoxDraw clone = {.any = box_from(object.any.vtable, object.data)};
    properties_retain(object_type(object)->properties, clone.data);
    return clone;
}

bool object_equal(DynDraw a, DynDraw b) {
    const ObjectType *type = object_type(a);
    return dyn_downcast(b.any, &type->type) && properties_equal(type->properties, a.data, b.data);
}

const Property *object_property(DynDraw object, const char *name) {
    return property_find(object_type(object)->properties, name);
}

Value object_get(DynDraw object, const char *name) {
    const Property *property = object_property(object, name);
    assert(property);
    return property_get(property, object.data);
}

void object_set(DynDraw object, const char *name, Value value) {
    const Property *property = object_property(object, name);
    assert(property);
    property_set(property, object.data, value);
}

const Property *object_points_property(DynDraw object) {
    return property_find_kind(object_type(object)->properties, PROPERTY_POINTS);
}

const Property *object_via_property(DynDraw object) {
    return property_find_purpose(object_type(object)->properties, PURPOSE_VIA);
}

static void set_points(DynDraw object, const Property *property, const Point *at, size_t count) {
    Points *points = LIST_NEW(Points, count);
    for (size_t i = 0; i < count; i++)
        points->at[i] = at[i];
    property_set(property, object.data, (Value){.points = points});
    shared_unref(points);
}

void object_place_points(DynDraw object, const Property *property, const Point *at, size_t count,
                         Rect *box, double angle) {
    const Property *other = property->purpose == PURPOSE_VIA ? object_points_property(object)
                                                             : object_via_property(object);
    const Points *kept = other ? property_get(other, object.data).points : NULL;
    const size_t total = count + LIST_COUNT(kept);
    g_autofree Point *all = total > count ? g_new(Point, total) : NULL;
    for (size_t i = 0; all && i < total; i++)
        all[i] = i < count ? at[i]
                           : transform_point(transform_rotation(angle, rect_center(*box)),
                                             rect_at(*box, kept->at[i - count]));
    const Points *fractions = points_new(all ? all : at, total, box);
    if (all) {
        set_points(object, property, fractions->at, count);
        set_points(object, other, fractions->at + count, total - count);
    } else {
        property_set(property, object.data, (Value){.points = fractions});
    }
    shared_unref(fractions);
}

bool object_shows_image(DynDraw object) {
    return property_find_kind(object_type(object)->properties, PROPERTY_IMAGE) != NULL;
}

bool object_is_backdrop(DynDraw object) {
    return object_is_boxed_container(object) || object_shows_image(object);
}

bool object_flag_for(DynDraw object, PropertyPurpose purpose) {
    const Property *property = property_find_purpose(object_type(object)->properties, purpose);
    return property && property_get(property, object.data).flag;
}
