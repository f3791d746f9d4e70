#include "formats/html_parts.h"

#include "formats/html_controls.h"
#include "formats/html_model.h"
#include "scene/paint.h"
#include "scene/query.h"

typedef struct {
    const Markup *markup;
    const Scene *scene;
    GString *model;
    /* Of the targets so far, to tell what may cover one. */
    Rect around_targets;
    double least_target_area;
} Screen;

/* What an object takes from those that it is in. */
typedef struct {
    Point origin;
    double opacity;
} Setting;

static void put_objects(Screen *screen, size_t first, size_t end, Setting setting);

static bool is_target(const Scene *scene, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    return scene_node(scene, index)->on_click ||
           (widget.vtable && widget_role(widget) != ROLE_PROGRESS);
}

static double area_of(const Scene *scene, size_t index) {
    const Rect box = scene_box(scene, index);
    return box.w * box.h;
}

static bool has_live_label(const Screen *screen, size_t index) {
    const Plan *plan = screen->markup->plan;
    const DynLabel label = label_of(scene_object(screen->scene, index));
    const DrawContext context = scene_context(screen->scene, index);
    return label.vtable && (plan->fates[index].is_relabelled ||
                            plan_is_template(plan, label_layout(label, &context).text));
}

static bool may_cover_a_target(const Screen *screen, size_t index) {
    return !rect_is_nowhere(screen->around_targets) &&
           rect_overlaps(scene_footprint(screen->scene, index), screen->around_targets) &&
           area_of(screen->scene, index) > screen->least_target_area;
}

static bool is_part(const Screen *screen, size_t index) {
    const Scene *scene = screen->scene;
    return scene_node(scene, index)->on_click || widget_of(scene_object(scene, index)).vtable ||
           scene_containment(scene, index) != CONTAINS_NOTHING ||
           screen->markup->plan->fates[index].is_switched || has_live_label(screen, index) ||
           may_cover_a_target(screen, index);
}

/* Leaves the style attribute open. */
static void open_box(const Screen *screen, size_t index, const char *class, Point origin) {
    GString *out = screen->markup->out;
    const Scene *scene = screen->scene;
    const Containment containment = scene_containment(scene, index);
    const double angle = containment == CONTAINS_MEMBERS ? 0 : scene_node(scene, index)->angle;
    g_string_append_printf(out, "<div class=\"%s\" style=\"", class);
    css_box(out, rect_moved(scene_box(scene, index), point_scale(origin, -1)));
    if (angle != 0)
        g_string_append_printf(out, "rotate:%sdeg;", number_text(angle).text);
    if (containment == CONTAINS_SCREEN) {
        const DrawContext context = scene_context(scene, index);
        g_auto(Path) edge = draw_outline(scene_object(scene, index), &context);
        g_string_append_printf(out, "border-radius:%spx;", number_text(edge.radius).text);
    }
}

static void put_plain_body(const Screen *screen, size_t index) {
    const Markup *markup = screen->markup;
    const DynDraw object = scene_object(screen->scene, index);
    const DrawContext context = scene_context(screen->scene, index);
    const bool is_live = has_live_label(screen, index);
    g_autoptr(Picture) picture =
        is_live ? record_without_text(object, &context, NULL, NULL) : draw_record(object, &context);
    const LabelLayout layout = label_of(object).vtable ? label_layout(label_of(object), &context)
                                                       : (LabelLayout){.text = ""};
    const Node *node = scene_node(screen->scene, index);
    html_picture(markup, "", picture);
    if (is_live)
        html_label(markup->out, &layout);
    if (!node->on_click)
        return;
    g_string_append(markup->out, "<button class=\"control\"");
    html_attribute(markup->out, "aria-label", *layout.text ? layout.text : node->name);
    g_string_append(markup->out, "></button>");
}

static void put_body(const Screen *screen, size_t index, Setting setting) {
    GString *out = screen->markup->out;
    open_box(screen, index, "body", setting.origin);
    if (setting.opacity < 1)
        g_string_append_printf(out, "opacity:%s;", number_text(setting.opacity).text);
    g_string_append(out, "\">");
    if (widget_of(scene_object(screen->scene, index)).vtable)
        html_widget(screen->markup, index);
    else
        put_plain_body(screen, index);
    g_string_append(out, "</div>");
}

/* Children are placed as they are in the document, so the frame's turn is taken back inside it. */
static void put_clipped_children(Screen *screen, size_t frame, Setting setting) {
    GString *out = screen->markup->out;
    const Node *node = scene_node(screen->scene, frame);
    open_box(screen, frame, "clip", setting.origin);
    g_string_append_printf(out, "\"><div class=\"upright\" style=\"rotate:%sdeg\">\n",
                           number_text(-node->angle).text);
    setting.origin = rect_origin(node->box);
    put_objects(screen, frame + 1, scene_subtree_end(screen->scene, frame), setting);
    g_string_append(out, "</div></div>");
}

/* A line or a group takes clicks on its ink, and anything else all over its box. */
static const char *kind_of_part(const Scene *scene, size_t index) {
    const Containment containment = scene_containment(scene, index);
    if (!is_target(scene, index))
        return containment == CONTAINS_SCREEN ? "part hollow" : "part";
    return containment == CONTAINS_MEMBERS || object_points_property(scene_object(scene, index))
               ? "part target by-ink"
               : "part target";
}

static void put_part(Screen *screen, size_t index, Setting setting) {
    GString *out = screen->markup->out;
    const Scene *scene = screen->scene;
    const Node *node = scene_node(scene, index);
    model_put_part(screen->model, screen->markup->plan, index);
    g_string_append_printf(out, "<div class=\"%s\"%s", kind_of_part(scene, index),
                           node->hidden ? " hidden" : "");
    html_attribute(out, "data-id", symbol_text(node->id));
    g_string_append_c(out, '>');
    setting.opacity *= node->opacity;
    put_body(screen, index, setting);
    if (is_target(scene, index)) {
        screen->around_targets = rect_union(screen->around_targets, scene_footprint(scene, index));
        screen->least_target_area = fmin(screen->least_target_area, area_of(scene, index));
    }
    if (scene_containment(scene, index) == CONTAINS_SCREEN)
        put_clipped_children(screen, index, setting);
    else
        put_objects(screen, index + 1, scene_subtree_end(scene, index), setting);
    g_string_append(out, "</div>\n");
}

static bool is_present(const Screen *screen, size_t index) {
    return screen->markup->plan->fates[index].is_present;
}

/* Paints up to the next part, and returns its index. */
static size_t put_scenery(const Screen *screen, size_t index, size_t end, Point origin) {
    const Scene *scene = screen->scene;
    BoxPainter painter = html_open_svg(screen->markup, "scenery");
    paint_push_transform(painter.ref, transform_scaling(1, point_scale(origin, -1)));
    for (; index < end; index = scene_subtree_end(scene, index)) {
        if (!is_present(screen, index))
            continue;
        if (is_part(screen, index))
            break;
        const DrawContext context = scene_context(scene, index);
        g_autoptr(Picture) picture = draw_record(scene_object(scene, index), &context);
        scene_paint_object(scene, index, picture, painter.ref);
    }
    paint_pop(painter.ref);
    html_close_svg(screen->markup, &painter);
    return index;
}

static void put_objects(Screen *screen, size_t first, size_t end, Setting setting) {
    for (size_t i = first; i < end;) {
        if (is_present(screen, i) && !is_part(screen, i)) {
            i = put_scenery(screen, i, end, setting.origin);
            continue;
        }
        if (is_present(screen, i))
            put_part(screen, i, setting);
        i = scene_subtree_end(screen->scene, i);
    }
}

void html_screen(const Markup *markup, GString *model, size_t screen, Rect area) {
    const Scene *scene = markup->plan->scene;
    const bool is_canvas = screen == SCENE_NONE;
    Screen writer = {markup, scene, model, RECT_NOWHERE, INFINITY};
    const Setting setting = {rect_origin(area), 1};
    g_string_append_printf(markup->out, "<section class=\"%s\"%s", is_canvas ? "canvas" : "frame",
                           screen == markup->plan->start ? "" : " hidden");
    html_attribute(markup->out, "data-screen",
                   symbol_text(is_canvas ? 0 : scene_node(scene, screen)->id));
    g_string_append_printf(markup->out, " style=\"width:%spx;height:%spx\">\n",
                           number_text(area.w).text, number_text(area.h).text);
    if (is_canvas)
        put_objects(&writer, 0, scene_count(scene), setting);
    else
        put_part(&writer, screen, setting);
    g_string_append(markup->out, "</section>\n");
}
