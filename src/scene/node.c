#include "scene/node.h"

#include "trait/shared.h"

#include <string.h>

static const char *const look_names[] = {"clean", "sketch", NULL};
static const char *const size_names[] = {"fixed", "hug", "fill", NULL};
static const char *const pin_names[] = {"start", "center", "end", NULL};

#define LAYOUT_CHOICE(member, names, words)                                                        \
    PROPERTY(Node, member, PROPERTY_CHOICE, int), .choices = (names), .title = (words),            \
                                                  .panel = {.section = PANEL_LAYOUT, .order = 21}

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
    [NODE_SIZE_X] = {LAYOUT_CHOICE(size_x, size_names, "Width")},
    [NODE_SIZE_Y] = {LAYOUT_CHOICE(size_y, size_names, "Height")},
    [NODE_PIN_X] = {LAYOUT_CHOICE(pin_x, pin_names, "Pin across")},
    [NODE_PIN_Y] = {LAYOUT_CHOICE(pin_y, pin_names, "Pin down")},
    [NODE_FLOATS] = {FLAG(Node, floats), .panel = {.section = PANEL_LAYOUT, .order = 41}},
    [NODE_STICKY] = {FLAG(Node, sticky), .panel = {.section = PANEL_LAYOUT, .order = 42}},
    [NODE_ACCENT] = {COLOR(Node, accent, COLOR_NONE), .panel.order = -1},
    [NODE_ORIGIN] = {PROPERTY(Node, origin, PROPERTY_ID, Id)},
    [NODE_OVERRIDES] = {PROPERTY(Node, overrides, PROPERTY_TEXTS, const Texts *),
                        .is_set_on_canvas = true},
    [NODE_BIND] = {PROPERTY(Node, bind, PROPERTY_PAIRS, const Texts *)},
    [NODE_ON_CLICK] = {PROPERTY(Node, on_click, PROPERTY_STEPS, const Steps *)},
};

bool property_is_of_node(const Property *property) {
    return (uintptr_t)property - (uintptr_t)node_properties < sizeof node_properties;
}

const Property *entry_property(DynDraw object, const char *name) {
    const Property *common = property_find(node_properties, name);
    const Property *own =
        !common || node_property_can_be_hidden(common) ? object_property(object, name) : NULL;
    return own ? own : common;
}

/* Nodes are cloned and dropped by the million, and few of their properties own anything. */
static const Property *const *shared_properties(void) {
    static const Property *found[NODE_PROPERTIES + 1];
    for (size_t i = 0, count = 0; i < NODE_PROPERTIES && (count > 0 || !found[0]); i++)
        if (property_is_shared(&node_properties[i]))
            found[count++] = &node_properties[i];
    return found;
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
    for (const Property *const *p = shared_properties(); *p; p++)
        shared_ref(property_get(*p, node).shared);
    return clone;
}

bool node_equal(const Node *a, const Node *b) {
    return a->unknown_keys == b->unknown_keys && properties_equal(node_properties, a, b);
}

void node_finish(Node *node) {
    for (const Property *const *p = shared_properties(); *p; p++)
        shared_unref(property_get(*p, node).shared);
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

void *entry_place(Entry *entry, const Property *property) {
    return property_is_of_node(property) ? (void *)&entry->node : entry->object.data;
}

static void map_steps(Node *node, Id (*visit)(Id id, void *context), void *context) {
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Step));
    bool has_changed = false;
    for (size_t i = 0; i < node->on_click->count; i++) {
        const Step *step = &node->on_click->at[i];
        const Id target = step->target ? visit(step->target, context) : 0;
        has_changed |= target != step->target;
        if (target || !step->target) {
            g_array_append_vals(kept, step, 1);
            g_array_index(kept, Step, kept->len - 1).target = target;
        }
    }
    if (!has_changed)
        return;
    Steps *steps = LIST_NEW(Steps, kept->len);
    if (steps)
        memcpy(steps->at, kept->data, kept->len * sizeof(Step));
    shared_unref(node->on_click);
    node->on_click = steps;
}

void entry_map_links(Node *node, DynDraw object, Id (*visit)(Id id, void *context), void *context) {
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        const Id id = p->kind == PROPERTY_ID ? property_get(p, object.data).id : 0;
        if (id)
            property_set(p, object.data, (Value){.id = visit(id, context)});
    }
    if (node->on_click)
        map_steps(node, visit, context);
}
