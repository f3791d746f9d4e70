#include "formats/html/html.h"

#include "formats/export/page.h"
#include "formats/html/model.h"
#include "formats/html/parts.h"
#include "formats/html/theme.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "scene/components/instances.h"
#include "scene/query.h"

static const unsigned char style_sheet[] = {
#include "assets/html/page.css.inc"
    0};

static const unsigned char script[] = {
#include "assets/html/controls.js.inc"
#include "assets/html/expression.js.inc"
#include "assets/html/flow.js.inc"
#include "assets/html/page.js.inc"
#include "assets/html/reach.js.inc"
#include "assets/html/visit.js.inc"
    0};

/* The policy lets the page load nothing, and run no script but its own. */
static void put_policy(GString *out) {
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, script, -1);
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *hash = g_base64_encode(digest, size);
    g_string_append_printf(out,
                           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
                           "'none'; script-src 'sha256-%s'; style-src 'unsafe-inline'; img-src "
                           "data:; font-src data:; base-uri 'none'; form-action 'none'\">\n",
                           hash);
}

/* For the caller to free. */
static char *screen_title(const Plan *plan, size_t screen) {
    guint number = 0;
    while (number < plan->screens->len && INDEX_AT(plan->screens, number) != screen)
        number++;
    return screen != SCENE_NONE && *scene_node(plan->scene, screen)->name
               ? g_strdup(scene_node(plan->scene, screen)->name)
           : plan->screens->len > 1 ? g_strdup_printf("Screen %u", number + 1)
                                    : g_strdup("Prototype");
}

static void put_colors(GString *out, const Plan *plan, Color background) {
    static const char *const schemes[] = {
        [EXPORT_LIGHT] = "only light", [EXPORT_DARK] = "only dark", [EXPORT_AUTO] = "light dark"};
    const Theme *theme = scene_theme(plan->scene);
    const struct {
        const char *name;
        Color color;
    } variables[] = {{"--fault", COLOR_FAULT},      {"--text", theme->text},
                     {"--muted", theme->muted},     {"--line", theme->line},
                     {"--surface", theme->surface}, {"--desk", 0xe9ebf1ff},
                     {"--rule", 0xd9dce2ff},        {"--heading", 0xe8eaeeff}};
    g_string_append_printf(out, ":root {color-scheme:%s;", schemes[plan->theme]);
    css_color(out, "--paper", background, color_is_light(background) ? plan->theme : EXPORT_LIGHT);
    css_accent(out, theme, plan->theme);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        css_color(out, variables[i].name, variables[i].color, plan->theme);
    g_string_append(out, "}\n");
}

/* A drawing does not say what language it is in, which is what "und" means. */
static void put_head(GString *out, const Markup *markup, Color background) {
    const Plan *plan = markup->plan;
    g_autofree char *title = screen_title(plan, plan->start);
    g_string_append(out,
                    "<!DOCTYPE html>\n<html lang=\"und\">\n<head>\n<meta charset=\"utf-8\">\n");
    put_policy(out);
    g_string_append(out,
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<link rel=\"icon\" href=\"data:,\">\n<title>");
    html_text(out, title);
    g_string_append(out, "</title>\n<style>\n");
    put_colors(out, plan, background);
    g_string_append_printf(out, "%s%s</style>\n", style_sheet, markup->styles->str);
    svg_file_embed_fonts(markup->svg, out);
    g_string_append(out, "</head>\n");
}

/* With room for what steps can show. */
static Rect canvas_area(Scene *scene, const Plan *plan, const ExportOptions *options) {
    g_autoptr(Indexes) all = export_objects(scene, SCENE_NONE);
    Rect content = visible_bounds(scene, all);
    for (size_t i = 0; i < scene_count(scene); i++)
        if (plan->fates[i].is_present && !scene_is_shown(scene, i))
            content = rect_union(content, scene_footprint(scene, i));
    return export_area_around(content, options);
}

/* The list has the screens that Play can start on. */
static void put_bar(GString *out, const Plan *plan) {
    g_string_append(out, "<nav hidden aria-label=\"Prototype\"><button id=\"back\">Back</button>"
                         "<select id=\"screens\" aria-label=\"Screen\">");
    for (guint i = 0; i < plan->screens->len; i++) {
        const size_t screen = INDEX_AT(plan->screens, i);
        const Node *node = scene_node(plan->scene, screen);
        g_autofree char *title = screen_title(plan, screen);
        g_string_append(out, node->hidden || plan->fates[screen].is_dialog ? "<option hidden"
                                                                           : "<option");
        html_attribute(out, "value", symbol_text(node->id));
        g_string_append_c(out, '>');
        html_text(out, title);
        g_string_append(out, "</option>");
    }
    g_string_append(out, "</select><button id=\"reset\">Reset</button></nav>\n"
                         "<div id=\"news\" role=\"status\"></div>\n");
}

static GString *start_model(const Plan *plan) {
    GString *model = g_string_new("{");
    json_put_string(
        model, "start",
        symbol_text(plan->start == SCENE_NONE ? 0 : scene_node(plan->scene, plan->start)->id));
    json_put_raw(model, "parts", "[");
    return model;
}

static void put_scripts(GString *out, const GString *model) {
    g_string_append(out, "<script type=\"application/json\" id=\"model\">");
    /* Only a < can end the element, or start a comment in it. */
    for (const char *at = model->str; *at; at++)
        if (*at == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *at);
    g_string_append_printf(out, "]}</script>\n<script type=\"module\">%s</script>\n", script);
}

/* A whole drawing's screens leave out what is in no frame, though the canvas shows it. */
static void report_losses(const Plan *plan, const ExportOptions *options) {
    g_autoptr(Indexes) loose = indexes_new();
    for (size_t i = 0; !options->frame && plan->start != SCENE_NONE && i < scene_count(plan->scene);
         i++)
        if (plan_screen_of(plan, i) == SCENE_NONE && !scene_has_flag(plan->scene, i, IS_MASTER) &&
            master_around(plan->scene, i) == SCENE_NONE)
            g_array_append_val(loose, i);
    g_autoptr(Indexes) seen = export_seen_among(plan->scene, loose);
    export_report(options, &(Losses){.of[LOST_LOOSE_OBJECT] = seen->len});
}

static void put_screens(const Markup *markup, GString *model, const ExportOptions *options) {
    const Plan *plan = markup->plan;
    g_string_append(markup->out, "<body>\n<main>\n");
    for (guint i = 0; i < MAX(plan->screens->len, 1); i++) {
        const size_t screen = plan->screens->len > 0 ? INDEX_AT(plan->screens, i) : SCENE_NONE;
        g_autofree char *title = screen_title(plan, screen);
        html_screen(markup, model, screen,
                    screen == SCENE_NONE ? canvas_area(plan->scene, plan, options)
                                         : scene_footprint(plan->scene, screen),
                    title);
    }
    for (size_t i = 0; i < scene_count(plan->scene); i++)
        if (plan->fates[i].is_consulted && !plan->fates[i].is_present)
            model_put_part(model, markup, i);
    g_string_append(markup->out, "</main>\n");
}

static bool has_bindings(const Scene *scene) {
    for (size_t i = 0; i < scene_count(scene); i++)
        if (scene_node(scene, i)->bind)
            return true;
    return false;
}

GBytes *export_html(Drawing *drawing, const ExportOptions *options, GError **error) {
    /* Bound objects are changed, to be drawn in each of their looks. */
    g_autoptr(Drawing) copy = has_bindings(drawing->scene) ? drawing_copy(drawing) : NULL;
    Scene *scene = copy ? copy->scene : drawing->scene;
    size_t frame = SCENE_NONE;
    if (!export_find_frame(scene, options, &frame, error))
        return NULL;
    const unsigned blurs = image_blur_count();
    scene_settle(scene);
    g_auto(Plan) plan = plan_new(scene, frame, options->progress);
    if (!export_goes_on(options, error))
        return NULL;
    plan_set_theme(&plan, drawing, options->theme);
    g_autoptr(SvgFile) svg = svg_file_new();
    g_autoptr(GString) model = start_model(&plan), head = g_string_new(NULL),
                       styles = g_string_new(NULL);
    g_autoptr(GHashTable) classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Markup markup = {g_string_new(NULL), svg, &plan, .styles = styles, .classes = classes};
    put_screens(&markup, model, options);
    put_bar(markup.out, &plan);
    put_scripts(markup.out, model);
    g_string_append(markup.out, "</body>\n</html>\n");
    put_head(head, &markup, options->has_background ? options->background : drawing->background);
    if (options->losses)
        report_losses(&plan, options);
    return export_if_sharp(g_string_free_to_bytes(g_string_prepend(markup.out, head->str)), blurs,
                           error);
}
