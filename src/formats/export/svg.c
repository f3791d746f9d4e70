/* Exports a drawing as SVG. */
#include "formats/export/page.h"
#include "paint/svg/markup.h"
#include "paint/svg/painter.h"

/* As many whole pixels as the PNG has. Gives the size that they have in the drawing. */
static Size open_svg(GString *out, const ExportPage *page) {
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
    return view;
}

GBytes *export_svg(Drawing *drawing, const ExportOptions *options, GError **error) {
    g_auto(ExportPage) page = {0};
    if (!export_page_plan(&page, drawing, options, error))
        return NULL;
    const unsigned blurs = image_blur_count();
    const Rect area = page.area;
    GString *out = g_string_new(NULL);
    const Size view = open_svg(out, &page);
    progress_stage(options->progress, 0.2);
    g_autoptr(Visible) visible = export_page_visible(&page, drawing->scene, options->progress);

    progress_stage(options->progress, 1);
    g_autoptr(SvgFile) file = svg_file_new();
    BoxPainter painter = svg_painter_new(file, out);
    paint_fill(painter.ref, path_box(rect_of_size(view), 0), page.background);
    paint_push_transform(painter.ref, transform_scaling(1, point_scale(rect_origin(area), -1)));
    visible_paint(visible, painter.ref, options->progress);
    paint_pop(painter.ref);
    box_drop(&painter.any);
    g_string_append(out, "</svg>\n");
    return export_if_sharp(g_string_free_to_bytes(out), blurs, error);
}
