#include "scene/node.h"

static const char *const look_names[] = {"clean", "sketch", NULL};

const Property node_properties[] = {
    {PROPERTY(Node, id, PROPERTY_ID, Id)},
    {PROPERTY(Node, parent, PROPERTY_ID, Id)},
    {TEXT(Node, name)},
    {NUMBER(Node, x, 0, -COORDINATE_LIMIT, COORDINATE_LIMIT)},
    {NUMBER(Node, y, 0, -COORDINATE_LIMIT, COORDINATE_LIMIT)},
    {NUMBER(Node, w, 0, 0, 2 * COORDINATE_LIMIT)},
    {NUMBER(Node, h, 0, 0, 2 * COORDINATE_LIMIT)},
    {NUMBER(Node, angle, 0, -36000, 36000)},
    {NUMBER(Node, opacity, 1, 0, 1), .is_style = true},
    {CHOICE(Node, look, look_names)},
    {FLAG(Node, locked)},
    {FLAG(Node, hidden)},
    {PROPERTY(Node, on_click, PROPERTY_STEPS, const Steps *)},
    {0},
};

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
