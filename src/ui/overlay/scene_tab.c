/* The Scene tab: the vector itself, one fat pointer a row. */
#include "inspect/facts.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/subject.h"
#include "ui/overlay/tab.h"

/* Where a row's columns start. */
static const double DATA_X = 52, VTABLE_X = 160, TYPE_X = 266;
static const double HEADER_HEIGHT = 2 * PAGE_LINE + 4;

typedef struct {
    Id followed; /* the object whose row was last brought into view */
} SceneTab;

static void write_vector(Page *page, const Vec *vector) {
    page_put(page, page_put(page, 0, PAGE_MONO, PAGE_BRIGHT, "Vec<Box<dyn Draw>>") + 8, UI_TEXT,
             PAGE_DIM, "%zu bytes a row, whatever the type", sizeof *vector->items);
    page->line.y += PAGE_LINE + 4;
    const Mapping mapping = vector->items ? mapping_at((uintptr_t)vector->items) : (Mapping){0};
    g_autofree char *note = vector->items
                                ? g_strdup_printf("%s · %s", mapping.permissions, mapping.module)
                                : g_strdup("not allocated");
    const double width = floor((page->line.w - 136) / 2) - 4;
    page_card(page, 0, 136, "items", hex((uintptr_t)vector->items).text, note);
    const size_t counts[] = {vector->length, vector->capacity};
    for (int i = 0; i < 2; i++) {
        g_autofree char *count = g_strdup_printf("%zu", counts[i]);
        g_autofree char *bytes = g_strdup_printf("%zu B", counts[i] * sizeof *vector->items);
        page_card(page, 140 + i * (width + 4), width, i ? "capacity" : "length", count, bytes);
    }
    page->line.y += PAGE_CARD_HEIGHT + 8;
}

/* It stays at the top of the view as the rows go by. */
static void write_header(Page page, const Vec *vector) {
    page.line.y = MAX(page.line.y, page.view.y);
    paint_fill(
        page.painter,
        path_crisp_box((Rect){page.view.x + 1, page.line.y, page.view.w - 2, HEADER_HEIGHT}, 0),
        PAGE_BACKGROUND);
    page_put(&page, 0, PAGE_SMALL, PAGE_DIM, "%zu of %zu boxes in use, back to front",
             vector->length, vector->capacity);
    page_next_line(&page);
    page_cell(&page, 0, DATA_X - 8, PAGE_MONO_RIGHT, PAGE_BRIGHT, "index");
    page_put(&page, DATA_X, PAGE_MONO, PAGE_BRIGHT, "data");
    page_put(&page, VTABLE_X, PAGE_MONO, PAGE_BRIGHT, "vtable");
    paint_fill(page.painter,
               path_crisp_box((Rect){page.line.x, page.line.y + PAGE_LINE + 1, page.line.w, 1}, 0),
               PAGE_RAISED);
}

static void write_row(Page *page, Subject subject, size_t index) {
    const DynDraw object = scene_object(subject.scene, index);
    const Color color = color_mix(vtable_color(object), COLOR_WHITE, 0.5);
    const bool shares_table = subject.index != SCENE_NONE &&
                              scene_object(subject.scene, subject.index).vtable == object.vtable;
    if (index == subject.index || index == subject.hovered)
        paint_fill(page->painter, path_crisp_box(page_row_box(page), 4),
                   index == subject.index && subject.is_pinned ? PAGE_RAISED : PAGE_CARD);
    if (shares_table)
        paint_fill(page->painter,
                   path_crisp_box((Rect){page->line.x + VTABLE_X - 4, page->line.y + 1,
                                         TYPE_X - VTABLE_X, PAGE_LINE - 2},
                                  3),
                   color_faded(color, 0.22));
    page_cell(page, -6, DATA_X - 2, PAGE_MONO_RIGHT, PAGE_DIM, "%zu", index);
    page_put(page, DATA_X, PAGE_MONO, PAGE_ADDRESS, "%s", hex((uintptr_t)object.data).text);
    page_put(page, VTABLE_X, PAGE_MONO, color, "%s", hex((uintptr_t)object.vtable).text);
    g_autofree char *caption = subject_caption(page->ui, index);
    const double end =
        page_put(page, TYPE_X + 2, PAGE_MONO, PAGE_BRIGHT, "%s", object.any.vtable->type->name);
    if (page->line.w - end > 48)
        page_put(page, end + 6, PAGE_SMALL, PAGE_DIM, "%s", caption);
}

/* A row that is far off comes to the middle. */
static void follow(SceneTab *tab, Page *page, Subject subject, Rect rows_view, double top) {
    const Id id = subject.index == SCENE_NONE ? 0 : scene_node(subject.scene, subject.index)->id;
    if (id && id != tab->followed) {
        const Rect row = {page->line.x, top + (double)subject.index * PAGE_LINE, 1, PAGE_LINE};
        const bool is_near = rect_overlaps(row, rect_grown(rows_view, PAGE_LINE));
        page->revealed = is_near ? (Rect){row.x, row.y - HEADER_HEIGHT, 1, HEADER_HEIGHT + row.h}
                                 : rect_around(rect_center(row), (Size){1, page->view.h});
    }
    tab->followed = id;
}

static void scene_tab_build(void *self, Page *page) {
    SceneTab *tab = self;
    subject_write_switch(page);
    const Vec *vector = scene_vector(subject_of(page->ui).scene);
    write_vector(page, vector);
    const Page at_header = *page;
    page->line.y += HEADER_HEIGHT;
    const double top = page->line.y;
    const Rect rows_view = {page->view.x, page->view.y + HEADER_HEIGHT, page->view.w,
                            page->view.h - HEADER_HEIGHT};
    const double pointed = floor((page->pointer.y - top) / PAGE_LINE);
    if (page_is_hovered(page, rows_view) && pointed >= 0 && pointed < (double)vector->length)
        (page->is_clicked ? subject_pin : subject_hover)(page->ui, (size_t)pointed);
    const Subject subject = subject_of(page->ui);
    if (subject.is_pinned || !page_is_hovered(page, rows_view))
        follow(tab, page, subject, rows_view, top);
    for (Rows rows = page_rows(page, vector->length); page_next_row(page, &rows);)
        write_row(page, subject, rows.index);
    write_header(at_header, vector);
    if (vector->capacity > vector->length) {
        page_put(page, DATA_X, PAGE_SMALL, PAGE_DIM, "Room for %zu more before it must grow",
                 vector->capacity - vector->length);
        page_next_line(page);
    }
}

static bool scene_tab_handle(void *self, Ui *ui, const InputEvent *event) {
    (void)self;
    const Subject subject = subject_of(ui);
    const size_t count = scene_count(subject.scene);
    const bool has_row = subject.index != SCENE_NONE;
    if (count == 0)
        return false;
    if (event->key == KEY_HOME || event->key == KEY_END)
        subject_pin(ui, event->key == KEY_HOME ? 0 : count - 1);
    else if (event->key == KEY_DOWN)
        subject_pin(ui, has_row ? MIN(subject.index + 1, count - 1) : 0);
    else if (event->key == KEY_UP)
        subject_pin(ui, has_row ? MAX(subject.index, 1) - 1 : 0);
    else
        return false;
    return true;
}

static const OverlayTabVTable scene_tab_vtable = {
    .any = VTABLE_HEAD_OF(SceneTab, NULL),
    .title = "Scene",
    .build = scene_tab_build,
    .handle = scene_tab_handle,
};

BoxOverlayTab scene_tab_new(void) {
    return (BoxOverlayTab){.any = box_new(&scene_tab_vtable.any)};
}
