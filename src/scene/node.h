/* What every object has, whatever its type. It lives in the scene, beside the object's box. */
#pragma once

#include "object/object.h"

typedef enum { AXIS_X, AXIS_Y } Axis;

/* Outside a stack, an object that fills keeps its distance from both edges of its container. */
typedef enum { SIZE_FIXED, SIZE_HUG, SIZE_FILL } SizeRule;

/* The edge of its container that an object keeps to, outside a stack. */
typedef enum { PIN_START, PIN_CENTER, PIN_END } Pin;

typedef struct {
    Id id;
    Id parent;
    const char *name;
    union { /* in document coordinates, also inside a parent, and before turning */
        Rect box;
        struct {
            double x, y, w, h;
        };
    };
    double angle; /* degrees clockwise, about the centre */
    double opacity;
    const Steps *on_click;
    const Texts *bind;      /* pairs of a property's name and the expression that sets it */
    const Texts *overrides; /* the properties that it does not take from its origin or master */
    Id origin;              /* the object in a master that it is a copy of */
    Color accent;           /* a widget's own; if none, it has the drawing's */
    Symbol unknown_keys;    /* JSON members that another version wrote */
    int look;
    union { /* a SizeRule for each Axis */
        int size_rules[2];
        struct {
            int size_x, size_y;
        };
    };
    union { /* a Pin for each Axis */
        int pins[2];
        struct {
            int pin_x, pin_y;
        };
    };
    bool floats; /* a stack leaves it where it is put */
    bool sticky; /* it stays in view while its frame scrolls */
    bool locked;
    bool hidden;
} Node;

/* Where each property is in node_properties. */
enum {
    NODE_ID,
    NODE_PARENT,
    NODE_NAME,
    NODE_X,
    NODE_Y,
    NODE_W,
    NODE_H,
    NODE_ANGLE,
    NODE_OPACITY,
    NODE_LOOK,
    NODE_LOCKED,
    NODE_HIDDEN,
    /* A type may have a property that is named like one of these, and then that hides it. */
    NODE_SIZE_X,
    NODE_SIZE_Y,
    NODE_PIN_X,
    NODE_PIN_Y,
    NODE_FLOATS,
    NODE_STICKY,
    NODE_ACCENT,
    NODE_ORIGIN,
    NODE_OVERRIDES,
    NODE_BIND,
    NODE_ON_CLICK,
    NODE_PROPERTIES
};

extern const Property node_properties[NODE_PROPERTIES + 1];

/* Whether the property is one of node_properties, rather than of a type's table. */
bool property_is_of_node(const Property *property);

/* The property of the object, or else of a node, that has the name; NULL if neither has. */
const Property *entry_property(DynDraw object, const char *name);

/* Whether a type may have a property of its own with the name of this one of a node. */
static inline bool node_property_can_be_hidden(const Property *property) {
    return property >= &node_properties[NODE_SIZE_X] && property <= &node_properties[NODE_BIND];
}

/* An object with its node, outside any scene. */
typedef struct {
    Node node;
    BoxDraw object;
} Entry;

Node node_new(Id id, Rect box);
Node node_clone(const Node *node);
bool node_equal(const Node *a, const Node *b);
void node_finish(Node *node);

void entry_finish(Entry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, entry_finish)

/* The node or the object's data: whichever holds the property. */
void *entry_place(Entry *entry, const Property *property);

/* Replaces each id that the object or its steps name by what `visit` gives for it. A step whose
 * target becomes 0 is dropped. */
void entry_map_links(Node *node, DynDraw object, Id (*visit)(Id id, void *context), void *context);

/* An array of Entry that finishes those left in it. */
GArray *entries_new(void);

#define ENTRY_AT(entries, i) (&g_array_index(entries, Entry, i))
