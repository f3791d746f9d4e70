#include "formats/html/parts.h"

#include "formats/export/page.h"
#include "formats/html/controls.h"
#include "formats/html/covered.h"
#include "formats/html/model.h"
#include "formats/html/text_filter.h"
#include "formats/html/theme.h"
#include "interact/targets.h"
#include "paint/rect_tree.h"
#include "scene/paint.h"
#include "scene/query.h"

typedef struct {
    const Markup *markup;
    const Scene *scene;
    GString *model;
    const RectTree *targets; /* numbered by their indexes */
} Screen;

static void put_objects(const Screen *screen, size_t first, size_t end, Point origin);

static RectTree *find_targets(const Plan *plan, size_t screen) {
    g_autoptr(Indexes) objects = export_objects(plan->scene, screen);
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (plan->fates[index].is_present && is_target_at(plan->scene, index))
            g_array_append_vals(targets,
                                &(NumberedRect){scene_footprint(plan->scene, index), index}, 1);
    }
    return rect_tree_new(targets);
}

typedef struct {
    const Scene *scene;
    size_t index;
    bool covers;
} CoverSearch;

static bool compare_with_target(void *data, size_t target) {
    CoverSearch *search = data;
    search->covers |= target < search->index && box_area_at(search->scene, target) <
                                                    box_area_at(search->scene, search->index);
    return !search->covers;
}

/* As in target_at, only what is larger than a target keeps the pointer from it. */
static bool may_cover_a_target(const Screen *screen, size_t index) {
    CoverSearch search = {screen->scene, index, false};
    rect_tree_search(screen->targets, scene_footprint(screen->scene, index), 0, compare_with_target,
                     &search);
    g_autoptr(Picture) seen =
        search.covers ? visible_picture(screen->markup->plan->visible, index) : NULL;
    return seen && !rect_is_nowhere(picture_bounds(seen));
}

static bool is_part(const Screen *screen, size_t index) {
    const Scene *scene = screen->scene;
    return scene_node(scene, index)->on_click || widget_of(scene_object(scene, index)).vtable ||
           scene_has_flag(scene, index, CLIPS_CHILDREN) ||
           scene_subtree_end(scene, index) > index + 1 ||
           screen->markup->plan->fates[index].is_switched ||
           plan_has_live_label(screen->markup->plan, index) || may_cover_a_target(screen, index);
}

/* Leaves the style attribute open. */
static void open_box(const Screen *screen, size_t index, const char *class, Point origin) {
    GString *out = screen->markup->out;
    const Scene *scene = screen->scene;
    const double angle =
        scene_has_flag(scene, index, WRAPS_CHILDREN) ? 0 : scene_node(scene, index)->angle;
    g_string_append_printf(out, "<div class=\"%s\" style=\"", class);
    css_box(out, rect_moved(scene_box(scene, index), point_scale(origin, -1)));
    if (angle != 0)
        g_string_append_printf(out, "rotate:%sdeg;", number_text(angle).text);
    if (scene_has_flag(scene, index, CLIPS_CHILDREN)) {
        const DrawContext context = scene_context(scene, index);
        g_auto(Path) edge = draw_outline(scene_object(scene, index), &context);
        g_string_append_printf(out, "border-radius:%spx;", number_text(edge.radius).text);
    }
}

static void put_drawing(const Markup *markup, size_t index) {
    const Plan *plan = markup->plan;
    const DynDraw object = scene_object(plan->scene, index);
    const DrawContext context = scene_context(plan->scene, index);
    const bool is_live = plan_has_live_label(plan, index);
    g_autoptr(Picture) picture =
        is_live ? record_without_text(object, &context, NULL, NULL) : draw_record(object, &context);
    html_picture(markup, index, "", picture);
    if (is_live) {
        BoxDraw seen = object_as_seen(plan, index);
        const LabelLayout label = layout_of(plan, index, seen.ref);
        html_label(markup->out, &label, plan_theme_at(plan, index));
        box_drop(&seen.any);
    }
}

static void put_body(const Screen *screen, size_t index, Point origin) {
    GString *out = screen->markup->out;
    open_box(screen, index, "body", origin);
    const double opacity = scene_opacity(screen->scene, index);
    if (opacity < 1)
        g_string_append_printf(out, "opacity:%s;", number_text(opacity).text);
    g_string_append(out, "\">");
    const bool is_widget = widget_of(scene_object(screen->scene, index)).vtable;
    const bool is_blank = screen->markup->plan->fates[index].is_blank;
    if (!is_widget)
        put_drawing(screen->markup, index);
    else if (!is_blank)
        html_widget(screen->markup, index);
    if (plan_steps(screen->markup->plan, index) && (!is_widget || is_blank))
        g_string_append(out, "<button class=\"control hotspot\"></button>");
    g_string_append(out, "</div>");
}

/* Children are placed as they are in the document, so the frame's turn is taken back inside it. */
static void put_clipped_children(const Screen *screen, size_t frame, Point origin) {
    GString *out = screen->markup->out;
    const Node *node = scene_node(screen->scene, frame);
    open_box(screen, frame, "clip", origin);
    g_string_append_printf(out, "\"><div class=\"upright\" style=\"rotate:%sdeg\">\n",
                           number_text(-node->angle).text);
    put_objects(screen, frame + 1, scene_subtree_end(screen->scene, frame), rect_origin(node->box));
    g_string_append(out, "</div></div>");
}

/* A line or a group takes clicks on its ink, and anything else all over its box. */
static const char *kind_of_part(const Screen *screen, size_t index) {
    const Scene *scene = screen->scene;
    if (!is_target_at(scene, index))
        return !scene_is_container(scene, index) && may_cover_a_target(screen, index) ? "part cover"
                                                                                      : "part";
    return scene_has_flag(scene, index, WRAPS_CHILDREN) ||
                   object_points_property(scene_object(scene, index))
               ? "part target by-ink"
               : "part target";
}

static void put_part(const Screen *screen, size_t index, Point origin) {
    GString *out = screen->markup->out;
    const Scene *scene = screen->scene;
    const Node *node = scene_node(scene, index);
    model_put_part(screen->model, screen->markup->plan, index);
    g_string_append_printf(out, "<div class=\"%s\"%s", kind_of_part(screen, index),
                           node->hidden ? " hidden" : "");
    html_attribute(out, "data-id", symbol_text(node->id));
    g_string_append_c(out, '>');
    put_body(screen, index, origin);
    if (scene_has_flag(scene, index, CLIPS_CHILDREN))
        put_clipped_children(screen, index, origin);
    else
        put_objects(screen, index + 1, scene_subtree_end(scene, index), origin);
    g_string_append(out, "</div>\n");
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
    html_art(screen->markup, "", &(Art){paint_scenery, &scenery, index, scenery.from_drawing});
    return scenery.next_part;
}

static void put_objects(const Screen *screen, size_t first, size_t end, Point origin) {
    for (size_t i = first; i < end && goes_on(screen, i);) {
        if (is_present(screen, i) && !is_part(screen, i)) {
            i = put_scenery(screen, i, end, origin);
            continue;
        }
        if (is_present(screen, i))
            put_part(screen, i, origin);
        i = scene_subtree_end(screen->scene, i);
    }
}

void html_screen(const Markup *markup, GString *model, size_t screen, Rect area) {
    const Scene *scene = markup->plan->scene;
    const bool is_canvas = screen == SCENE_NONE;
    g_autoptr(RectTree) targets = find_targets(markup->plan, screen);
    const Screen writer = {markup, scene, model, targets};
    const Point origin = rect_origin(area);
    g_string_append_printf(markup->out, "<section class=\"%s\"%s", is_canvas ? "canvas" : "frame",
                           screen == markup->plan->start ? "" : " hidden");
    html_attribute(markup->out, "data-screen",
                   symbol_text(is_canvas ? 0 : scene_node(scene, screen)->id));
    g_string_append_printf(markup->out, " style=\"width:%spx;height:%spx\">\n",
                           number_text(area.w).text, number_text(area.h).text);
    if (is_canvas)
        put_objects(&writer, 0, scene_count(scene), origin);
    else
        put_part(&writer, screen, origin);
    g_string_append(markup->out, "</section>\n");
}
