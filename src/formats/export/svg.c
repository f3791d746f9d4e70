/* Exports a drawing as SVG. */
#include "formats/export/page.h"
#include "paint/svg/markup.h"
#include "paint/svg/painter.h"

/* As many whole pixels as the PNG has. */
static void open_svg(GString *out, const ExportPage *page) {
    const Size pixels = export_page_size(page);
    const Size view = rect_size(export_page_paper(page));
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    svg_attribute(out, "width", pixels.w);
    svg_attribute(out, "height", pixels.h);
    svg_number(g_string_append(out, " viewBox=\"0 0 "), view.w);
    svg_number(g_string_append_c(out, ' '), view.h);
    g_string_append(out, "\">\n");
}

static void paint_page(const ExportPage *page, const Visible *visible, DynPainter painter,
                       Progress *progress) {
    paint_fill(painter, path_box(rect_of_size(rect_size(export_page_paper(page))), 0),
               page->background);
    paint_push_transform(painter, transform_scaling(1, point_scale(rect_origin(page->area), -1)));
    g_auto(ThemedPainter) themed = themed_painter(painter, page->is_dark);
    visible_paint(visible, themed.ref, progress);
    paint_pop(painter);
}

GBytes *export_svg(Drawing *drawing, const ExportOptions *options, GError **error) {
    g_auto(ExportPage) page = {0};
    if (!export_page_plan(&page, drawing, options, error))
        return NULL;
    const unsigned blurs = image_blur_count();
    GString *out = g_string_new(NULL);
    open_svg(out, &page);
    progress_stage(options->progress, 0.2);
    g_autoptr(Visible) visible = export_page_visible(&page, drawing->scene, options->progress);

    progress_stage(options->progress, 1);
    g_autoptr(SvgFile) file = svg_file_new();
    BoxPainter painter = svg_painter_new(file, out);
    ExportOptions at_night = *options;
    at_night.theme = EXPORT_DARK;
    const bool has_both = options->theme == EXPORT_AUTO && export_is_dark(drawing, &at_night);
    if (has_both)
        g_string_append(out, "<style>@media (prefers-color-scheme:dark){.dd-light{display:none}"
                             ".dd-dark{display:inline}}</style>\n<g class=\"dd-light\">\n");
    paint_page(&page, visible, painter.ref, options->progress);
    if (has_both) {
        g_string_append(out, "</g>\n<g class=\"dd-dark\" display=\"none\">\n");
        page.is_dark = true;
        page.background = export_background(drawing, &at_night);
        paint_page(&page, visible, painter.ref, options->progress);
        g_string_append(out, "</g>\n");
    }
    box_drop(&painter.any);
    svg_file_embed_fonts(file, out);
    g_string_append(out, "</svg>\n");
    return export_if_sharp(g_string_free_to_bytes(out), blurs, error);
}
