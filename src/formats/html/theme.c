#include "formats/html/theme.h"

#include "paint/effects/dark.h"
#include "scene/query.h"

void plan_set_theme(Plan *plan, const Drawing *drawing, ExportTheme theme) {
    const Scene *scene = plan->scene;
    plan->theme = color_is_light(drawing->background) ? theme : EXPORT_LIGHT;
    plan->images = indexes_new();
    for (size_t i = 0; plan->theme != EXPORT_LIGHT && i < scene_count(scene); i++)
        if (plan->fates[i].is_present && scene_is_shown(scene, i) &&
            object_shows_image(scene_object(scene, i)) &&
            visible_within(plan->visible, i, rect_of_size(scene_context(scene, i).size)))
            g_array_append_val(plan->images, i);
}

static bool is_earlier_on_screen(const Plan *plan, size_t image, size_t index) {
    return image < index && plan_screen_of(plan, image) == plan_screen_of(plan, index);
}

ExportTheme plan_theme_at(const Plan *plan, size_t index) {
    for (guint i = 0; i < plan->images->len; i++) {
        const size_t image = INDEX_AT(plan->images, i);
        if (is_earlier_on_screen(plan, image, index) &&
            rect_contains(scene_footprint(plan->scene, image),
                          rect_center(scene_footprint(plan->scene, index))))
            return EXPORT_LIGHT;
    }
    return plan->theme;
}

void css_color(GString *out, const char *property, Color color, ExportTheme theme) {
    if (theme == EXPORT_AUTO)
        g_string_append_printf(out, "%s:light-dark(#%08x,#%08x);", property, color,
                               color_for_dark(color));
    else
        g_string_append_printf(out, "%s:#%08x;", property,
                               theme == EXPORT_DARK ? color_for_dark(color) : color);
}

static void put_art(const Markup *markup, const Art *art, bool is_dark) {
    const Plan *plan = markup->plan;
    BoxPainter painter = svg_painter_new(markup->svg, markup->out);
    g_auto(ThemedPainter) themed = themed_painter(painter.ref, is_dark);
    for (guint i = 0; is_dark && i < plan->images->len; i++) {
        const size_t image = INDEX_AT(plan->images, i);
        if (is_earlier_on_screen(plan, image, art->index))
            themed_painter_add_island(
                &themed, rect_of_size(scene_context(plan->scene, image).size),
                transform_then(scene_transform(plan->scene, image), art->from_drawing));
    }
    art->paint(art->data, themed.ref);
    box_drop(&painter.any);
}

void html_art(const Markup *markup, const char *classes, const Art *art) {
    g_string_append_printf(markup->out, "<svg class=\"art %s\">", classes);
    if (markup->plan->theme == EXPORT_AUTO) {
        g_string_append(markup->out, "<g class=\"by-day\">");
        put_art(markup, art, false);
        g_string_append(markup->out, "</g><g class=\"by-night\">");
        put_art(markup, art, true);
        g_string_append(markup->out, "</g>");
    } else {
        put_art(markup, art, markup->plan->theme == EXPORT_DARK);
    }
    g_string_append(markup->out, "</svg>");
}
