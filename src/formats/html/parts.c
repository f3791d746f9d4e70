#include "formats/html/parts.h"

#include "formats/html/controls.h"
#include "formats/html/covered.h"
#include "formats/html/formulas.h"
#include "formats/html/layout.h"
#include "formats/html/model.h"
#include "formats/html/text_filter.h"
#include "formats/html/theme.h"
#include "interact/targets.h"
#include "scene/layout/sizing.h"
#include "scene/layout/stacks.h"
#include "scene/paint.h"
#include "scene/query.h"
#include "scene/transaction.h"
#include "scene/variables/bindings.h"
#include "trait/shared.h"

typedef struct {
    const Markup *markup;
    const Scene *scene;
    GString *model;
} Screen;

static void put_objects(const Screen *screen, size_t first, size_t end, Rect around);

static bool is_part(const Screen *screen, size_t index) {
    const Scene *scene = screen->scene;
    const Plan *plan = screen->markup->plan;
    g_autoptr(GArray) variations =
        scene_node(scene, index)->bind ? variations_of(plan, index) : NULL;
    return scene_node(scene, index)->on_click || widget_of(scene_object(scene, index)).vtable ||
           scene_has_flag(scene, index, CLIPS_CHILDREN) ||
           scene_subtree_end(scene, index) > index + 1 || plan->fates[index].is_switched ||
           plan_has_live_label(plan, index) || layout_is_live(plan, index) ||
           reach_is_cover(screen->markup->reach, index) || (variations && variations->len > 0) ||
           plan_binding(plan, index, &node_properties[NODE_OPACITY]) ||
           plan_binding(plan, index, &node_properties[NODE_ANGLE]);
}

/* Leaves the style attribute open. */
static void open_layer(const Markup *markup, size_t index, const char *class) {
    const Scene *scene = markup->plan->scene;
    const double angle =
        scene_has_flag(scene, index, WRAPS_CHILDREN) ? 0 : scene_node(scene, index)->angle;
    g_string_append_printf(markup->out, "<div class=\"%s\" style=\"", class);
    if (angle != 0)
        g_string_append_printf(markup->out, "rotate:%sdeg;", number_text(angle).text);
    if (scene_has_flag(scene, index, CLIPS_CHILDREN)) {
        const DrawContext context = scene_context(scene, index);
        g_auto(Path) edge = draw_outline(scene_object(scene, index), &context);
        if (edge.radius > 0)
            css_length(markup->out, "border-radius", edge.radius);
    }
}

static void put_drawing(const Markup *markup, size_t index) {
    const Plan *plan = markup->plan;
    const DynDraw object = scene_object(plan->scene, index);
    const DrawContext context = scene_context(plan->scene, index);
    const bool has_label = plan_has_live_label(plan, index) ||
                           (html_is_sliced(plan, index) && *layout_of(plan, index, object).text);
    g_autoptr(Picture) picture = has_label ? record_without_text(object, &context, NULL, NULL)
                                           : draw_record(object, &context);
    html_picture(markup, index, "", picture);
    if (has_label) {
        BoxDraw seen = object_as_seen(plan, index);
        const LabelLayout label = layout_of(plan, index, seen.ref);
        html_label(markup, index, &label);
        box_drop(&seen.any);
    }
}

static void put_body(const Markup *markup, size_t index) {
    const Plan *plan = markup->plan;
    GString *out = markup->out;
    const DynWidget widget = widget_of(scene_object(plan->scene, index));
    open_layer(markup, index,
               widget.vtable && widget_is_disabled(widget) ? "body disabled" : "body");
    const double opacity = scene_opacity(plan->scene, index);
    if (opacity < 1)
        g_string_append_printf(out, "opacity:%s;", number_text(opacity).text);
    if (widget.vtable && scene_node(plan->scene, index)->accent)
        css_accent(out, scene_context(plan->scene, index).theme, plan_theme_at(plan, index));
    g_string_append(out, "\">");
    const bool is_blank = plan->fates[index].is_blank;
    if (!widget.vtable)
        put_drawing(markup, index);
    else if (!is_blank)
        html_widget(markup, index);
    if (steps_run_on(plan_steps(plan, index), ON_CLICK) && (!widget.vtable || is_blank)) {
        g_autofree char *name = spoken_name(markup, index, NULL);
        g_string_append(out, "<button class=\"control hotspot\"");
        html_attribute(out, "aria-label", name);
        g_string_append(out, "></button>");
    }
    g_string_append(out, "</div>");
}

static void set_look(Scene *scene, size_t index, const GArray *variations, guint look) {
    for (guint i = 0; i < variations->len; i++) {
        const Variation *variation = &g_array_index(variations, Variation, i);
        Value value = {.shared = NULL};
        scalar_to_value(
            g_array_index(variation->outcomes, Evaluation, look % variation->outcomes->len).value,
            variation->property, &value);
        scene_put(scene, index, variation->property, value);
        if (property_is_shared(variation->property))
            shared_unref(value.shared);
        look /= variation->outcomes->len;
    }
}

/* The script puts one of these in place of the body. */
static void put_looks(const Markup *markup, size_t index) {
    Scene *scene = markup->plan->scene;
    g_autoptr(GArray) variations =
        scene_node(scene, index)->bind ? variations_of(markup->plan, index) : NULL;
    guint count = 1;
    for (guint i = 0; variations && i < variations->len; i++)
        count *= g_array_index(variations, Variation, i).outcomes->len;
    for (guint look = 0; count > 1 && look < count; look++) {
        scene_begin(scene);
        set_look(scene, index, variations, look);
        g_string_append(markup->out, "<template>");
        put_body(markup, index);
        g_string_append(markup->out, "</template>");
        scene_cancel(scene);
    }
}

/* Children are placed as they are in the document, so a frame's turn is taken back inside it. */
static void put_children(const Screen *screen, size_t index) {
    const Plan *plan = screen->markup->plan;
    const Scene *scene = screen->scene;
    GString *out = screen->markup->out;
    const bool flows = layout_flows(plan, index),
               clips = scene_has_flag(scene, index, CLIPS_CHILDREN);
    const bool scrolls = scene_scrolls(scene, index) && !plan->fates[index].is_screen;
    Rect box = scene_box(scene, index);
    if (flows || clips) {
        g_autofree char *class = g_strconcat(flows ? "flow" : "loose", clips ? " clip" : "",
                                             scrolls ? " scrolls" : "", NULL);
        open_layer(screen->markup, index, class);
        if (flows)
            css_flow(out, plan, index);
        g_string_append(out, scrolls && plan->scrolls[index] ? "\" tabindex=\"0\">" : "\">");
    }
    if (clips && !flows) {
        g_string_append(out, "<div class=\"upright\" style=\"");
        if (scene_node(scene, index)->angle != 0)
            g_string_append_printf(out, "rotate:%sdeg;",
                                   number_text(-scene_node(scene, index)->angle).text);
        if (plan->scrolls[index])
            css_length(out, "min-height", box.h = MAX(box.h, scene_content_height(scene, index)));
        g_string_append(out, "\">\n");
    }
    put_objects(screen, index + 1, scene_subtree_end(scene, index), box);
    g_string_append(out, clips && !flows ? "</div></div>" : flows ? "</div>" : "");
}

/* A line takes clicks on its ink, and anything else all over its box. */
static void put_classes(const Screen *screen, size_t index) {
    const Plan *plan = screen->markup->plan;
    const bool is_target = is_target_at(screen->scene, index);
    const struct {
        const char *name;
        bool applies;
    } classes[] = {
        {"target", is_target},
        {"by-ink", is_target && object_points_property(scene_object(screen->scene, index))},
        {"cover", !is_target && reach_is_cover(screen->markup->reach, index)},
        {"solid", !is_target && reach_is_cover(screen->markup->reach, index) &&
                      type_can_flow(object_type(scene_object(screen->scene, index)))},
        {"item", layout_is_item(plan, index)},
        {"stack", layout_flows(plan, index)},
        {"words", layout_goes_by_words(plan, index)},
        {"sticky", layout_is_sticky(plan, index)}};
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        if (classes[i].applies)
            g_string_append_printf(screen->markup->out, " %s", classes[i].name);
}

static void put_part(const Screen *screen, size_t index, Rect around) {
    const Markup *markup = screen->markup;
    GString *out = markup->out;
    const Node *node = scene_node(screen->scene, index);
    const bool has_rail =
        layout_is_sticky(markup->plan, index) && !layout_is_item(markup->plan, index);
    model_put_part(screen->model, markup, index);
    g_string_append(out, has_rail ? "<div class=\"rail\"><div class=\"part" : "<div class=\"part");
    put_classes(screen, index);
    g_string_append(out, node->hidden && index != markup->plan->start ? "\" hidden" : "\"");
    html_attribute(out, "data-id", symbol_text(node->id));
    if (markup->plan->fates[index].is_dialog)
        html_attribute(out, "data-title", *node->name ? node->name : "Dialog");
    g_string_append(out, " style=\"");
    css_place(out, markup->plan, index, around);
    g_string_append(out, "\">");
    put_body(markup, index);
    put_looks(markup, index);
    put_children(screen, index);
    g_string_append(out, has_rail ? "</div></div>\n" : "</div>\n");
}

static bool is_present(const Screen *screen, size_t index) {
    return screen->markup->plan->fates[index].is_present;
}

static bool goes_on(const Screen *screen, size_t index) {
    return progress_step(screen->markup->plan->progress, index, scene_count(screen->scene));
}

typedef struct {
    const Screen *screen;
    size_t first, end;
    Transform from_drawing;
    size_t next_part; /* once it is painted */
} Scenery;

static void paint_scenery(void *data, DynPainter painter) {
    Scenery *scenery = data;
    const Screen *screen = scenery->screen;
    size_t index = scenery->first;
    paint_push_transform(painter, scenery->from_drawing);
    for (; index < scenery->end && goes_on(screen, index);
         index = scene_subtree_end(screen->scene, index)) {
        if (!is_present(screen, index))
            continue;
        if (is_part(screen, index))
            break;
        g_autoptr(Picture) picture = visible_picture(screen->markup->plan->visible, index);
        scene_paint_object(screen->scene, index, picture, painter);
    }
    paint_pop(painter);
    scenery->next_part = index;
}

/* Paints up to the next part, and returns its index. */
static size_t put_scenery(const Screen *screen, size_t index, size_t end, Point origin) {
    Scenery scenery = {screen, index, end,
                       .from_drawing = transform_scaling(1, point_scale(origin, -1))};
    html_art(screen->markup, "", &(Art){paint_scenery, &scenery, index, scenery.from_drawing},
             NULL);
    return scenery.next_part;
}

static void put_objects(const Screen *screen, size_t first, size_t end, Rect around) {
    for (size_t i = first; i < end && goes_on(screen, i);) {
        if (is_present(screen, i) && !is_part(screen, i)) {
            i = put_scenery(screen, i, end, rect_origin(around));
            continue;
        }
        if (is_present(screen, i))
            put_part(screen, i, around);
        i = scene_subtree_end(screen->scene, i);
    }
}

static const char *kind_of_screen(const Plan *plan, size_t screen) {
    return screen == SCENE_NONE                          ? "canvas"
           : layout_flows(plan, screen)                  ? "frame fluid"
           : scene_node(plan->scene, screen)->angle != 0 ? "frame turned"
                                                         : "frame";
}

void html_screen(const Markup *page, GString *model, size_t screen, Rect area, const char *title) {
    const Plan *plan = page->plan;
    const Scene *scene = plan->scene;
    const bool is_canvas = screen == SCENE_NONE;
    g_autoptr(Reach) reach = reach_new(plan, screen);
    Markup markup = *page;
    markup.reach = reach;
    const Screen writer = {&markup, scene, model};
    g_string_append_printf(page->out, "<section class=\"%s\" tabindex=\"-1\"%s",
                           kind_of_screen(plan, screen), screen == plan->start ? "" : " hidden");
    html_attribute(page->out, "data-screen",
                   symbol_text(is_canvas ? 0 : scene_node(scene, screen)->id));
    html_attribute(page->out, "aria-label", title);
    g_string_append(page->out, " style=\"");
    css_length(page->out, "width", area.w);
    if (is_canvas || scene_node(scene, screen)->angle != 0)
        css_length(page->out, "height", area.h);
    g_string_append(page->out, "\">\n");
    if (is_canvas)
        put_objects(&writer, 0, scene_count(scene), area);
    else
        put_part(&writer, screen, area);
    g_string_append(page->out, "</section>\n");
}
