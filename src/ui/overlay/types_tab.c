/* The Types tab: what each vtable's objects weigh, and how often it is called through. */
#include "inspect/amounts.h"
#include "inspect/census.h"
#include "inspect/facts.h"
#include "paint/cairo/painter.h"
#include "ui/overlay/colors.h"
#include "ui/overlay/monitor.h"
#include "ui/overlay/tab.h"

typedef struct {
    Census census;
    CensusColumn order;
    bool descends;
    const DrawVTable *chosen; /* its slots are shown; may be NULL */
    cairo_surface_t *pixel;   /* for `painter`, which is boxed only to be looked at */
    BoxPainter painter;
} TypesTab;

/* The name takes the width that the others leave. */
static const struct {
    const char *title;
    double width;
} COLUMNS[CENSUS_COLUMNS] = {{"Type", 0},   {"Count", 48}, {"Size", 36}, {"Align", 40},
                             {"Bytes", 52}, {"Calls", 50}, {"Draw", 52}};

static Rect column_box(const Page *page, CensusColumn column) {
    double end = page->line.w;
    for (CensusColumn later = column + 1; later < CENSUS_COLUMNS; later++)
        end -= COLUMNS[later].width;
    const double width = column == CENSUS_NAME ? end : COLUMNS[column].width;
    return (Rect){end - width, 0, width, PAGE_LINE};
}

static void write_rule(Page *page) {
    paint_fill(page->painter,
               path_crisp_box((Rect){page->line.x, page->line.y + 2, page->line.w, 1}, 0),
               PAGE_RAISED);
    page->line.y += 5;
}

static void write_titles(TypesTab *tab, Page *page) {
    for (CensusColumn column = 0; column < CENSUS_COLUMNS; column++) {
        const Rect box = rect_moved(column_box(page, column), rect_origin(page->line));
        if (page_target(page, rect_moved(box, (Point){column == CENSUS_NAME ? -5 : 3, 0}))) {
            tab->descends = column == tab->order ? !tab->descends : column != CENSUS_NAME;
            tab->order = column;
        }
    }
    for (CensusColumn column = 0; column < CENSUS_COLUMNS; column++) {
        const Rect box = column_box(page, column);
        const TextStyle style = {.size = 11.5,
                                 .align = column == CENSUS_NAME ? ALIGN_LEFT : ALIGN_RIGHT};
        page_cell(page, box.x, box.w, style, column == tab->order ? PAGE_BRIGHT : PAGE_DIM, "%s",
                  COLUMNS[column].title);
        if (column != tab->order)
            continue;
        const double title = text_size(COLUMNS[column].title, &style).w;
        const double x = column == CENSUS_NAME ? title + 8 : box.x + box.w - title - 6;
        paint_icon(page->painter,
                   tab->descends ? "M7.5 9 L10 11.5 L12.5 9" : "M7.5 11.5 L10 9 L12.5 11.5",
                   (Point){page->line.x + x, rect_center(page->line).y}, PAGE_ADDRESS);
    }
    page_next_line(page);
}

static void write_figure(const Page *page, CensusColumn column, size_t figure) {
    const Rect box = column_box(page, column);
    const Amount amount = column == CENSUS_BYTES       ? amount_of_bytes(figure)
                          : column == CENSUS_DRAW_TIME ? amount_of_time((int64_t)figure)
                                                       : amount_of_things(figure);
    page_cell(page, box.x, box.w, PAGE_MONO_RIGHT, figure > 0 ? PAGE_BRIGHT : PAGE_DIM, "%s",
              figure > 0 ? amount.text : "0");
}

/* `share` is the row's part of the column that it is sorted by. */
static void write_row(TypesTab *tab, Page *page, const CensusRow *row, double share) {
    const Color color = vtable_color((DynDraw){.vtable = row->vtable});
    const Rect box = page_row_box(page);
    if (row->vtable == tab->chosen)
        paint_fill(page->painter, path_crisp_box(box, 4), PAGE_CARD);
    if (share > 0)
        paint_fill(page->painter,
                   path_crisp_box((Rect){box.x, box.y + 1, MAX(box.w * share, 2), box.h - 2}, 3),
                   color_faded(color_mix(color, COLOR_WHITE, 0.2), 0.3));
    if (page_target(page, box))
        tab->chosen = row->vtable;
    page_dot(page, 0, color);
    page_cell(page, 15, column_box(page, CENSUS_NAME).w - 15, PAGE_MONO, PAGE_BRIGHT, "%s",
              row->vtable->any.type->name);
    for (CensusColumn column = CENSUS_COUNT; column < CENSUS_COLUMNS; column++)
        write_figure(page, column, row->figures[column]);
}

static void write_table(TypesTab *tab, Page *page) {
    write_titles(tab, page);
    write_rule(page);
    census_sort(&tab->census, tab->order, tab->descends);
    const GArray *all = tab->census.rows;
    size_t totals[CENSUS_COLUMNS] = {0};
    for (guint i = 0; i < all->len; i++)
        for (CensusColumn column = 0; column < CENSUS_COLUMNS; column++)
            if (column != CENSUS_SIZE && column != CENSUS_ALIGN)
                totals[column] += g_array_index(all, CensusRow, i).figures[column];
    for (guint i = 0; i < all->len; i++, page_next_line(page)) {
        const CensusRow *row = &g_array_index(all, CensusRow, i);
        const size_t total = totals[tab->order];
        write_row(tab, page, row, total > 0 ? (double)row->figures[tab->order] / (double)total : 0);
    }
    write_rule(page);
    page_put(page, 15, PAGE_MONO, PAGE_DIM, "all");
    for (CensusColumn column = CENSUS_COUNT; column < CENSUS_COLUMNS; column++)
        if (column != CENSUS_SIZE && column != CENSUS_ALIGN)
            write_figure(page, column, totals[column]);
    page_next_line(page);
}

static void write_slots(Page *page, const Tracer *tracer, const Impl *impl) {
    for (size_t i = 0; i < trait_slot_count(impl->trait); i++) {
        const Slot *slot = trait_slot(impl->trait, i);
        const Tally tally = tracer_slot_tally(tracer, impl->vtable, slot->offset);
        if (tally.calls == 0)
            continue;
        const char *function = slot_meaning(slot, vtable_read(impl->vtable, slot));
        page_put(page, 0, PAGE_MONO, PAGE_BRIGHT, "%s", slot->name);
        page_cell(page, 88, column_box(page, CENSUS_CALLS).x - 88, PAGE_MONO, PAGE_DIM, "%s",
                  function ? function : hex(vtable_read(impl->vtable, slot)).text);
        write_figure(page, CENSUS_CALLS, tally.calls);
        write_figure(page, CENSUS_DRAW_TIME, (size_t)tally.nanoseconds / tally.calls);
        page_next_line(page);
    }
}

/* Until the user chooses, it is the first row's. */
static void write_chosen(const TypesTab *tab, Page *page, const Tracer *tracer) {
    const GArray *rows = tab->census.rows;
    const DrawVTable *vtable = g_array_index(rows, CensusRow, 0).vtable;
    for (guint i = 0; i < rows->len; i++)
        if (g_array_index(rows, CensusRow, i).vtable == tab->chosen)
            vtable = tab->chosen;
    page->line.y += 14;
    page_put(page, page_put(page, 0, UI_TITLE, PAGE_BRIGHT, "%s", vtable->any.type->name) + 8,
             PAGE_MONO, PAGE_ADDRESS, "%s", hex((uintptr_t)vtable).text);
    page_next_line(page);
    page_put(page, 0, PAGE_SMALL, PAGE_DIM,
             "Slots that were called, how often, and the time of a call");
    page_next_line(page);
    for (const Impl *impl = vtable->any.type->impls; impl->trait; impl++)
        write_slots(page, tracer, impl);
}

static void write_reset(Page *page, Tracer *tracer) {
    page->line.y += 14;
    const Rect box = {page->line.x, page->line.y - 3, 130, PAGE_LINE + 6};
    paint_fill(page->painter, path_crisp_box(box, 6), PAGE_CARD);
    if (page_target(page, box))
        tracer_reset_tallies(tracer);
    page_cell(page, 0, box.w, (TextStyle){.size = 12, .align = ALIGN_CENTER}, PAGE_BRIGHT,
              "Count from zero");
    page->line.y += PAGE_LINE + 12;
}

static void write_over_aligned(TypesTab *tab, Page *page) {
    if (!tab->pixel) {
        tab->pixel = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
        tab->painter = cairo_painter_new(tab->pixel, surface_area(tab->pixel), TRANSFORM_IDENTITY);
    }
    const AnyVTable *vtable = tab->painter.any.vtable;
    const uintptr_t address = (uintptr_t)tab->painter.data;
    page_heading(page, "Over-aligned", "a Box<dyn Painter>");
    page_anchor(page, "over-aligned");
    page_put(page, page_put(page, 0, PAGE_MONO, PAGE_BRIGHT, "%s", vtable->type->name) + 10,
             PAGE_MONO, PAGE_DIM, "size %zu · align %zu", vtable->size, vtable->align);
    page_next_line(page);
    page_put(page, page_put(page, 0, PAGE_MONO, PAGE_ADDRESS, "%s", hex(address).text) + 10,
             PAGE_MONO, PAGE_DIM, "its data; %% %zu = %zu", vtable->align, address % vtable->align);
    page_next_line(page);
    g_autofree char *words = g_strdup_printf(
        "Each thread has a painter, on cache lines of its own. malloc aligns only to %zu, so the "
        "box asks for what the vtable says.",
        alignof(max_align_t));
    page_paragraph(page, PAGE_DIM, words);
}

static void types_tab_build(void *self, Page *page) {
    TypesTab *tab = self;
    const Editor *editor = page->ui->editor;
    Tracer *tracer = page->ui->monitor->tracer;
    census_update(&tab->census, editor->scene, editor->document.generation,
                  editor_is_mid_edit(editor) || editor->play, tracer);
    const size_t vtables = tab->census.rows->len, objects = tab->census.objects;
    if (vtables == 0) {
        page_paragraph(page, PAGE_DIM,
                       "Add an object. Each vtable in the drawing gets a row here.");
        return;
    }
    page_put(page, 0, UI_TITLE, PAGE_BRIGHT, "%zu object%s, %zu vtable%s", objects,
             objects == 1 ? "" : "s", vtables, vtables == 1 ? "" : "s");
    page->line.y += PAGE_LINE + 6;
    write_table(tab, page);
    write_chosen(tab, page, tracer);
    write_reset(page, tracer);
    page_paragraph(page, PAGE_DIM,
                   "Calls are counted while the overlay is open. Draw is the time spent in the "
                   "draw slot. What it paints is recorded, so it is called again only when the "
                   "object changes.");
    write_over_aligned(tab, page);
}

static void types_tab_drop(void *self) {
    TypesTab *tab = self;
    census_finish(&tab->census);
    box_drop(&tab->painter.any);
    g_clear_pointer(&tab->pixel, cairo_surface_destroy);
}

static const OverlayTabVTable types_tab_vtable = {
    .any = VTABLE_HEAD_OF(TypesTab, types_tab_drop),
    .title = "Types",
    .build = types_tab_build,
};

BoxOverlayTab types_tab_new(void) {
    const TypesTab tab = {.order = CENSUS_COUNT, .descends = true};
    return (BoxOverlayTab){.any = box_from(&types_tab_vtable.any, &tab)};
}
