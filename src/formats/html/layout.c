#include "formats/html/layout.h"

#include "formats/html/covered.h"
#include "formats/html/markup.h"
#include "interact/names.h"
#include "interact/targets.h"
#include "scene/layout/flow.h"
#include "scene/layout/stacks.h"
#include "scene/query.h"

bool layout_flows(const Plan *plan, size_t index) {
    return scene_flows(plan->scene, index) && scene_node(plan->scene, index)->angle == 0;
}

static size_t holder_of(const Plan *plan, size_t index) {
    return plan->fates[index].is_screen ? SCENE_NONE : scene_parent(plan->scene, index);
}

bool layout_is_item(const Plan *plan, size_t index) {
    return layout_flows(plan, holder_of(plan, index)) && scene_is_stacked(plan->scene, index);
}

/* How it keeps to its holder on that axis, if that can change size: a Pin, or else -1 for both
 * edges. */
static int pin_of(const Plan *plan, size_t index, Axis axis) {
    const Node *node = scene_node(plan->scene, index);
    const size_t holder = holder_of(plan, index);
    if (holder == SCENE_NONE || !plan->fates[holder].is_fluid || layout_is_item(plan, index))
        return PIN_START;
    return node->size_rules[axis] == SIZE_FILL &&
                   !scene_has_flag(plan->scene, index, WRAPS_CHILDREN)
               ? -1
               : node->pins[axis];
}

static bool is_text(const Plan *plan, size_t index) {
    return object_type(scene_object(plan->scene, index))->is_free_text;
}

static bool hugs_live_label(const Plan *plan, size_t index) {
    return !scene_is_container(plan->scene, index) && plan_has_live_label(plan, index) &&
           scene_hugs(plan->scene, index, AXIS_X);
}

bool layout_goes_by_words(const Plan *plan, size_t index) {
    return is_text(plan, index) ? layout_is_item(plan, index) : hugs_live_label(plan, index);
}

static bool is_fluid(const Plan *plan, size_t index) {
    const Scene *scene = plan->scene;
    if (layout_flows(plan, index) || layout_goes_by_words(plan, index))
        return true;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (pin_of(plan, index, axis) < 0 ||
            (layout_is_item(plan, index) && scene_is_stretched(scene, index, axis)) ||
            plan_binding(plan, index, &node_properties[NODE_W + axis]))
            return true;
    /* These give way to a narrow screen. */
    return layout_is_item(plan, index) &&
           (is_widget_at(scene, index) || type_can_flow(object_type(scene_object(scene, index))));
}

void layout_find_fluid(Plan *plan) {
    for (size_t i = 0; i < scene_count(plan->scene); i++) /* which has parents first */
        plan->fates[i].is_fluid = plan->fates[i].is_present && is_fluid(plan, i);
}

bool layout_is_sticky(const Plan *plan, size_t index) {
    return scene_node(plan->scene, index)->sticky && holder_of(plan, index) != SCENE_NONE &&
           scene_has_flag(plan->scene, holder_of(plan, index), CLIPS_CHILDREN);
}

bool layout_is_live(const Plan *plan, size_t index) {
    return plan->fates[index].is_fluid || layout_is_item(plan, index) ||
           layout_is_sticky(plan, index) || pin_of(plan, index, AXIS_X) != PIN_START ||
           pin_of(plan, index, AXIS_Y) != PIN_START;
}

static bool has_own_size(const Plan *plan, size_t index, Axis axis) {
    if (layout_flows(plan, index))
        return !scene_hugs(plan->scene, index, axis) ||
               scene_subtree_end(plan->scene, index) == index + 1;
    if (!layout_goes_by_words(plan, index))
        return true;
    return is_text(plan, index) ? axis == AXIS_X && scene_node(plan->scene, index)->w > 0
                                : axis == AXIS_Y;
}

/* A stack grows if its text wraps to more lines than in the drawing, unless it scrolls. */
static void put_size(GString *out, const Plan *plan, size_t index, Axis axis) {
    Size size = rect_size(scene_box(plan->scene, index));
    const bool grows = layout_flows(plan, index) && !scene_scrolls(plan->scene, index);
    if (has_own_size(plan, index, axis))
        css_length(out,
                   axis == AXIS_X ? "width"
                   : grows        ? "min-height"
                                  : "height",
                   *size_along(&size, axis));
}

static void put_item(GString *out, const Plan *plan, size_t index) {
    const Scene *scene = plan->scene;
    const Flow flow = scene_flow(scene, holder_of(plan, index));
    const Axis along = flow_axis(&flow);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (!scene_is_stretched(scene, index, axis))
            put_size(out, plan, index, axis);
    if (scene_is_stretched(scene, index, !along))
        g_string_append(out, "align-self:stretch;");
    if (!scene_is_stretched(scene, index, along))
        return;
    g_string_append(out, along == AXIS_X
                             ? (flow.wrap ? "flex:1 1 0px;" : "flex:1 1 0px;min-width:0;")
                         : scene_scrolls(scene, index) ? "flex:1 1 0px;min-height:80px;"
                                                       : "flex:1 0 0px;");
}

static void put_pinned(GString *out, const Plan *plan, size_t index, Axis axis, Rect around) {
    static const char *const starts[] = {"left", "top"}, *const ends[] = {"right", "bottom"};
    const Rect box = scene_box(plan->scene, index);
    const double before = axis == AXIS_X ? box.x - around.x : box.y - around.y,
                 room = axis == AXIS_X ? around.w : around.h;
    const double after = room - before - (axis == AXIS_X ? box.w : box.h);
    const int pin = pin_of(plan, index, axis);
    if (pin == PIN_CENTER)
        g_string_append_printf(out, "%s:calc(50%% + %spx);", starts[axis],
                               number_text(before - room / 2).text);
    else if (pin != PIN_END)
        css_length(out, starts[axis], before);
    if (pin < 0 || pin == PIN_END)
        css_length(out, ends[axis], after);
    if (pin >= 0)
        put_size(out, plan, index, axis);
}

/* Outside a stack it is in a rail, which spans its frame. */
static void put_sticky(GString *out, const Plan *plan, size_t index, Rect around) {
    const Rect box = scene_box(plan->scene, index);
    double inset = 0;
    const bool is_low = sticks_to_bottom(plan->scene, index, &inset);
    g_string_append_printf(out, is_low ? "bottom:calc(%spx + var(--edge));" : "top:%spx;",
                           number_text(inset).text);
    if (layout_is_item(plan, index))
        return;
    const int pin = pin_of(plan, index, AXIS_X);
    g_string_append(out, is_low ? "margin:auto auto 0;" : "margin:0 auto;");
    css_length(out, is_low ? "margin-bottom" : "margin-top",
               is_low ? around.y + around.h - box.y - box.h : box.y - around.y);
    if (pin <= PIN_START)
        css_length(out, "margin-left", box.x - around.x);
    if (pin < 0 || pin == PIN_END)
        css_length(out, "margin-right", around.x + around.w - box.x - box.w);
    if (pin >= 0)
        put_size(out, plan, index, AXIS_X);
    put_size(out, plan, index, AXIS_Y);
}

static void put_screen(GString *out, const Plan *plan, size_t index) {
    const Scene *scene = plan->scene;
    const Rect box = scene_box(scene, index);
    css_length(out, "width", box.w);
    if (!layout_flows(plan, index))
        css_length(out, "height",
                   plan->scrolls[index] ? MAX(box.h, scene_content_height(scene, index)) : box.h);
    else if (!scene_hugs(scene, index, AXIS_Y))
        g_string_append_printf(out, "min-height:min(%spx,var(--room));", number_text(box.h).text);
}

void css_place(GString *out, const Plan *plan, size_t index, Rect around) {
    if (plan->fates[index].is_screen && scene_node(plan->scene, index)->angle == 0) {
        put_screen(out, plan, index);
        return;
    }
    if (layout_is_sticky(plan, index))
        put_sticky(out, plan, index, around);
    if (layout_is_item(plan, index))
        put_item(out, plan, index);
    for (Axis axis = AXIS_X;
         axis <= AXIS_Y && !layout_is_item(plan, index) && !layout_is_sticky(plan, index); axis++)
        put_pinned(out, plan, index, axis, around);
}

void css_flow(GString *out, const Plan *plan, size_t index) {
    static const char *const aligns[] = {"start", "center", "end", "start"}, *const spreads[] = {
                                                                                 "start",
                                                                                 "safe center",
                                                                                 "safe end",
                                                                                 "space-between"};
    const Flow flow = scene_flow(plan->scene, index);
    g_string_append_printf(
        out, "flex-flow:%s%s;padding:%spx %spx;align-items:%s;justify-content:%s;",
        flow.direction == FLOW_RIGHT ? "row" : "column", flow.wrap ? " wrap" : "",
        number_text(flow_padding(&flow, AXIS_Y)).text,
        number_text(flow_padding(&flow, AXIS_X)).text, aligns[flow.align], spreads[flow.justify]);
    css_length(out, "gap", flow.gap);
}
