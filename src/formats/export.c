#include "formats/export.h"

#include "formats/export_page.h"
#include "formats/file.h"
#include "formats/html.h"
#include "formats/image_file.h"
#include "render/patches.h"

const ExportFormat export_formats[] = {
    {".png", "PNG picture", export_png},
    {".svg", "SVG picture", export_svg},
    {".pdf", "PDF document", export_pdf},
    {".html", "HTML prototype", export_html},
    {0},
};

const ExportFormat *export_format_for(const char *path, GError **error) {
    g_autoptr(GString) endings = g_string_new(NULL);
    for (const ExportFormat *format = export_formats; format->ending; format++) {
        if (file_has_ending(path, format->ending))
            return format;
        if (format != export_formats)
            g_string_append(endings, format[1].ending ? ", " : " or ");
        g_string_append(endings, format->ending);
    }
    g_autofree char *name = file_display_name(path);
    format_fail(error, "%s: the name must end in %s", name, endings->str);
    return NULL;
}

GBytes *export_drawing(Drawing *drawing, const char *path, const ExportOptions *options,
                       GError **error) {
    const ExportFormat *format = export_format_for(path, error);
    return format ? format->export(drawing, options, error) : NULL;
}

static GBytes *encode_area(Drawing *drawing, Rect area, const ExportOptions *options,
                           GError **error) {
    const double scale = export_scale(area, options);
    const Size size = export_pixel_size(area, scale);
    if (!image_size_is_allowed(size.w, size.h)) {
        format_fail(error,
                    "the picture would be %.0f by %.0f pixels, past %d a side or %d megapixels; "
                    "give a smaller --width or --scale",
                    size.w, size.h, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
        return NULL;
    }
    const Pixels pixels = render_pixels(drawing->scene, rect_origin(area), scale, (int)size.w,
                                        (int)size.h, export_background(drawing, options));
    GBytes *png = png_encode(pixels);
    g_free(pixels.argb);
    return png;
}

GBytes *export_png(Drawing *drawing, const ExportOptions *options, GError **error) {
    Scene *scene = drawing->scene;
    size_t frame = SCENE_NONE;
    if (!export_find_frame(scene, options, &frame, error))
        return NULL;
    scene_isolate(scene, frame == SCENE_NONE ? 0 : scene_node(scene, frame)->id);
    GBytes *png = encode_area(drawing, export_area(scene, frame, options), options, error);
    scene_isolate(scene, 0);
    return png;
}
