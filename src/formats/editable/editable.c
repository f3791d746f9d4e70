#include "formats/editable/editable.h"

#include "formats/editable/seen_drawing.h"

/* Takes the picture, which is NULL if its export failed. */
static GBytes *with_drawing(GBytes *taken, Drawing *drawing, const ExportOptions *options,
                            GError **error) {
    g_autoptr(GBytes) picture = taken;
    g_auto(ExportPage) page = {0};
    if (!picture || !export_page_plan(&page, drawing, options, error))
        return NULL;
    Losses losses = {0};
    g_autoptr(Drawing) seen = drawing_as_pictured(drawing, &page, &losses, options->progress);
    if (!export_goes_on(options, error))
        return NULL;
    g_autoptr(GBytes) file = drawing_serialize(seen);
    export_report(options, &losses);
    return drawing_would_reopen(seen, file, error) ? embed_drawing(picture, file) : NULL;
}

GBytes *export_editable_png(Drawing *drawing, const ExportOptions *options, GError **error) {
    return with_drawing(export_png(drawing, options, error), drawing, options, error);
}

GBytes *export_editable_svg(Drawing *drawing, const ExportOptions *options, GError **error) {
    return with_drawing(export_svg(drawing, options, error), drawing, options, error);
}
