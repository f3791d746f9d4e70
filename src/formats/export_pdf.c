#include "formats/export_page.h"
#include "formats/file.h"
#include "object/widget.h"
#include "paint/pdf_painter.h"
#include "paint/rect_tree.h"
#include "scene/query.h"
#include "scene/visible.h"

static const double SMALLEST_HOTSPOT = 8;

typedef struct {
    size_t frame; /* SCENE_NONE for what is outside them */
    Indexes *objects;
    Rect area;
} Page;

typedef struct {
    const Drawing *drawing;
    const ExportOptions *options;
    GArray *pages;
    GHashTable *page_numbers; /* by the frame's id, counted from 1 */
} Book;

static Page *page_at(const Book *book, size_t number) {
    return &g_array_index(book->pages, Page, number);
}

static void finish_page(void *element) {
    Page *page = element;
    g_array_unref(page->objects);
}

static void add_page(Book *book, Page page) {
    g_array_append_val(book->pages, page);
    if (page.frame != SCENE_NONE)
        g_hash_table_insert(book->page_numbers,
                            GUINT_TO_POINTER(scene_node(book->drawing->scene, page.frame)->id),
                            GUINT_TO_POINTER(book->pages->len));
}

static void add_whole_page(Book *book, size_t frame) {
    Scene *scene = book->drawing->scene;
    add_page(book,
             (Page){frame, export_objects(scene, frame), export_area(scene, frame, book->options)});
}

/* The shown objects that are in no frame, numbered by index, each with the bounds of its ink. */
static GArray *loose_objects(const Scene *scene) {
    GArray *loose = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (scene_containment(scene, i) == CONTAINS_SCREEN) {
            i = scene_subtree_end(scene, i) - 1;
            continue;
        }
        const DrawContext context = scene_context(scene, i);
        g_autoptr(Picture) picture = draw_record(scene_object(scene, i), &context);
        const NumberedRect object = {scene_shown_part(scene, i, picture_bounds(picture)), i};
        if (!rect_is_nowhere(object.rect))
            g_array_append_val(loose, object);
    }
    return loose;
}

static bool collect_index(void *indexes, size_t index) {
    g_array_append_val((Indexes *)indexes, index);
    return true;
}

/* What lies over a frame is on its page, as on the canvas: it may be there to hide something. */
static void lay_over_frames(const Book *book, GArray *loose) {
    g_autoptr(RectTree) tree = rect_tree_new(g_array_copy(loose));
    for (guint i = 0; i < book->pages->len; i++) {
        const Page *page = page_at(book, i);
        rect_tree_search(tree, scene_footprint(book->drawing->scene, page->frame), page->frame,
                         collect_index, page->objects);
        indexes_sort(page->objects);
    }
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
    const Scene *scene = book->drawing->scene;
    GArray *footprints = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (guint i = 0; i < book->pages->len; i++) {
        const NumberedRect frame = {scene_footprint(scene, page_at(book, i)->frame),
                                    page_at(book, i)->frame};
        g_array_append_val(footprints, frame);
    }
    g_autoptr(RectTree) frames = rect_tree_new(footprints);
    g_autoptr(Indexes) outside = indexes_new();
    Rect ink = RECT_NOWHERE;
    for (guint i = 0; i < loose->len; i++) {
        Enclosure enclosure = {scene, g_array_index(loose, NumberedRect, i), false};
        rect_tree_search(frames, enclosure.object.rect, 0, try_frame, &enclosure);
        if (!enclosure.is_enclosed) {
            g_array_append_val(outside, enclosure.object.number);
            ink = rect_union(ink, enclosure.object.rect);
        }
    }
    if (outside->len > 0)
        add_page(book, (Page){SCENE_NONE, g_steal_pointer(&outside),
                              export_area_around(ink, book->options)});
}

static void plan_pages(Book *book) {
    const Scene *scene = book->drawing->scene;
    for (size_t i = 0; i < scene_count(scene); i++)
        if (scene_containment(scene, i) == CONTAINS_SCREEN && scene_is_shown(scene, i))
            add_whole_page(book, i);
    if (book->pages->len == 0) {
        add_whole_page(book, SCENE_NONE);
        return;
    }
    g_autoptr(GArray) loose = loose_objects(scene);
    lay_over_frames(book, loose);
    add_last_page(book, loose);
}

/* A PDF has no values to test, so a link follows the first goto, whatever its condition.
 * Counts from 1; 0 is none. */
static guint linked_page(const Book *book, const Steps *steps) {
    guint page = 0;
    for (size_t i = 0; i < LIST_COUNT(steps) && page == 0; i++)
        if (steps->at[i].verb == STEP_GOTO)
            page = GPOINTER_TO_UINT(
                g_hash_table_lookup(book->page_numbers, GUINT_TO_POINTER(steps->at[i].target)));
    return page;
}

/* Where a click on the object is taken; nowhere if it is not. */
static Rect hotspot(const Scene *scene, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    if (widget.vtable && widget_is_disabled(widget))
        return RECT_NOWHERE;
    const Rect box = scene_box(scene, index);
    const Rect own = rect_moved(box, point_scale(rect_origin(scene_node(scene, index)->box), -1));
    /* A line's box may have no area. */
    const Size size = {MAX(own.w, SMALLEST_HOTSPOT), MAX(own.h, SMALLEST_HOTSPOT)};
    return scene_shown_part(scene, index, rect_around(rect_center(own), size));
}

static void add_links(const Book *book, const Page *page, Transform to_points, PdfFile *file) {
    const Scene *scene = book->drawing->scene;
    for (guint i = 0; i < page->objects->len; i++) {
        const size_t index = INDEX_AT(page->objects, i);
        const guint target = linked_page(book, scene_node(scene, index)->on_click);
        const Rect area =
            target > 0 ? rect_intersection(hotspot(scene, index), page->area) : RECT_NOWHERE;
        if (area.w > 0 && area.h > 0)
            pdf_add_link(file, transform_rect(to_points, area), target - 1);
    }
}

/* Unless a size was asked for, a page that would be too large is shrunk to fit. */
static double page_scale(const Page *page, const ExportOptions *options) {
    if (options->width > 0 || options->scale > 0)
        return export_scale(page->area, options);
    return MIN(1, PDF_PAGE_LIMIT / MAX(MAX(page->area.w, page->area.h), 1));
}

static char *page_title(const Book *book, size_t number) {
    const size_t frame = page_at(book, number)->frame;
    if (frame == SCENE_NONE)
        return number > 0 ? g_strdup("Outside the frames") : NULL;
    const char *name = scene_node(book->drawing->scene, frame)->name;
    return *name ? g_strdup(name) : g_strdup_printf("Frame %zu", number + 1);
}

static void write_page(const Book *book, size_t number, PdfFile *file) {
    const Page *page = page_at(book, number);
    const double scale = page_scale(page, book->options);
    const Size size = export_pixel_size(page->area, scale);
    const Transform to_points =
        transform_scaling(scale, point_scale(rect_origin(page->area), -scale));
    g_autofree char *title = page_title(book, number);
    g_autoptr(Visible) visible = visible_new(book->drawing->scene, page->objects, NULL);
    const Path paper =
        path_box(transform_rect(transform_inverse(to_points), rect_of_size(size)), 0);
    visible_limit(visible, paper.box);

    BoxPainter painter = pdf_page_new(file, size, to_points, title);
    paint_fill(painter.ref, paper, export_background(book->drawing, book->options));
    visible_paint(visible, painter.ref);
    add_links(book, page, to_points, file);
    box_drop(&painter.any);
}

static GBytes *write_book(const Book *book, GError **error) {
    for (guint i = 0; i < book->pages->len; i++) {
        const Page *page = page_at(book, i);
        const Size size = export_pixel_size(page->area, page_scale(page, book->options));
        if (MAX(size.w, size.h) > PDF_PAGE_LIMIT) {
            format_fail(error,
                        "a page would be %.0f by %.0f points, past %d a side; give a smaller "
                        "--width or --scale",
                        size.w, size.h, PDF_PAGE_LIMIT);
            return NULL;
        }
    }
    PdfFile *file = pdf_file_new();
    for (guint i = 0; i < book->pages->len; i++)
        write_page(book, i, file);
    const char *problem = NULL;
    GBytes *bytes = pdf_file_finish(file, &problem);
    if (!bytes)
        format_fail(error, "the PDF could not be made: %s", problem);
    return bytes;
}

GBytes *export_pdf(Drawing *drawing, const ExportOptions *options, GError **error) {
    size_t frame = SCENE_NONE;
    if (!export_find_frame(drawing->scene, options, &frame, error))
        return NULL;
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(Page));
    g_array_set_clear_func(pages, finish_page);
    g_autoptr(GHashTable) page_numbers = g_hash_table_new(NULL, NULL);
    Book book = {drawing, options, pages, page_numbers};
    if (frame == SCENE_NONE)
        plan_pages(&book);
    else
        add_whole_page(&book, frame);
    return write_book(&book, error);
}
