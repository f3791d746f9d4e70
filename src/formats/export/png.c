/* Exports a drawing as a PNG, which is painted and compressed in bands on every core. */
#include "base/file.h"
#include "formats/export/page.h"
#include "formats/image/file.h"
#include "paint/image/png_writer.h"
#include "render/bands.h"

static bool write_band(void *self, const Strip *band) {
    return png_writer_add(self, band);
}

static const BandSinkVTable writer_vtable = {.any = VTABLE_HEAD_OF(PngWriter, NULL),
                                             .take = write_band};

/* NULL if it is cancelled, or needs the alpha that it was denied. */
static GBytes *png_of(const Shot *shot, bool has_alpha, Progress *progress) {
    g_auto(PngWriter) writer;
    png_writer_init(&writer, (PngShape){shot->width, shot->height, has_alpha});
    progress_stage(progress, 1);
    return bands_paint(shot, (DynBandSink){.data = &writer, .vtable = &writer_vtable}, progress)
               ? png_writer_take_file(&writer)
               : NULL;
}

GBytes *export_png(Drawing *drawing, const ExportOptions *options, GError **error) {
    g_auto(ExportPage) page = {0};
    if (!export_page_plan(&page, drawing, options, error))
        return NULL;
    const Size size = export_page_size(&page);
    if (!image_size_is_allowed(size.w, size.h)) {
        format_fail(error,
                    "the picture would be %.0f by %.0f pixels, past %d a side or %d megapixels; "
                    "give a smaller width or scale",
                    size.w, size.h, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
        return NULL;
    }
    const unsigned blurs = image_blur_count();
    /* What shows too faintly to see would still be in the pixels, for any program to bring out. */
    progress_stage(options->progress, 0.05);
    g_autoptr(Visible) visible = export_page_visible(&page, drawing->scene, options->progress);
    if (!export_goes_on(options, error))
        return NULL;
    g_autoptr(SeenPixels) pixels = seen_pixels_new(MAX(page.scale.w, page.scale.h));
    visible_share_pixels(visible, pixels);
    const Shot shot = {drawing->scene, page.objects, export_page_to_pixels(&page),
                       (int)size.w,    (int)size.h,  page.background,
                       visible,        page.is_dark};
    /* Objects may cover all of a clear ground. If they do not, the first band nearly always tells.
     */
    g_autoptr(GBytes) png = png_of(&shot, false, options->progress);
    if (!png && export_goes_on(options, NULL))
        png = png_of(&shot, true, options->progress);
    return export_goes_on(options, error) ? export_if_sharp(g_steal_pointer(&png), blurs, error)
                                          : NULL;
}
