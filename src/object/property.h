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
    PROPERTY_TEXT, /* never NULL */
    PROPERTY_TEXTS,
    PROPERTY_POINTS,
    PROPERTY_RECT, /* Rects, with one at most */
    PROPERTY_RECTS,
    PROPERTY_SPANS, /* the spans of the object's label */
    PROPERTY_STEPS,
    PROPERTY_PAIRS,
    PROPERTY_LITERAL,
} PropertyKind;

enum { PROPERTY_KINDS = PROPERTY_LITERAL + 1 };

/* What a value refers to, and so what cloning and dropping it must count. */
typedef enum { OWNS_NOTHING, OWNS_IMAGE, OWNS_TEXT, OWNS_LIST } Ownership;

/* What all the properties of one kind have in common. */
typedef struct {
    const char *name;
    size_t size; /* of the struct member that holds the value */
    Ownership owns;
    bool has_range;   /* the property's min and max apply */
    bool has_default; /* the initial value means something; otherwise it is just "none" */
} KindDescriptor;

extern const KindDescriptor property_kinds[PROPERTY_KINDS];

typedef enum {
    PANEL_USUAL, /* the Style section if the property is style, and otherwise the object's own */
    PANEL_TEXT,  /* the Typography section */
    PANEL_WITH_TEXT_FLAGS, /* Typography if that has flags to share a row with, or else as usual */
    PANEL_LAYOUT,          /* the Layout section */
} PanelSection;

/* A control that does not suit the property's kind is ignored. */
typedef enum {
    CONTROL_USUAL,       /* the one for the property's kind */
    CONTROL_PALE_COLORS, /* for a colour: swatches that text can be read on */
    CONTROL_FONT,        /* for a text: a list of font families */
    CONTROL_SLIDER_NAME, /* for a text: a picker of the drawing's sliders */
} PanelControl;

typedef struct {
    double min, max, step;
} SliderRange;

/* How the property panel shows a property. Every member may be left zero. */
typedef struct {
    PanelSection section;
    int order; /* a section's rows go from low to high, and equal ones keep the table's order */
    PanelControl control;
    bool is_for_one;    /* the row shows only while a single object is selected */
    SliderRange slider; /* the useful part of a wide range; the field takes all of it */
    const char *unit;   /* follows the number in its field */
    const char *zero;   /* the word for 0, where that is not a quantity */
} PanelHints;

/* What the editor does with a property, beyond showing it. A table has each purpose once at most.
 */
typedef enum {
    PURPOSE_NONE,
    PURPOSE_FLIP_X,     /* a flag that flipping the object left to right toggles */
    PURPOSE_FLIP_Y,     /* a flag that flipping it top to bottom toggles */
    PURPOSE_CLOSES,     /* a flag that is set when one end of its points is dropped on the other */
    PURPOSE_COUNTER,    /* an index, which for a new object is one more than the highest so far */
    PURPOSE_DEFINITION, /* a text that many objects share, which a file keeps once, as an asset */
    PURPOSE_DEFINITION_NAME, /* a text whose setter fetches that definition from a library */
    PURPOSE_ROUTE,           /* a choice whose values are those of Routing */
    /* Numbers that the scene works out for a connector's label: the width that it wraps at, and how
     * far it stands from its position on the line. */
    PURPOSE_LABEL_WIDTH,
    PURPOSE_LABEL_DX,
    PURPOSE_LABEL_DY,
    PURPOSE_PINS_LABEL, /* a flag that keeps that label at its position */
    PURPOSE_AVOIDS,     /* a flag that sends an elbow round other objects */
    PURPOSE_HOPS,   /* a text in which the scene lists how far along an elbow it crosses others */
    PURPOSE_VIA,    /* points, after those of its line, that an elbow must pass through */
    PURPOSE_MASTER, /* the id of the component that the object is an instance of */
    PURPOSE_DIRECTION, /* a choice whose values are those of FlowDirection */
    PURPOSE_SCROLLS,   /* a flag that lets a container's children scroll in Play */
    PURPOSE_VALUE,     /* where a widget keeps its value */
    PURPOSE_REQUIRED,  /* flags for what a field must hold before its form is sent */
    PURPOSE_EMAIL,
    PURPOSE_PROMINENCE, /* a choice whose first value stands out most; from the third on, links */
} PropertyPurpose;

typedef struct {
    const char *name; /* the key in a file */
    PropertyKind kind;
    size_t offset, size;
    Value initial;              /* what a file means by leaving it out */
    double min, max;            /* of a number or an index */
    const char *const *choices; /* the names of a choice's values, up to a NULL */
    bool is_set_on_canvas;      /* so the property panel has no row for it */
    bool is_style;  /* it says how the object looks: it is remembered, and copied as style */
    bool is_length; /* it is a number of units, which grows with an image that the object is on */
    /* Its initial value is part of what makes the type, as a sticky note's yellow is. The last
     * style is not carried over between two types that differ in it. */
    bool sets_type_apart;
    /* Whether the value must not leave the object just now, as a password must not. May be NULL. */
    bool (*is_secret)(const void *self);
    /* An optional setter, for a property whose change must also change another. */
    void (*set)(void *self, Value value);
    const char *title; /* what the user sees; if NULL, it is made from the name */
    /* Properties that name the same group only make sense together, so a merge takes them all from
     * one side. May be NULL. */
    const char *group;
    PanelHints panel;
    PropertyPurpose purpose;
    /* Whether the value has no effect just now, so the panel leaves its row out. May be NULL. */
    bool (*is_unused)(const void *self);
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

/* A fine point of the style, which has no row in the property panel. */
#define FINE_STYLE .is_style = true, .is_set_on_canvas = true

/* Puts the row in the panel's Typography section. */
#define OF_TEXT .panel.section = PANEL_TEXT

/* Entries that many types have. */
#define FILL(Struct, value)                                                                        \
    COLOR(Struct, fill, value), .sets_type_apart = true, .panel.control = CONTROL_PALE_COLORS
#define STROKE(Struct, value) COLOR(Struct, stroke, value), .sets_type_apart = true
#define STROKE_WIDTH_OF(Struct, value)                                                             \
    LENGTH(Struct, stroke_width, value, 0, 200), .is_style = true, .title = "Width",               \
                                                 .panel.slider = {0, 20, 0.5}
#define STROKE_WIDTH(Struct) STROKE_WIDTH_OF(Struct, 2)
#define RADIUS(Struct, value)                                                                      \
    LENGTH(Struct, radius, value, 0, COORDINATE_LIMIT), .is_style = true, .title = "Corners",      \
                                                        .panel.slider = {0, 60, 1}
#define FONT(Struct)                                                                               \
    TEXT(Struct, font), .initial.text = FONT_DEFAULT, .is_style = true, OF_TEXT,                   \
                        .panel.control = CONTROL_FONT
#define FONT_SIZE(Struct, value)                                                                   \
    LENGTH(Struct, font_size, value, 1, 2000), .is_style = true, .title = "Size", OF_TEXT,         \
                                               .panel.slider = {8, 72, 1}
#define LINE_HEIGHT(Struct)                                                                        \
    NUMBER(Struct, line_height, 0, 0, 10), .is_style = true, .title = "Spacing", OF_TEXT,          \
                                           .panel.slider = {0.8, 3, 0.05}, .panel.zero = "Auto"
#define TEXT_COLOR(Struct, member, value) COLOR(Struct, member, value), .title = "Colour", OF_TEXT

const char *property_kind_name(PropertyKind kind);

static inline Ownership property_owns(const Property *property) {
    return property_kinds[property->kind].owns;
}

/* Whether the value is a shared block (trait/shared.h): a text or a list. */
static inline bool property_is_shared(const Property *property) {
    return property_owns(property) == OWNS_TEXT || property_owns(property) == OWNS_LIST;
}

static inline bool purpose_is_derived(PropertyPurpose purpose) {
    return (purpose >= PURPOSE_LABEL_WIDTH && purpose <= PURPOSE_LABEL_DY) ||
           purpose == PURPOSE_HOPS;
}

/* The property's title, or else its name made into words. For the caller to free. */
char *property_title(const Property *property);

/* Makes "line_height" into "Line height". For the caller to free. */
char *title_from_name(const char *name);

/* The index of the name among a choice's, or -1. */
int choice_find(const char *const *choices, const char *name);

const Property *property_find(const Property *table, const char *name);
const Property *property_find_kind(const Property *table, PropertyKind kind);
const Property *property_find_purpose(const Property *table, PropertyPurpose purpose);

/* The property's value, borrowed from the object. */
Value property_get(const Property *property, const void *self);

/* Sets the property. It copies text, and takes a new reference to a list or an image. Numbers are
 * kept in range. */
void property_set(const Property *property, void *self, Value value);

/* Whether each can take the other's values. */
bool properties_are_alike(const Property *a, const Property *b);

bool property_is_secret(const Property *property, const void *self);
bool property_is_initial(const Property *property, const void *self);
bool property_values_equal(const Property *property, Value a, Value b);
bool property_equal(const Property *property, const void *a, const void *b);

/* Gives zeroed memory its initial values. */
void properties_init(const Property *table, void *self);

/* Makes a bytewise copy into a clone, by taking its own references. */
void properties_retain(const Property *table, void *self);

/* Releases the references that the properties hold. It is all that most types' `drop` does. */
void properties_release(const Property *table, void *self);

bool properties_equal(const Property *table, const void *a, const void *b);
