/* Finds the whole of a diagram from one of its lifelines. */
#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/sequence/diagram.h"

#include <string.h>

/* A lifeline with no messages yet joins a row of heads that is this near. */
static const double IDLE_REACH = 240;

static Lifeline *find_lifeline(const Diagram *diagram, size_t index) {
    return g_hash_table_lookup(diagram->by_index, GSIZE_TO_POINTER(index));
}

static Lifeline *add_lifeline(Diagram *diagram, size_t index) {
    Lifeline *lifeline = find_lifeline(diagram, index);
    if (lifeline)
        return lifeline;
    lifeline = g_new(Lifeline, 1);
    *lifeline = (Lifeline){.index = index,
                           .was = scene_node_before(diagram->scene, index)->box,
                           .box = scene_node(diagram->scene, index)->box,
                           .heading = heading_at(diagram->scene, index)};
    g_ptr_array_add(diagram->lifelines, lifeline);
    g_hash_table_insert(diagram->by_index, GSIZE_TO_POINTER(index), lifeline);
    return lifeline;
}

static bool is_idle(const Scene *scene, size_t lifeline) {
    g_autoptr(Indexes) attached = indexes_new();
    attached_list(scene, scene_node(scene, lifeline)->id, attached);
    for (guint i = 0; i < attached->len; i++)
        if (is_message(scene, INDEX_AT(attached, i)))
            return false;
    return true;
}

static Indexes *neighbours_of(Scene *scene, size_t lifeline) {
    const Node own = *scene_node(scene, lifeline);
    g_autoptr(Indexes) near =
        scene_query(scene, (Rect){own.x - IDLE_REACH, own.y, own.w + 2 * IDLE_REACH, HEAD_REACH});
    Indexes *neighbours = indexes_new();
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        const Node *other = scene_node(scene, index);
        if (index != lifeline && part_at(scene, index) == PART_LIFELINE &&
            other->parent == own.parent && fabs(other->y - own.y) <= HEAD_REACH)
            g_array_append_val(neighbours, index);
    }
    return neighbours;
}

/* The nearest neighbour that has messages. An idle lifeline joins only that one, or it would make
 * one diagram of two. */
static size_t host_of(Scene *scene, size_t idle) {
    g_autoptr(Indexes) neighbours = neighbours_of(scene, idle);
    size_t host = SCENE_NONE;
    double least = INFINITY;
    for (guint i = 0; i < neighbours->len; i++) {
        const size_t index = INDEX_AT(neighbours, i);
        const double off = fabs(scene_node(scene, index)->x - scene_node(scene, idle)->x);
        if (off < least && !is_idle(scene, index)) {
            host = index;
            least = off;
        }
    }
    return host;
}

static void add_neighbours(Diagram *diagram, size_t lifeline) {
    Scene *scene = diagram->scene;
    const bool idles = is_idle(scene, lifeline);
    const size_t host = idles ? host_of(scene, lifeline) : SCENE_NONE;
    if (host != SCENE_NONE)
        add_lifeline(diagram, host);
    g_autoptr(Indexes) neighbours = neighbours_of(scene, lifeline);
    for (guint i = 0; i < neighbours->len; i++) {
        const size_t other = INDEX_AT(neighbours, i);
        if (find_lifeline(diagram, other) || !is_idle(scene, other))
            continue;
        const size_t others = host_of(scene, other);
        if (idles ? host == SCENE_NONE || others == SCENE_NONE : others == lifeline)
            add_lifeline(diagram, other);
    }
}

/* The height of an end; NAN if there are no points. */
static double end_height(DynDraw object, const Node *node, ConnectorEnd end) {
    const Points *points = property_get(object_points_property(object), object.data).points;
    if (LIST_COUNT(points) < 2)
        return NAN;
    return rect_at(node->box, points->at[end == END_FROM ? 0 : LIST_COUNT(points) - 1]).y;
}

static void measure_label(const Scene *scene, Message *message) {
    const DynLabel label = label_of(scene_object(scene, message->index));
    if (!label.vtable)
        return;
    const DrawContext context = scene_context(scene, message->index);
    const LabelLayout layout = label_layout(label, &context);
    const Rect text = label_rect(&layout, &context);
    message->label = (Size){MAX(text.w, 0), MAX(text.h, 0)};
    if (!scene_holds_clone(scene, message->index))
        return;
    g_autofree char *now = g_strdup(layout.text); /* which the next layout may take away */
    const DynLabel before = label_of(scene_object_before(scene, message->index));
    message->needs_width |= before.vtable && strcmp(now, label_layout(before, &context).text) != 0;
}

static void add_message(Diagram *diagram, size_t index) {
    const Scene *scene = diagram->scene;
    const DynDraw now = scene_object(scene, index), before = scene_object_before(scene, index);
    const Node *node = scene_node(scene, index), *old = scene_node_before(scene, index);
    Message message = {.index = index, .y = end_height(now, node, END_FROM), .was_y = NAN};
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        message.ends[end] = find_lifeline(diagram, connector_target(scene, index, end));
    if (sequenced_owner(before))
        message.was_y = end_height(before, old, END_FROM);
    /* Either end drags it up or down, but one that goes to another lifeline keeps its height. */
    if (message.ends[END_FROM] != message.ends[END_TO] &&
        fabs(message.y - message.was_y) <= SEQUENCE_SETTLED &&
        object_end_target(before, END_TO) == object_end_target(now, END_TO) &&
        object_end_target(before, END_FROM) == object_end_target(now, END_FROM))
        message.y = end_height(now, node, END_TO);
    message.needs_width = isnan(message.y);
    measure_label(scene, &message);
    g_array_append_val(diagram->messages, message);
}

static void add_members(Diagram *diagram) {
    Scene *scene = diagram->scene;
    Rect area = RECT_NOWHERE;
    for (guint i = 0; i < diagram->lifelines->len; i++)
        area = rect_union(area,
                          rect_union(LIFELINE_AT(diagram, i)->was, LIFELINE_AT(diagram, i)->box));
    g_autoptr(Indexes) near = scene_query(scene, rect_grown(area, PART_REACH));
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        Member member = {.index = index, .part = part_at(scene, index)};
        if (member.part < PART_ACTIVATION ||
            !(member.lifeline = find_lifeline(diagram, lifeline_of(scene, index))))
            continue;
        member.box = scene_node(scene, index)->box;
        member.has_moved = !rect_equal(member.box, scene_node_before(scene, index)->box);
        g_array_append_val(diagram->members, member);
    }
}

Diagram diagram_gather(Scene *scene, size_t lifeline) {
    Diagram diagram = {.scene = scene,
                       .lifelines = g_ptr_array_new_with_free_func(g_free),
                       .by_index = g_hash_table_new(NULL, NULL),
                       .messages = g_array_new(FALSE, FALSE, sizeof(Message)),
                       .members = g_array_new(FALSE, FALSE, sizeof(Member))};
    g_autoptr(Indexes) attached = indexes_new();
    add_lifeline(&diagram, lifeline);
    for (guint i = 0, seen = 0; i < diagram.lifelines->len; i++) {
        const size_t index = LIFELINE_AT(&diagram, i)->index;
        attached_list(scene, scene_node(scene, index)->id, attached);
        for (; seen < attached->len; seen++)
            if (is_message(scene, INDEX_AT(attached, seen)))
                for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
                    add_lifeline(&diagram, connector_target(scene, INDEX_AT(attached, seen), end));
        add_neighbours(&diagram, index);
    }
    indexes_make_set(attached);
    for (guint i = 0; i < attached->len; i++)
        if (is_message(scene, INDEX_AT(attached, i)))
            add_message(&diagram, INDEX_AT(attached, i));
    add_members(&diagram);
    return diagram;
}

void diagram_finish(Diagram *diagram) {
    g_ptr_array_unref(diagram->lifelines);
    g_hash_table_unref(diagram->by_index);
    g_array_unref(diagram->messages);
    g_array_unref(diagram->members);
}
