#include "ui/dialogs/export_preview.h"

#include "paint/cairo/painter.h"
#include "paint/image/artwork_tiles.h"
#include "scene/paint.h"
#include "scene/query.h"

enum { TURN_MS = 20, REST_MS = 1, SHEET_POLL_MS = 50, SQUARE = 8, MARGIN = 12 };
static const double MOST_ZOOM = 2;

void export_preview_finish(ExportPreview *preview) {
    g_clear_handle_id(&preview->wake_up, g_source_remove);
    g_clear_pointer(&preview->search, cover_search_free);
    g_clear_pointer(&preview->surface, cairo_surface_destroy);
    g_clear_pointer(&preview->image, image_unref);
    *preview = (ExportPreview){0};
}

static void start(ExportPreview *preview, const ExportPage *page, Size room, double most_scale) {
    const Rect area = page->area;
    const double scale = MIN(MIN(room.w / MAX(area.w, 1), room.h / MAX(area.h, 1)), most_scale);
    export_preview_finish(preview);
    preview->room = room;
    preview->artwork_tiles_done = artwork_tiles_done();
    preview->surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)MAX(round(area.w * scale), 1),
                                   (int)MAX(round(area.h * scale), 1));
    preview->to_pixels = transform_scaling(scale, point_scale(rect_origin(area), -scale));
    fill_pixels(preview->surface, surface_area(preview->surface), page->background);
}

/* The frame that follows any source paints the next part. */
static gboolean on_wake_up(void *data) {
    ExportPreview *preview = data;
    preview->wake_up = 0;
    return G_SOURCE_REMOVE;
}

static void find_more_covers(ExportPreview *preview, Scene *scene, ExportPage *page,
                             gint64 turn_ends) {
    if (!preview->search)
        preview->search = cover_search_new(scene, page->objects, page->area);
    while (page->lacks_covers && g_get_monotonic_time() < turn_ends)
        page->lacks_covers = cover_search_step(preview->search);
}

static bool is_unfinished(const ExportPreview *preview, const ExportPage *page) {
    return page->lacks_covers || preview->painted < page->objects->len;
}

static void paint_more(ExportPreview *preview, Scene *scene, ExportPage *page) {
    const gint64 turn_ends = g_get_monotonic_time() + TURN_MS * G_TIME_SPAN_MILLISECOND;
    /* If any are left to find, the turn is over and nothing is painted. */
    if (page->lacks_covers)
        find_more_covers(preview, scene, page, turn_ends);
    const Indexes *objects = page->objects;
    const cairo_rectangle_int_t all = surface_area(preview->surface);
    BoxPainter painter = cairo_painter_new(preview->surface, all, preview->to_pixels);
    cairo_painter_hurry(painter.ref);
    const unsigned missed = artwork_tiles_missed();
    g_auto(ThemedPainter) themed = themed_painter(painter.ref, page->is_dark);
    for (size_t i = 0; page->is_dark && i < preview->painted; i++)
        if (scene_is_shown(scene, INDEX_AT(objects, i)) &&
            object_shows_image(scene_object(scene, INDEX_AT(objects, i))))
            themed_painter_add_island(&themed, scene_footprint(scene, INDEX_AT(objects, i)),
                                      TRANSFORM_IDENTITY);
    while (preview->painted < objects->len && g_get_monotonic_time() < turn_ends) {
        const size_t index = INDEX_AT(objects, preview->painted++);
        if (!scene_is_shown(scene, index))
            continue;
        g_autoptr(Picture) own = scene_record(scene, index);
        scene_paint_object(scene, index, own, themed.ref);
    }
    box_drop(&painter.any);
    preview->is_draft |= artwork_tiles_missed() != missed;
    cairo_surface_flush(preview->surface);
    uint32_t *argb = g_memdup2(cairo_image_surface_get_data(preview->surface),
                               sizeof *argb * (size_t)all.width * (size_t)all.height);
    g_clear_pointer(&preview->image, image_unref);
    preview->image = image_new((Pixels){argb, all.width, all.height}, (ImageSource){0});
}

/* It suits the ink of the export, whatever the theme of the app. */
static void paint_chequer(DynPainter target, Rect box, bool is_dark) {
    g_auto(ThemedPainter) themed = themed_painter(target, is_dark);
    const DynPainter painter = themed.ref;
    paint_fill(painter, path_box(box, 0), COLOR_WHITE);
    for (int row = 0; row * SQUARE < box.h; row++)
        for (int column = row % 2; column * SQUARE < box.w; column += 2) {
            const Rect square = {box.x + column * SQUARE, box.y + row * SQUARE, SQUARE, SQUARE};
            paint_fill(painter, path_box(rect_intersection(square, box), 0), 0xd9dbe1ff);
        }
}

void export_preview_build(ExportPreview *preview, Ui *ui, ExportPage *page, Rect box) {
    const double density = ui->editor->viewport.view.scale;
    const Size room = {(box.w - 2 * MARGIN) * density, (box.h - 2 * MARGIN) * density};
    if (ui->is_acting)
        return;
    const bool can_sharpen = preview->is_draft && !is_unfinished(preview, page) &&
                             preview->artwork_tiles_done != artwork_tiles_done();
    if (room.w != preview->room.w || room.h != preview->room.h || can_sharpen)
        start(preview, page, room, MOST_ZOOM * density);
    if (!preview->image || (is_unfinished(preview, page) && !preview->wake_up))
        paint_more(preview, ui->editor->scene, page);
    if (!preview->wake_up && (is_unfinished(preview, page) || preview->is_draft))
        preview->wake_up = g_timeout_add(is_unfinished(preview, page) ? REST_MS : SHEET_POLL_MS,
                                         on_wake_up, preview);

    const Size pixels = image_size(preview->image);
    Rect sheet = rect_around(rect_center(box), (Size){pixels.w / density, pixels.h / density});
    sheet.x = round(sheet.x * density) / density;
    sheet.y = round(sheet.y * density) / density;
    const DynPainter painter = ui_art_begin(ui);
    paint_fill(painter, path_crisp_box(box, 8), ui->theme->field);
    paint_fill(painter, path_crisp_box(rect_grown(sheet, 1), 0), ui->theme->line);
    if (!color_is_opaque(page->background))
        paint_chequer(painter, sheet, page->is_dark);
    paint_image(painter, preview->image, sheet);
    ui_art_end(ui, ui_key("export-preview"), box);
}
