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

void css_accent(GString *out, const Theme *colors, ExportTheme theme) {
    css_color(out, "--accent", colors->accent, theme);
    css_color(out, "--accent-soft", colors->accent_soft, theme);
    css_color(out, "--accent-text", colors->accent_text, theme);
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

void html_art(const Markup *markup, const char *classes, const Art *art, const char *stretching) {
    g_string_append_printf(markup->out, "<svg class=\"art %s%s\"", classes,
                           stretching ? " stretched" : "");
    if (stretching) {
        const Rect box = scene_box(markup->plan->scene, art->index);
        g_string_append_printf(markup->out, " viewBox=\"0 0 %s %s\" preserveAspectRatio=\"%s\"",
                               number_text(box.w).text, number_text(box.h).text, stretching);
    }
    g_string_append_c(markup->out, '>');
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

/* How far ink may lie outside the box, as a focus ring does. */
static const double OUTSET = 8;

static char *data_address(const Markup *markup, const Art *art, Size size, bool is_dark) {
    g_autoptr(SvgFile) file = svg_file_new();
    g_autoptr(GString) svg = g_string_new(NULL);
    const NumberText width = number_text(size.w + 2 * OUTSET),
                     height = number_text(size.h + 2 * OUTSET), start = number_text(-OUTSET);
    g_string_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%s\" height=\"%s\" viewBox=\"%s %s %s %s\">",
        width.text, height.text, start.text, start.text, width.text, height.text);
    put_art(&(Markup){.out = svg, .svg = file, .plan = markup->plan}, art, is_dark);
    svg_file_embed_fonts(file, svg);
    return g_uri_escape_string(g_string_append(svg, "</svg>")->str, " \"=:/,;()", FALSE);
}

void html_sliced_art(const Markup *markup, const char *classes, const Art *art) {
    static const double LARGEST_CORNER = 36;
    const Size size = rect_size(scene_box(markup->plan->scene, art->index));
    const double across = OUTSET + clamp(ceil(size.w / 2) - 1, 0, LARGEST_CORNER),
                 down = OUTSET + clamp(ceil(size.h / 2) - 1, 0, LARGEST_CORNER);
    g_autofree char *address = data_address(markup, art, size, markup->plan->theme == EXPORT_DARK);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(markup->classes, address));
    if (number == 0) {
        number = g_hash_table_size(markup->classes) + 1;
        g_hash_table_insert(markup->classes, g_strdup(address), GUINT_TO_POINTER(number));
        g_string_append_printf(
            markup->styles,
            ".s%u{border-image:url('data:image/svg+xml,%s') %.0f %.0f fill/%.0fpx %.0fpx/%.0fpx}\n",
            number, address, down, across, down, across, OUTSET);
        g_autofree char *dark =
            markup->plan->theme == EXPORT_AUTO ? data_address(markup, art, size, true) : NULL;
        if (dark)
            g_string_append_printf(markup->styles,
                                   "@media "
                                   "(prefers-color-scheme:dark){.s%u{border-image-source:url('data:"
                                   "image/svg+xml,%s')}}\n",
                                   number, dark);
    }
    g_string_append_printf(markup->out, "<i class=\"art stretched %s s%u\"></i>", classes, number);
}
