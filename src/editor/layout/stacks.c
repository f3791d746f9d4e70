#include "editor/layout/stacks.h"

#include "catalog/builtins.h"
#include "editor/edits/arrange.h"
#include "editor/layout/guess.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "scene/connectors/connectors.h"
#include "scene/layout/flow.h"
#include "scene/query.h"
#include "scene/variables/variables.h"

/* On screen. */
static const double EDGE = 8, MARKER = 3;

static bool can_become_stack(const Scene *scene, size_t index) {
    return index != SCENE_NONE && type_can_flow(object_type(scene_object(scene, index))) &&
           !scene_flows(scene, index) && !scene_has_flag(scene, index, IS_INSTANCE);
}

bool can_wrap(const Editor *editor) {
    const Scene *scene = editor->scene;
    g_autoptr(Indexes) roots = selection_roots(editor);
    bool has_body = false;
    for (guint i = 0; i < roots->len; i++) {
        const size_t index = INDEX_AT(roots, i);
        if (scene_has_flag(scene, index, IS_SCREEN) || scene_is_lane(scene, index) ||
            scene_node(scene, index)->origin || scene_is_variable(scene, index))
            return false;
        has_body |= !is_attached_connector(scene, index);
    }
    return has_body;
}

bool can_stack(const Editor *editor) {
    return (can_become_stack(editor->scene, selection_only(editor)) &&
            selection_has_no_copies(editor)) ||
           can_wrap(editor);
}

void stack_set_direction(Scene *scene, Id id, FlowDirection direction) {
    const size_t index = scene_find(scene, id);
    if (direction != FLOW_NONE && can_become_stack(scene, index) &&
        !scene_node(scene, index)->origin)
        stack_guess(scene, id, direction);
    else
        scene_put(scene, index,
                  property_find_purpose(object_type(scene_object(scene, index))->properties,
                                        PURPOSE_DIRECTION),
                  (Value){.index = (int)direction});
}

void stack_selection(Editor *editor) {
    Scene *scene = editor->scene;
    const size_t only = selection_only(editor);
    if (can_become_stack(scene, only)) {
        stack_guess(scene, scene_node(scene, only)->id, FLOW_NONE);
        return;
    }
    Entry stack = {node_new(id_new(), selection_bounds(editor)), object_new(&stack_type)};
    stack.node.size_x = stack.node.size_y = SIZE_HUG;
    arrange_wrap(editor, stack);
    if (scene_find(scene, stack.node.id) != SCENE_NONE)
        stack_guess(scene, stack.node.id, FLOW_NONE);
}

bool stack_nudge(Editor *editor, Point way) {
    const size_t first = selection_first(editor);
    if (first == SCENE_NONE || !scene_is_stacked(editor->scene, first))
        return false;
    arrange_restack(editor, way.x + way.y > 0 ? FORWARD : BACKWARD);
    return true;
}

/* Rows of a list are reordered far more often than one is put into another. */
static bool is_peer(const Scene *scene, size_t container, const Indexes *moved) {
    return moved && moved->len > 0 && scene_is_container(scene, INDEX_AT(moved, 0)) &&
           scene_parent(scene, INDEX_AT(moved, 0)) == scene_parent(scene, container);
}

static bool is_near_end(const Editor *editor, size_t container, Point at) {
    const Flow flow = scene_flow(editor->scene, scene_parent(editor->scene, container));
    const Rect box = scene_footprint(editor->scene, container);
    const double edge = EDGE / editor->viewport.view.zoom;
    return !rect_contains(flow_axis(&flow) == AXIS_X ? rect_inset(box, MIN(edge, box.w / 4), 0)
                                                     : rect_inset(box, 0, MIN(edge, box.h / 4)),
                          at);
}

Id stack_aware_frame(const Editor *editor, Point at, const Indexes *moved) {
    const Scene *scene = editor->scene;
    const size_t innermost = scene_find(scene, pick_frame(editor, at, moved));
    size_t chosen = innermost;
    for (size_t each = innermost; each != SCENE_NONE; each = scene_parent(scene, each)) {
        const bool holds_moved =
            moved && moved->len > 0 && scene_parent(scene, INDEX_AT(moved, 0)) == each;
        if (holds_moved)
            break;
        if (scene_is_stacked(scene, each) &&
            (is_peer(scene, each, moved) || (each == chosen && is_near_end(editor, each, at))))
            chosen = scene_parent(scene, each);
    }
    return chosen == SCENE_NONE ? 0 : scene_node(scene, chosen)->id;
}

void stack_paint_marker(const Editor *editor, Id id, Point at, const Indexes *moved,
                        DynPainter painter) {
    const Scene *scene = editor->scene;
    const size_t container = scene_find(scene, id);
    if (!scene_flows(scene, container))
        return;
    const Flow flow = scene_flow(scene, container);
    g_autoptr(Indexes) others = scene_laid_out_children(scene, container, moved);
    const size_t next = scene_drop_place(scene, container, moved, at);
    const bool is_last = !indexes_contain(others, next);
    const Rect box = scene_footprint(scene, container);
    Rect beside = rect_inset(box, flow_padding(&flow, AXIS_X), flow_padding(&flow, AXIS_Y));
    double side = 0, offset = 0;
    if (others->len > 0) {
        const Rect child =
            scene_footprint(scene, is_last ? INDEX_AT(others, others->len - 1) : next);
        beside = flow.wrap                    ? child
                 : flow_axis(&flow) == AXIS_X ? (Rect){child.x, beside.y, child.w, beside.h}
                                              : (Rect){beside.x, child.y, beside.w, child.h};
        side = is_last;
        offset = (side - 0.5) * flow.gap;
    }
    const Rect line = flow_axis(&flow) == AXIS_X
                          ? (Rect){beside.x + side * beside.w + offset, beside.y, 0, beside.h}
                          : (Rect){beside.x, beside.y + side * beside.h + offset, beside.w, 0};
    const Transform to_screen = view_to_screen(&editor->viewport.view);
    paint_stroke(painter, path_crisp_box(transform_rect(to_screen, box), 0),
                 (Stroke){theme_document.accent, 1, DASH_DASHED});
    paint_fill(painter,
               path_box(rect_grown(transform_rect(to_screen, line), MARKER / 2), MARKER / 2),
               theme_document.accent);
}
