#include "formats/export_page.h"
#include "formats/file.h"
#include "formats/image_file.h"
#include "render/patches.h"
#include "scene/query.h"

enum { BAND_HEIGHT = 128, ENCODER_POLL_US = 2000 };

static void placed_finish(void *placed) {
    picture_unref(((Placed *)placed)->picture);
}

static Patch *bands_new(Pixels pixels, size_t count) {
    Patch *bands = g_new0(Patch, count);
    for (size_t b = 0; b < count; b++) {
        const int top = (int)b * BAND_HEIGHT;
        bands[b].area = (PixelRect){0, 0, pixels.width, MIN(BAND_HEIGHT, pixels.height - top)};
        bands[b].origin = (Point){0, top};
        bands[b].surface = cairo_image_surface_create_for_data(
            (unsigned char *)(pixels.argb + (size_t)top * (size_t)pixels.width),
            CAIRO_FORMAT_ARGB32, pixels.width, bands[b].area.height, 4 * pixels.width);
        bands[b].placed = g_array_new(FALSE, FALSE, sizeof(Placed));
        g_array_set_clear_func(bands[b].placed, placed_finish);
    }
    return bands;
}

static void record_into(Patch *bands, const Scene *scene, const ExportPage *page,
                        Progress *progress) {
    const Transform to_pixels = export_page_to_pixels(page);
    g_autoptr(PictureCache) cache = picture_cache_new();
    for (guint i = 0; i < page->objects->len && progress_step(progress, i, page->objects->len);
         i++) {
        if (!scene_is_shown(scene, INDEX_AT(page->objects, i)))
            continue;
        Placed placed = picture_cache_place(cache, scene, INDEX_AT(page->objects, i));
        placed.to_document = transform_then(placed.to_document, to_pixels);
        const Rect ink = transform_rect(placed.to_document, picture_bounds(placed.picture));
        const PixelRect reach =
            pixel_rect(rect_grown(ink, INK_SPILL), rect_of_size(export_page_size(page)));
        for (int b = reach.y / BAND_HEIGHT; b * BAND_HEIGHT < reach.y + reach.height; b++) {
            picture_ref(placed.picture);
            g_array_append_val(bands[b].placed, placed);
        }
        picture_unref(placed.picture);
    }
}

static void render(Pixels pixels, const Scene *scene, const ExportPage *page, Progress *progress) {
    const size_t count = ((size_t)pixels.height + BAND_HEIGHT - 1) / BAND_HEIGHT;
    g_autofree Patch *bands = bands_new(pixels, count);
    progress_stage(progress, 0.25);
    record_into(bands, scene, page, progress);
    progress_stage(progress, 0.8);
    const size_t at_once = progress ? g_get_num_processors() : count;
    for (size_t b = 0; b < count && progress_step(progress, b, count); b += at_once)
        patches_paint(bands + b, MIN(at_once, count - b), 1, (Backdrop){.color = page->background});
    for (size_t b = 0; b < count; b++) {
        g_clear_pointer(&bands[b].placed, g_array_unref);
        cairo_surface_destroy(bands[b].surface);
    }
}

typedef struct {
    Pixels pixels;
    GAsyncQueue *done;
} Encoding;

static void *run_encoder(void *data) {
    const Encoding *encoding = data;
    g_async_queue_push(encoding->done, png_encode_overwriting(encoding->pixels));
    return NULL;
}

/* Compressing is one long call, so it has a thread while this one reports. Spoils the pixels. */
static GBytes *encode(Pixels pixels, Progress *progress) {
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    GThread *encoder = g_thread_new("png", run_encoder, &(Encoding){pixels, done});
    GBytes *png = NULL;
    while (!png) {
        progress_step(progress, 1, 1);
        png = g_async_queue_timeout_pop(done, ENCODER_POLL_US);
    }
    g_thread_join(encoder);
    return png;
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
    g_autofree uint32_t *argb = g_new(uint32_t, (size_t)(size.w * size.h));
    const Pixels pixels = {argb, (int)size.w, (int)size.h};
    const unsigned blurs = image_blur_count();
    render(pixels, drawing->scene, &page, options->progress);
    if (!export_goes_on(options, error))
        return NULL;
    return export_if_sharp(encode(pixels, options->progress), blurs, error);
}
