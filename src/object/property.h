/* Property tables. A type lists its fields once, and that list drives loading, saving, cloning,
 * comparing and inspecting it. A table ends with an entry that has no name. */
#pragma once

#include "object/value.h"

typedef enum {
    PROPERTY_FLAG,
    PROPERTY_INDEX,
    PROPERTY_CHOICE,
    PROPERTY_NUMBER,
    PROPERTY_COLOR,
    PROPERTY_ID,
    PROPERTY_IMAGE,
    PROPERTY_TEXT, /* never NULL; this kind and those below are shared blocks */
    PROPERTY_TEXTS,
    PROPERTY_POINTS,
    PROPERTY_RECT, /* Rects, with one at most */
    PROPERTY_RECTS,
    PROPERTY_SPANS, /* of the object's label */
    PROPERTY_STEPS,
} PropertyKind;

typedef struct {
    const char *name;
    PropertyKind kind;
    size_t offset, size;
    Value initial;              /* what a file means by leaving it out */
    double min, max;            /* of a number or an index */
    const char *const *choices; /* the names of a choice's values, up to a NULL */
    bool is_set_on_canvas;      /* so the property panel has no row for it */
    bool is_style;  /* it says how the object looks: it is remembered, and copied as style */
    bool is_length; /* it is a number of units, which grows with an image that the object is on */
    /* True while the value must not leave the object. NULL: it always may. */
    bool (*is_secret)(const void *self);
    /* Stands in for property_set, where one property must follow another. NULL: none does. */
    void (*set)(void *self, Value value);
} Property;

/* The start of an entry. It does not compile unless the member has the C type of its kind. */
#define PROPERTY(Struct, member, property_kind, CType)                                             \
    .name = #member, .kind = (property_kind), .offset = offsetof(Struct, member),                  \
    .size = _Generic(((Struct *)0)->member, CType                                                  \
                     : sizeof(CType))

#define FLAG(Struct, member) PROPERTY(Struct, member, PROPERTY_FLAG, bool)
#define TEXT(Struct, member) PROPERTY(Struct, member, PROPERTY_TEXT, const char *)
#define COLOR(Struct, member, value)                                                               \
    PROPERTY(Struct, member, PROPERTY_COLOR, Color), .initial.color = (value), .is_style = true
#define NUMBER(Struct, member, value, low, high)                                                   \
    PROPERTY(Struct, member, PROPERTY_NUMBER, double), .initial.number = (value), .min = (low),    \
                                                       .max = (high)
#define LENGTH(Struct, member, value, low, high)                                                   \
    NUMBER(Struct, member, value, low, high), .is_length = true
#define CHOICE(Struct, member, names)                                                              \
    PROPERTY(Struct, member, PROPERTY_CHOICE, int), .choices = (names), .is_style = true

/* A fine point of the style. Of these, only line_height and head_size have a row in the property
 * panel. */
#define FINE_STYLE .is_style = true, .is_set_on_canvas = true

/* Entries that many types have. */
#define FONT(Struct) TEXT(Struct, font), .initial.text = FONT_DEFAULT, .is_style = true
#define FONT_SIZE(Struct, value) LENGTH(Struct, font_size, value, 1, 2000), .is_style = true
#define LINE_HEIGHT(Struct) NUMBER(Struct, line_height, 0, 0, 10), FINE_STYLE
#define RADIUS(Struct, value) LENGTH(Struct, radius, value, 0, COORDINATE_LIMIT), .is_style = true
#define STROKE_WIDTH(Struct) LENGTH(Struct, stroke_width, 2, 0, 200), .is_style = true

const char *property_kind_name(PropertyKind kind);

const Property *property_find(const Property *table, const char *name);
const Property *property_find_kind(const Property *table, PropertyKind kind);

/* The value is borrowed from the object. */
Value property_get(const Property *property, const void *self);

/* Copies text, and takes a new reference to a list or an image. Numbers are kept in range. */
void property_set(const Property *property, void *self, Value value);

bool property_is_secret(const Property *property, const void *self);
bool property_is_initial(const Property *property, const void *self);
bool property_values_equal(const Property *property, Value a, Value b);
bool property_equal(const Property *property, const void *a, const void *b);

/* Gives zeroed memory its initial values. */
void properties_init(const Property *table, void *self);

/* Makes a bytewise copy into a clone, by taking its own references. */
void properties_retain(const Property *table, void *self);

/* The body of a type's drop. */
void properties_release(const Property *table, void *self);

bool properties_equal(const Property *table, const void *a, const void *b);
