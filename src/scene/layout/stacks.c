/* Shows a stack's children to flow_place, and gives them the boxes that it sets. */
#include "scene/layout/stacks.h"
#include "scene/affine.h"
#include "scene/children.h"
#include "scene/layout/flow.h"
#include "scene/query.h"
#include "scene/resolve/steps.h"

typedef struct {
    Indexes *children;
    Child *old;
    FlowItem *items;
    Size size;
} Layout;

static void layout_finish(Layout *layout) {
    g_array_unref(layout->children);
    g_free(layout->old);
    g_free(layout->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_finish)

/* So that a stack comes out the same before and after saving. */
static double as_saved(double length) {
    return round(1000 * length) / 1000;
}

static Layout lay_out(const Scene *scene, size_t stack, const bool hugs[2]);

/* The size that a stretched child would have on that axis if it were left alone. A plain box that
 * only fills has none, so that the stack can shrink again. */
static double natural_size(const Scene *scene, size_t index, Axis axis, double now) {
    const DynDraw object = scene_object(scene, index);
    const SizeRule rule = (SizeRule)scene_node(scene, index)->size_rules[axis];
    if (object_type(object)->is_free_text) {
        DrawContext context = scene_context(scene, index);
        context.size.w = 0;
        return ceil(draw_measure(object, &context).w);
    }
    if (rule == SIZE_FIXED || !scene_flows(scene, index))
        return rule == SIZE_FILL ? 0 : now;
    g_auto(Layout) own = lay_out(scene, index, (bool[]){axis == AXIS_X, axis == AXIS_Y});
    return *size_along(&own.size, axis);
}

static void take_natural_sizes(const Scene *scene, Layout *layout, Axis axis) {
    bool has_size = false;
    for (guint i = 0; i < layout->children->len; i++) {
        FlowItem *item = &layout->items[i];
        if (item->stretches[axis])
            item->size[axis] =
                natural_size(scene, INDEX_AT(layout->children, i), axis, item->size[axis]);
        has_size |= !item->is_hidden && item->size[axis] > 0;
    }
    for (guint i = 0; !has_size && i < layout->children->len; i++)
        layout->items[i].size[axis] = axis == AXIS_X ? layout->old[i].box.w : layout->old[i].box.h;
}

static int compare_ranks(const void *a, const void *b, void *data) {
    const Scene *scene = data;
    return GPOINTER_TO_INT(g_hash_table_lookup(
               scene->ranks, GUINT_TO_POINTER(scene_node(scene, *(const size_t *)a)->id))) -
           GPOINTER_TO_INT(g_hash_table_lookup(
               scene->ranks, GUINT_TO_POINTER(scene_node(scene, *(const size_t *)b)->id)));
}

static Layout lay_out(const Scene *scene, size_t stack, const bool hugs[2]) {
    const Flow flow = scene_flow(scene, stack);
    const Axis along = flow_axis(&flow), across = !along;
    Layout layout = {indexes_new(), .size = rect_size(scene_node(scene, stack)->box)};
    const size_t end = scene_subtree_end(scene, stack);
    for (size_t i = stack + 1; i < end; i = scene_subtree_end(scene, i))
        if (scene_is_stacked(scene, i))
            g_array_append_val(layout.children, i);
    if (g_hash_table_size(scene->ranks) > 0)
        g_array_sort_with_data(layout.children, compare_ranks, (void *)scene);
    layout.old = scene_describe_children(scene, stack, layout.children);
    layout.items = g_new(FlowItem, layout.children->len + 1);
    for (guint i = 0; i < layout.children->len; i++) {
        const size_t index = INDEX_AT(layout.children, i);
        layout.items[i] =
            (FlowItem){.size = {as_saved(layout.old[i].box.w), as_saved(layout.old[i].box.h)},
                       .stretches = {scene_is_stretched(scene, index, AXIS_X),
                                     scene_is_stretched(scene, index, AXIS_Y)},
                       .is_hidden = scene_node(scene, index)->hidden};
    }
    if (hugs[across] || flow.wrap)
        take_natural_sizes(scene, &layout, across);
    if (layout.children->len > 0) /* an empty one stays large enough to be dropped into */
        layout.size = flow_place(&flow, layout.size, hugs, layout.items, layout.children->len);
    return layout;
}

void arrange_stack(Scene *scene, size_t index) {
    g_auto(Layout) layout = lay_out(
        scene, index, (bool[]){scene_hugs(scene, index, AXIS_X), scene_hugs(scene, index, AXIS_Y)});
    resize_in_place(scene, index, rect_size(scene_node(scene, index)->box), layout.size);
    for (guint i = 0; i < layout.children->len; i++) {
        const FlowItem *item = &layout.items[i];
        place_child(
            scene, index, INDEX_AT(layout.children, i), layout.old[i].box,
            (Rect){item->at[AXIS_X], item->at[AXIS_Y], item->size[AXIS_X], item->size[AXIS_Y]});
    }
}

GArray *scene_take_subtree(Scene *scene, size_t index) {
    g_autoptr(Indexes) all = indexes_new();
    indexes_add_range(all, index, scene_subtree_end(scene, index));
    GArray *entries = entries_new();
    for (guint i = 0; i < all->len; i++)
        g_array_append_vals(entries, (Entry[]){scene_clone_entry(scene, INDEX_AT(all, i))}, 1);
    scene_remove(scene, all);
    return entries;
}

void scene_put_subtree(Scene *scene, size_t at, Id parent, GArray *entries) {
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, at, at + entries->len);
    ENTRY_AT(entries, 0)->node.parent = parent;
    scene_insert(scene, places, entries);
}

void scene_raise(Scene *scene, size_t index) {
    const size_t parent = scene_parent(scene, index), end = scene_subtree_end(scene, parent);
    const bool is_ranked =
        g_hash_table_contains(scene->ranks, GUINT_TO_POINTER(scene_node(scene, index)->id));
    for (size_t i = parent + 1; !is_ranked && i < end; i = scene_subtree_end(scene, i))
        g_hash_table_insert(scene->ranks, GUINT_TO_POINTER(scene_node(scene, i)->id),
                            GSIZE_TO_POINTER(i - parent));
    g_autoptr(GArray) entries = scene_take_subtree(scene, index);
    scene_put_subtree(scene, end - entries->len, scene_node(scene, parent)->id, entries);
}

/* A child that fills needs only what it holds, and one that keeps to the bottom needs nothing. */
double scene_content_height(const Scene *scene, size_t index) {
    const Flow flow = scene_flow(scene, index);
    const double top = scene_node(scene, index)->y;
    double column = 2 * flow.padding - flow.gap, lowest = 0;
    for (size_t i = index + 1, end = scene_subtree_end(scene, index); i < end;
         i = scene_subtree_end(scene, i)) {
        const Node *node = scene_node(scene, i);
        const bool is_stacked = scene_is_stacked(scene, i),
                   fills = scene_is_stretched(scene, i, AXIS_Y);
        if (node->hidden ||
            (!is_stacked && (node->pin_y != PIN_START || node->size_y == SIZE_FILL)))
            continue;
        const Rect box = scene_footprint(scene, i);
        const double height = !fills ? box.h
                              : scene_flows(scene, i) && !scene_scrolls(scene, i)
                                  ? scene_content_height(scene, i)
                                  : 0;
        if (is_stacked && flow.direction == FLOW_DOWN && !flow.wrap)
            column += height + flow.gap;
        else if (is_stacked && !flow.wrap)
            lowest = MAX(lowest, height + 2 * flow.padding);
        else
            lowest = MAX(lowest, box.y + height - top + (is_stacked ? flow.padding : 0));
    }
    return MAX(flow.direction == FLOW_DOWN ? column : 0, lowest);
}
