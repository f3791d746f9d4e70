/* Exports a drawing as PDF, with a page for each frame. */
#include "base/file.h"
#include "formats/export/page.h"
#include "object/widget.h"
#include "paint/pdf/painter.h"
#include "paint/rect_tree.h"
#include "scene/query.h"
#include "scene/visibility/covers.h"

static const double SMALLEST_HOTSPOT = 8;

typedef struct {
    Drawing *drawing;
    const ExportOptions *options;
    GArray *pages;
    GHashTable *page_numbers; /* by the frame's id, counted from 1 */
    GHashTable *lost_steps;   /* how many are no link, by the index of their object */
} Book;

static ExportPage *page_at(const Book *book, size_t number) {
    return &g_array_index(book->pages, ExportPage, number);
}

static void finish_page(void *page) {
    export_page_finish(page);
}

static void add_page(Book *book, ExportPage page) {
    g_array_append_val(book->pages, page);
    if (page.frame != SCENE_NONE)
        g_hash_table_insert(book->page_numbers,
                            GUINT_TO_POINTER(scene_node(book->drawing->scene, page.frame)->id),
                            GUINT_TO_POINTER(book->pages->len));
}

/* The shown objects that are in no frame, numbered by index, each with the bounds of its ink. */
static GArray *loose_objects(const Scene *scene) {
    GArray *loose = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (scene_has_flag(scene, i, IS_SCREEN)) {
            i = scene_subtree_end(scene, i) - 1;
            continue;
        }
        g_autoptr(Picture) picture = scene_record(scene, i);
        const NumberedRect object = {scene_shown_part(scene, i, picture_bounds(picture)), i};
        if (!rect_is_nowhere(object.rect))
            g_array_append_val(loose, object);
    }
    return loose;
}

typedef struct {
    const Scene *scene;
    NumberedRect object;
    bool is_enclosed;
} Enclosure;

static bool try_frame(void *data, size_t frame) {
    Enclosure *enclosure = data;
    enclosure->is_enclosed =
        rect_encloses(scene_footprint(enclosure->scene, frame), enclosure->object.rect) &&
        frame < enclosure->object.number;
    return !enclosure->is_enclosed;
}

/* For the loose objects that no frame's page shows whole. */
static void add_last_page(Book *book, const GArray *loose) {
    Scene *scene = book->drawing->scene;
    GArray *footprints = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < book->pages->len; i++) {
        const NumberedRect frame = {scene_footprint(scene, page_at(book, i)->frame),
                                    page_at(book, i)->frame};
        g_array_append_val(footprints, frame);
    }
    g_autoptr(RectTree) frames = rect_tree_new(footprints);
    g_autoptr(Indexes) outside = indexes_new();
    for (guint i = 0; i < loose->len; i++) {
        Enclosure enclosure = {scene, g_array_index(loose, NumberedRect, i), false};
        rect_tree_search(frames, enclosure.object.rect, 0, try_frame, &enclosure);
        if (!enclosure.is_enclosed)
            g_array_append_val(outside, enclosure.object.number);
    }
    Indexes *seen = export_seen_among(scene, outside);
    ExportPage page =
        export_page_around(book->drawing, seen, visible_bounds(scene, seen), book->options);
    if (seen->len == 0) {
        export_page_finish(&page);
        return;
    }
    scene_add_covers(scene, page.objects, page.area);
    add_page(book, page);
}

static bool plan_pages(Book *book, GError **error) {
    const Scene *scene = book->drawing->scene;
    for (size_t i = 0; !book->options->frame && !book->options->only && i < scene_count(scene); i++)
        if (scene_has_flag(scene, i, IS_SCREEN) && scene_is_shown(scene, i))
            add_page(book, export_page_of_frame(book->drawing, i, book->options));
    if (book->pages->len > 0) {
        g_autoptr(GArray) loose = loose_objects(scene);
        add_last_page(book, loose);
        return true;
    }
    ExportPage only = {0};
    if (!export_page_plan(&only, book->drawing, book->options, error))
        return false;
    add_page(book, only);
    return true;
}

/* A PDF has no values to test, so a link follows the first goto, whatever its condition.
 * Counts from 1; 0 is none. */
static guint linked_page(const Book *book, const Steps *steps) {
    guint page = 0;
    for (size_t i = 0; i < LIST_COUNT(steps) && page == 0; i++)
        if ((steps->at[i].verb == STEP_GOTO || steps->at[i].verb == STEP_OPEN) &&
            steps->at[i].trigger == ON_CLICK && step_is_known(&steps->at[i]))
            page = GPOINTER_TO_UINT(
                g_hash_table_lookup(book->page_numbers, GUINT_TO_POINTER(steps->at[i].target)));
    return page;
}

/* Where a click on the object is taken; nowhere if it is not. */
static Rect hotspot(const Scene *scene, const Visible *visible, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    if (widget.vtable && widget_is_disabled(widget))
        return RECT_NOWHERE;
    const Rect box = scene_box(scene, index);
    const Rect own = rect_moved(box, point_scale(rect_origin(scene_node(scene, index)->box), -1));
    /* A line's box may have no area. */
    const Size size = {MAX(own.w, SMALLEST_HOTSPOT), MAX(own.h, SMALLEST_HOTSPOT)};
    const Rect area = rect_around(rect_center(own), size);
    /* As in Play, only what is larger keeps a click from it. */
    const bool is_buried = !scene_is_container(scene, index) &&
                           !visible_is_reachable(visible, index, rect_grown(area, 1));
    return is_buried ? RECT_NOWHERE : scene_shown_part(scene, index, area);
}

static void add_links(const Book *book, const ExportPage *page, const Visible *visible,
                      PdfFile *file) {
    const Scene *scene = book->drawing->scene;
    for (guint i = 0; i < page->objects->len; i++) {
        const size_t index = INDEX_AT(page->objects, i);
        const Steps *steps = scene_node(scene, index)->on_click;
        const Rect area =
            steps ? rect_intersection(hotspot(scene, visible, index), page->area) : RECT_NOWHERE;
        if (!steps || area.w <= 0 || area.h <= 0)
            continue;
        const guint target = linked_page(book, steps);
        if (target > 0)
            pdf_add_link(file, transform_rect(export_page_to_pixels(page), area), target - 1);
        g_hash_table_insert(book->lost_steps, GSIZE_TO_POINTER(index),
                            GSIZE_TO_POINTER(steps->count - (target > 0)));
    }
}

/* Unless a size was asked for, a page that would be too large is shrunk to fit. */
static void shrink_to_fit(ExportPage *page, const ExportOptions *options) {
    const Size size = {page->area.w * page->scale.w, page->area.h * page->scale.h};
    const double factor = PDF_PAGE_LIMIT / MAX(MAX(size.w, size.h), 1);
    if (options->width <= 0 && options->scale <= 0 && factor < 1)
        page->scale = (Size){page->scale.w * factor, page->scale.h * factor};
}

static char *page_title(const Book *book, size_t number) {
    const size_t frame = page_at(book, number)->frame;
    if (frame == SCENE_NONE)
        return number > 0 ? g_strdup("Outside the frames") : NULL;
    const char *name = scene_node(book->drawing->scene, frame)->name;
    return *name ? g_strdup(name) : g_strdup_printf("Frame %zu", number + 1);
}

static void write_page(const Book *book, size_t number, const Visible *visible, PdfFile *file) {
    const ExportPage *page = page_at(book, number);
    g_autofree char *title = page_title(book, number);
    BoxPainter painter =
        pdf_page_new(file, export_page_size(page), export_page_to_pixels(page), title);
    paint_fill(painter.ref, path_box(export_page_paper(page), 0), page->background);
    progress_stage(book->options->progress, 0.2 + 0.8 * ((double)number + 1) / book->pages->len);
    g_auto(ThemedPainter) themed = themed_painter(painter.ref, page->is_dark);
    visible_paint(visible, themed.ref, book->options->progress);
    add_links(book, page, visible, file);
    box_drop(&painter.any);
}

/* Every page is looked at before any is written, so that they can share their images. */
static void write_pages(const Book *book, PdfFile *file) {
    const guint count = book->pages->len;
    g_autofree Visible **visibles = g_new(Visible *, count);
    g_autoptr(SeenPixels) pixels = seen_pixels_new(0);
    for (guint i = 0; i < count; i++) {
        progress_stage(book->options->progress, 0.2 * (i + 1) / count);
        visibles[i] =
            export_page_visible(page_at(book, i), book->drawing->scene, book->options->progress);
        visible_share_pixels(visibles[i], pixels);
    }
    for (guint i = 0; i < count; i++) {
        if (export_goes_on(book->options, NULL))
            write_page(book, i, visibles[i], file);
        visible_free(visibles[i]);
    }
}

static void add_lost_steps(void *index, void *count, void *losses) {
    (void)index;
    ((Losses *)losses)->of[LOST_STEP] += GPOINTER_TO_UINT(count);
}

static GBytes *write_book(const Book *book, GError **error) {
    for (guint i = 0; i < book->pages->len; i++) {
        shrink_to_fit(page_at(book, i), book->options);
        const Size size = export_page_size(page_at(book, i));
        if (MAX(size.w, size.h) > PDF_PAGE_LIMIT) {
            format_fail(error,
                        "a page would be %.0f by %.0f points, past %d a side; give a smaller "
                        "width or scale",
                        size.w, size.h, PDF_PAGE_LIMIT);
            return NULL;
        }
    }
    PdfFile *file = pdf_file_new(export_page_size(page_at(book, book->pages->len - 1)).h);
    write_pages(book, file);
    Losses losses = {0};
    g_hash_table_foreach(book->lost_steps, add_lost_steps, &losses);
    export_report(book->options, &losses);
    const char *problem = NULL;
    GBytes *bytes = pdf_file_finish(file, &problem);
    if (!bytes)
        format_fail(error, "the PDF could not be made: %s", problem);
    return bytes;
}

GBytes *export_pdf(Drawing *drawing, const ExportOptions *options, GError **error) {
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(ExportPage));
    g_array_set_clear_func(pages, finish_page);
    g_autoptr(GHashTable) page_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lost_steps = g_hash_table_new(NULL, NULL);
    Book book = {drawing, options, pages, page_numbers, lost_steps};
    const unsigned blurs = image_blur_count();
    return plan_pages(&book, error) ? export_if_sharp(write_book(&book, error), blurs, error)
                                    : NULL;
}
