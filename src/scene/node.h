/* What every object has, whatever its type. It lives in the scene, beside the object's box. */
#pragma once

#include "object/object.h"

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
    Symbol unknown_keys; /* JSON members that another version wrote */
    int look;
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
    NODE_ON_CLICK,
    NODE_PROPERTIES
};

extern const Property node_properties[NODE_PROPERTIES + 1];

/* Whether the property is one of node_properties, rather than of a type's table. */
bool property_is_of_node(const Property *property);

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

/* An array of Entry that finishes those left in it. */
GArray *entries_new(void);

#define ENTRY_AT(entries, i) (&g_array_index(entries, Entry, i))
