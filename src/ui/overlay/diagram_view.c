#include "ui/overlay/diagram_view.h"

#include "scene/paint.h"
#include "scene/query.h"

static void paint_range(const Scene *scene, IndexRange range, DynPainter painter) {
    for (size_t i = range.first; i < range.end; i++) {
        g_autoptr(Picture) own = scene_record(scene, i);
        scene_paint_object(scene, i, own, painter);
    }
}

static void unref_picture(void *picture) {
    picture_unref(picture);
}

const DiagramRow *diagram_view_row(const DiagramView *view, size_t position) {
    return &g_array_index(view->layout.rows, DiagramRow, position);
}

void diagram_view_update(DiagramView *view, const Pointers *pointers, double width) {
    if (view->head && view->width == width && pointers_equal(&view->pointers, pointers))
        return;
    g_autoptr(Scene) scene = scene_new(&theme_document);
    diagram_view_finish(view);
    view->pointers = *pointers;
    view->width = width;
    view->layout =
        diagram_draw((Pen){.scene = scene, .scale = 1}, pointers, &diagram_on_dark, width);
    view->rows = g_ptr_array_new_with_free_func(unref_picture);
    BoxPainter head = recorder_new();
    size_t next = 0;
    for (guint i = 0; i < view->layout.rows->len; i++) {
        const IndexRange objects = diagram_view_row(view, i)->objects;
        BoxPainter row = recorder_new();
        paint_range(scene, (IndexRange){next, objects.first}, head.ref);
        paint_range(scene, objects, row.ref);
        g_ptr_array_add(view->rows, recorder_finish(&row));
        next = objects.end;
    }
    paint_range(scene, (IndexRange){next, scene_count(scene)}, head.ref);
    view->head = recorder_finish(&head);
}

void diagram_view_finish(DiagramView *view) {
    g_clear_pointer(&view->head, picture_unref);
    g_clear_pointer(&view->rows, g_ptr_array_unref);
    g_clear_pointer(&view->layout.rows, g_array_unref);
    *view = (DiagramView){0};
}

static void write_band(Page *page, const Picture *picture, double top, double height) {
    if (rect_overlaps(page->view, (Rect){page->line.x, page->line.y, page->line.w, height})) {
        paint_push_transform(page->painter,
                             transform_scaling(1, (Point){page->line.x, page->line.y - top}));
        picture_replay(picture, page->painter);
        paint_pop(page->painter);
    }
    page->line.y += height;
}

void diagram_view_write_head(const DiagramView *view, Page *page) {
    write_band(page, view->head, 0, diagram_view_row(view, 0)->box.y);
}

void diagram_view_write_row(const DiagramView *view, Page *page, size_t position) {
    const Rect box = diagram_view_row(view, position)->box;
    write_band(page, g_ptr_array_index(view->rows, position), box.y, box.h);
}
