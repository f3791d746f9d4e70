#include "scene/node.h"

static const char *const look_names[] = {"clean", "sketch", NULL};

/* In the property panel, these follow the rows of the type's own table. */
const Property node_properties[NODE_PROPERTIES + 1] = {
    [NODE_ID] = {PROPERTY(Node, id, PROPERTY_ID, Id)},
    [NODE_PARENT] = {PROPERTY(Node, parent, PROPERTY_ID, Id)},
    [NODE_NAME] = {TEXT(Node, name), .panel = {.order = 10, .is_for_one = true}},
    [NODE_X] = {NUMBER(Node, x, 0, -COORDINATE_LIMIT, COORDINATE_LIMIT), .panel.order = 20},
    [NODE_Y] = {NUMBER(Node, y, 0, -COORDINATE_LIMIT, COORDINATE_LIMIT)},
    [NODE_W] = {NUMBER(Node, w, 0, 0, 2 * COORDINATE_LIMIT)},
    [NODE_H] = {NUMBER(Node, h, 0, 0, 2 * COORDINATE_LIMIT)},
    [NODE_ANGLE] = {NUMBER(Node, angle, 0, -36000, 36000), .panel = {.order = 30, .unit = "°"}},
    [NODE_OPACITY] = {NUMBER(Node, opacity, 1, 0, 1), .is_style = true, .panel.order = 10},
    [NODE_LOOK] = {CHOICE(Node, look, look_names), .panel.order = 10},
    [NODE_LOCKED] = {FLAG(Node, locked), .panel.order = 40},
    [NODE_HIDDEN] = {FLAG(Node, hidden), .panel.order = 40},
    [NODE_ON_CLICK] = {PROPERTY(Node, on_click, PROPERTY_STEPS, const Steps *)},
};

bool property_is_of_node(const Property *property) {
    return (uintptr_t)property - (uintptr_t)node_properties < sizeof node_properties;
}

Node node_new(Id id, Rect box) {
    static Node initial;
    if (!initial.name)
        properties_init(node_properties, &initial);
    Node node = node_clone(&initial);
    node.id = id;
    node.box = box;
    return node;
}

Node node_clone(const Node *node) {
    Node clone = *node;
    properties_retain(node_properties, &clone);
    return clone;
}

bool node_equal(const Node *a, const Node *b) {
    return a->unknown_keys == b->unknown_keys && properties_equal(node_properties, a, b);
}

void node_finish(Node *node) {
    properties_release(node_properties, node);
    *node = (Node){0};
}

void entry_finish(Entry *entry) {
    node_finish(&entry->node);
    box_drop(&entry->object.any);
}

static void clear_entry(void *entry) {
    entry_finish(entry);
}

GArray *entries_new(void) {
    GArray *entries = g_array_new(FALSE, TRUE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}
