#include "formats/export/export.h"

#include "base/file.h"
#include "formats/editable/editable.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/excalidraw/write/writer.h"
#include "formats/export/page.h"
#include "formats/html/html.h"
#include "formats/image/file.h"
#include "paint/pdf/painter.h"

static bool pdf_allows_size(double width, double height) {
    return MAX(width, height) <= PDF_PAGE_LIMIT;
}

const ExportFormat export_formats[] = {
    {".png", "PNG picture", export_png, TAKES_ALL, "pixels", .allows_size = image_size_is_allowed},
    {".svg", "SVG picture", export_svg, TAKES_ALL | TAKES_AUTO_THEME, .unit = "pixels"},
    {".pdf", "PDF document", export_pdf, TAKES_ALL, "points", "A page for each frame",
     pdf_allows_size, .shrinks_to_fit = true},
    {".html", "HTML prototype", export_html,
     TAKES_FRAME | TAKES_BACKGROUND | TAKES_THEME | TAKES_AUTO_THEME,
     .of_frames = "A screen for each frame"},
    {EDITABLE_PNG_ENDING, "PNG that reopens as objects", export_editable_png, TAKES_ALL, "pixels",
     .reopens = true, .allows_size = image_size_is_allowed},
    {EDITABLE_SVG_ENDING, "SVG that reopens as objects", export_editable_svg,
     TAKES_ALL | TAKES_AUTO_THEME, .reopens = true, .unit = "pixels"},
    {EXCALIDRAW_ENDING, "Excalidraw drawing", export_excalidraw,
     .takes = TAKES_FRAME | TAKES_SELECTION | TAKES_BACKGROUND},
    {DRAWING_ENDING, "Drawing, with crops applied", export_copy, .takes = 0},
    {0},
};

const ExportFormat *export_format_for(const char *path, GError **error) {
    g_autoptr(GString) endings = g_string_new(NULL);
    const ExportFormat *found = NULL; /* the last, so a longer ending comes after a part of it */
    for (const ExportFormat *format = export_formats; format->ending; format++) {
        found = file_has_ending(path, format->ending) ? format : found;
        if (format != export_formats)
            g_string_append(endings, format[1].ending ? ", " : " or ");
        g_string_append(endings, format->ending);
    }
    if (found)
        return found;
    g_autofree char *name = file_display_name(path);
    format_fail(error, "%s: the name must end in %s", name, endings->str);
    return NULL;
}

bool export_format_accepts(const ExportFormat *format, const ExportOptions *options,
                           GError **error) {
    if (options->frame && !(format->takes & TAKES_FRAME))
        return format_fail(error, "a %s file cannot hold just one frame", format->ending);
    if (options->theme != EXPORT_LIGHT && !(format->takes & TAKES_THEME))
        return format_fail(error, "a %s file keeps the drawing's own colours", format->ending);
    if (options->theme == EXPORT_AUTO && !(format->takes & TAKES_AUTO_THEME))
        return format_fail(error,
                           "a %s file cannot follow its reader's theme; choose light or dark",
                           format->ending);
    return !options->only || (format->takes & TAKES_SELECTION) ||
           format_fail(error, "a %s file cannot hold just the selection", format->ending);
}

bool export_goes_on(const ExportOptions *options, GError **error) {
    return !options->progress || !options->progress->is_cancelled ||
           format_fail(error, "the export was cancelled");
}

GBytes *export_drawing(Drawing *drawing, const char *path, const ExportOptions *options,
                       GError **error) {
    const ExportFormat *format = export_format_for(path, error);
    if (!format || !export_format_accepts(format, options, error))
        return NULL;
    g_autoptr(GBytes) bytes = format->export(drawing, options, error);
    return bytes && export_goes_on(options, error) ? g_steal_pointer(&bytes) : NULL;
}

GBytes *export_thumbnail(Drawing *drawing, double side, GError **error) {
    ExportOptions options = {0};
    g_auto(ExportPage) page = {0};
    if (!export_page_draft(&page, drawing, &options, error))
        return NULL;
    options.scale = MIN(1, side / MAX(page.area.w, page.area.h));
    return export_png(drawing, &options, error);
}
