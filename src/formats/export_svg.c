#include "formats/export_page.h"
#include "paint/svg_markup.h"
#include "paint/svg_painter.h"
#include "scene/visible.h"

/* As many whole pixels as the PNG has. Gives the size that they have in the drawing. */
static Size open_svg(GString *out, Rect area, double scale) {
    const Size pixels = export_pixel_size(area, scale);
    const Size view = {pixels.w / scale, pixels.h / scale};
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
    size_t frame = SCENE_NONE;
    if (!export_find_frame(drawing->scene, options, &frame, error))
        return NULL;
    const Rect area = export_area(drawing->scene, frame, options);
    g_autoptr(Indexes) objects = export_objects(drawing->scene, frame);
    g_autoptr(Visible) visible = visible_new(drawing->scene, objects, NULL);

    GString *out = g_string_new(NULL);
    const Size view = open_svg(out, area, export_scale(area, options));
    g_autoptr(SvgFile) file = svg_file_new();
    BoxPainter painter = svg_painter_new(file, out);
    paint_fill(painter.ref, path_box(rect_of_size(view), 0), export_background(drawing, options));
    paint_push_transform(painter.ref, transform_scaling(1, point_scale(rect_origin(area), -1)));
    visible_paint(visible, painter.ref);
    paint_pop(painter.ref);
    box_drop(&painter.any);
    return g_string_free_to_bytes(g_string_append(out, "</svg>\n"));
}
