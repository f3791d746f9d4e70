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

extern const Property node_properties[];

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
