#include "catalog/soundness.h"

#include "object/connector.h"
#include "object/container.h"
#include "object/croppable.h"
#include "object/widget.h"

bool key_is_common(const char *key) {
    static const char *const keys[] = {"type", "id",     "parent", "name",     "x",
                                       "y",    "w",      "h",      "angle",    "opacity",
                                       "look", "locked", "hidden", "on_click", NULL};
    return g_strv_contains(keys, key);
}

static PropertyKind kind_for(const Property *property) {
    const PropertyPurpose purpose = property->purpose;
    if (purpose == PURPOSE_VALUE)
        return property->kind;
    if (purpose == PURPOSE_DEFINITION || purpose == PURPOSE_DEFINITION_NAME ||
        purpose == PURPOSE_HOPS)
        return PROPERTY_TEXT;
    if (purpose == PURPOSE_VIA)
        return PROPERTY_POINTS;
    if (purpose == PURPOSE_MASTER)
        return PROPERTY_ID;
    if (purpose == PURPOSE_ROUTE || purpose == PURPOSE_DIRECTION || purpose == PURPOSE_PROMINENCE)
        return PROPERTY_CHOICE;
    if (purpose_is_derived(purpose))
        return PROPERTY_NUMBER;
    return purpose == PURPOSE_COUNTER ? PROPERTY_INDEX : PROPERTY_FLAG;
}

static bool is_text(const char *text) {
    return text && g_utf8_validate(text, -1, NULL);
}

static bool initial_is_allowed(const Property *property) {
    const Value initial = property->initial;
    switch (property->kind) {
    case PROPERTY_NUMBER:
        return initial.number >= property->min && initial.number <= property->max;
    case PROPERTY_INDEX:
        return initial.index >= property->min && initial.index <= property->max;
    case PROPERTY_CHOICE:
        return (guint)initial.index < g_strv_length((char **)property->choices);
    case PROPERTY_TEXT:
        return !initial.text || is_text(initial.text);
    default:
        return property_owns(property) == OWNS_NOTHING || !initial.shared;
    }
}

static bool hints_are_sound(const Property *property) {
    const PanelHints *hints = &property->panel;
    const char *const words[] = {property->title, hints->unit, hints->zero};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (words[i] && !is_text(words[i]))
            return false;
    const SliderRange slider = hints->slider;
    return slider.step == 0 || (slider.step > 0 && slider.min < slider.max &&
                                slider.min >= property->min && slider.max <= property->max);
}

static const char *find_property_fault(const ObjectType *type, const Property *property) {
    if (!*property->name || !is_text(property->name))
        return "has a name that is empty or not UTF-8";
    if (key_is_common(property->name))
        return "is named like a key that every object has";
    if (property_find(type->properties, property->name) != property)
        return "is listed twice";
    if ((unsigned)property->kind >= PROPERTY_KINDS ||
        property->size != property_kinds[property->kind].size)
        return "has no kind that fits its size";
    if (property->size > type->type.size || property->offset > type->type.size - property->size)
        return "lies outside it";
    for (const Property *earlier = type->properties; earlier != property; earlier++)
        if (earlier->offset < property->offset + property->size &&
            property->offset < earlier->offset + earlier->size)
            return "overlaps another";
    if (property_owns(property) != OWNS_NOTHING && !type_vtable(&type->type, &draw_trait)->drop)
        return "owns memory, but the type has no drop";
    if (property->kind == PROPERTY_CHOICE && (!property->choices || !*property->choices))
        return "has nothing to choose from";
    if (property->purpose != PURPOSE_NONE && property->kind != kind_for(property))
        return "is of the wrong kind for its purpose";
    if (!hints_are_sound(property))
        return "has a title, a unit or a slider range that cannot be shown";
    return initial_is_allowed(property) ? NULL : "has an initial value that is out of range";
}

static const char *find_descriptor_fault(const ObjectType *type) {
    if (!is_text(type->type.name) || !*type->type.name)
        return "its name is empty or not UTF-8";
    if (!is_text(type->title) || !type->icon || !type->properties)
        return "it lacks a title, an icon or a property table";
    if (type->type.align == 0 || (type->type.align & (type->type.align - 1)) != 0)
        return "its alignment is not a power of two";
    if (!rect_contains((Rect){0, 0, COORDINATE_LIMIT, COORDINATE_LIMIT},
                       (Point){type->size.w, type->size.h}))
        return "its size is out of range";
    for (const Impl *impl = type->type.impls; impl && impl->trait; impl++)
        if (!impl->vtable)
            return "it names a trait but gives no table";
    for (const Preset *preset = type->presets; preset && preset->name; preset++)
        if (!is_text(preset->name) || !is_text(preset->title))
            return "a preset lacks a title";
    return type_vtable(&type->type, &draw_trait) ? NULL : "it does not implement Draw";
}

/* Whether the type has what its claims about itself rest on. */
static const char *find_claim_fault(const ObjectType *type) {
    if (type->is_freehand && !property_find_kind(type->properties, PROPERTY_POINTS))
        return "it is freehand, but has no points";
    if (type->is_free_text && !type_vtable(&type->type, &label_trait))
        return "it is free text, but does not implement Label";
    if (type_vtable(&type->type, &croppable_trait) &&
        !property_find_kind(type->properties, PROPERTY_IMAGE))
        return "it is Croppable, but has no image property";
    if (type_vtable(&type->type, &connector_trait) &&
        !property_find_kind(type->properties, PROPERTY_POINTS))
        return "it is a Connector, but has no points";
    const ContainerVTable *container =
        (const ContainerVTable *)type_vtable(&type->type, &container_trait);
    if (container && (container->flags & WRAPS_CHILDREN) && container->flags != WRAPS_CHILDREN)
        return "it has WRAPS_CHILDREN, which allows no other flag";
    if (container && !(container->flags & ARRANGES_CHILDREN) != !container->arrange)
        return "it has only one of ARRANGES_CHILDREN and arrange";
    if (container && container->arrange && container->flow)
        return "it has both arrange and flow";
    if (type_has_flag(type, IS_INSTANCE) &&
        !property_find_purpose(type->properties, PURPOSE_MASTER))
        return "it is an instance, but has no property for its master";
    if (type->is_variable &&
        (!type->properties->name || type->properties->kind != PROPERTY_LITERAL))
        return "it is a variable, but its first property is no literal";
    return NULL;
}

char *object_type_find_fault(const ObjectType *type) {
    const char *fault = find_descriptor_fault(type);
    fault = fault ? fault : find_claim_fault(type);
    char *table_fault = fault ? g_strdup(fault) : type_find_fault(&type->type);
    if (table_fault)
        return table_fault;
    const WidgetVTable *widget = (const WidgetVTable *)type_vtable(&type->type, &widget_trait);
    if (widget && (const AnyVTable *)widget->label != type_vtable(&type->type, &label_trait))
        return g_strdup("the Label table of its Widget is not the one in its descriptor");
    for (const Property *property = type->properties; property->name; property++) {
        fault = find_property_fault(type, property);
        if (fault)
            return g_strdup_printf("its property %s %s", property->name, fault);
    }
    return NULL;
}
