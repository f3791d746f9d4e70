/* The Frame tab: how long frames take, what the tile cache saves, and what is repainted. */
#include "inspect/amounts.h"
#include "render/flashes.h"
#include "ui/overlay/monitor.h"
#include "ui/overlay/tab.h"

enum { GRAPH_HEIGHT = 120, MAP_HEIGHT = 160, PARTS = 3 };
static const double FRAME_AT_60_HZ = 1e9 / 60, GRAPH_TOP = 1.25 * 1e9 / 60;
static const Color PART_COLORS[PARTS] = {0xffd43bff, 0x63e6beff, 0x748ffcff}, LATE = 0xff6b6bff;
static const char *const PART_NAMES[PARTS] = {"input", "interface", "painting"};
static const Color TILE_COLORS[] = {
    [TILE_BLANK] = 0x383b42ff, [TILE_REUSED] = 0x4c5fd5ff, [TILE_DRAWN] = FLASH_DRAWN};

/* Returns the x where it ends. */
static double write_key(const Page *page, double x, Color color, const char *words) {
    paint_fill(page->painter, path_crisp_box((Rect){page->line.x + x, page->line.y + 6, 8, 8}, 2),
               color);
    return page_put(page, x + 13, PAGE_SMALL, PAGE_DIM, "%s", words) + 12;
}

static int64_t part_of(FrameTime frame, int part) {
    return (const int64_t[PARTS]){frame.input, frame.interface, frame.painting}[part];
}

/* The latest is at the right. */
static Rect bar_box(Rect plot, size_t age) {
    const double pitch = plot.w / LOGGED_FRAMES;
    return (Rect){plot.x + plot.w - (double)(age + 1) * pitch, plot.y, pitch, plot.h};
}

static void paint_bar(DynPainter painter, Rect box, FrameTime frame) {
    const double total = (double)frame_time_total(frame);
    /* One that is off the scale is squeezed into it. */
    const double scale = box.h / MAX(total, GRAPH_TOP);
    double y = box.y + box.h;
    for (int part = 0; part < PARTS; part++) {
        const double height = (double)part_of(frame, part) * scale;
        y -= height;
        if (height >= 0.5)
            paint_fill(painter, path_crisp_box((Rect){box.x, y, box.w - 1, height}, 0),
                       PART_COLORS[part]);
    }
    if (total > FRAME_AT_60_HZ)
        paint_fill(painter, path_crisp_box((Rect){box.x, box.y - 5, box.w - 1, 3}, 0), LATE);
}

/* Returns the age of the frame under the pointer, or else of the latest. */
static size_t write_graph(Page *page, const FrameLog *log) {
    const Rect card = {page->line.x, page->line.y, page->line.w, GRAPH_HEIGHT};
    const Rect plot = rect_inset(card, 6, 8);
    size_t pointed = 0;
    paint_fill(page->painter, path_crisp_box(card, 6), PAGE_CARD);
    for (size_t age = 0; age < frame_log_length(log); age++) {
        const Rect box = bar_box(plot, age);
        if (page_is_hovered(page, box)) {
            pointed = age;
            paint_fill(page->painter, path_crisp_box(box, 0), PAGE_RAISED);
        }
        paint_bar(page->painter, box, frame_log_at(log, age));
    }
    const double line = round(plot.y + plot.h * (1 - FRAME_AT_60_HZ / GRAPH_TOP));
    paint_fill(page->painter, path_crisp_box((Rect){plot.x, line, plot.w, 1}, 0),
               color_faded(LATE, 0.8));
    page->line.y = line - PAGE_LINE;
    page_put(page, 8, (TextStyle){.size = 11}, PAGE_BRIGHT, "60 Hz · 16.7 ms");
    page->line.y = card.y + card.h + 6;
    return pointed;
}

static void write_times(Page *page, const FrameLog *log) {
    const bool has_frames = frame_log_length(log) > 0;
    const double x = page_put(page, 0, UI_TITLE, PAGE_BRIGHT, "Frame time") + 8;
    if (has_frames)
        page_put(page, x, UI_TEXT, PAGE_DIM, "median %s · slowest %s",
                 amount_of_time(frame_log_rank(log, 0.5)).text,
                 amount_of_time(frame_log_rank(log, 1)).text);
    page->line.y += PAGE_LINE + 4;
    const size_t age = write_graph(page, log);
    for (int part = 0; has_frames && part < PARTS; part++) {
        g_autofree char *words = g_strdup_printf(
            "%s %s", PART_NAMES[part], amount_of_time(part_of(frame_log_at(log, age), part)).text);
        write_key(page, part * (page->line.w / PARTS - 6), PART_COLORS[part], words);
    }
    page_next_line(page);
}

/* The tiles in their places, with the window's outline over them. */
static void write_tile_map(Page *page, const GArray *tiles) {
    const Rect window = view_pixel_area(&page->ui->editor->viewport.view);
    const Rect card = {page->line.x, page->line.y, page->line.w, MAP_HEIGHT};
    /* Tiles are kept a little way past the window, and the scale must not change as they come. */
    const Rect all = rect_grown(window, g_array_index(tiles, TileFact, 0).area.w * 0.6);
    const double scale = MIN(card.w / all.w, card.h / all.h);
    const Transform to_map = transform_scaling(
        scale, point_sub(rect_center(card), point_scale(rect_center(all), scale)));
    paint_fill(page->painter, path_crisp_box(card, 6), PAGE_CARD);
    for (guint i = 0; i < tiles->len; i++) {
        const TileFact *tile = &g_array_index(tiles, TileFact, i);
        const Rect box =
            rect_intersection(rect_grown(transform_rect(to_map, tile->area), -1), card);
        if (box.w > 0 && box.h > 0)
            paint_fill(page->painter, path_crisp_box(box, 0), TILE_COLORS[tile->state]);
    }
    paint_plate(page->painter, transform_rect(to_map, window), 2, COLOR_NONE, PAGE_BRIGHT);
    page->line.y += MAP_HEIGHT + 6;
}

static void write_fact(Page *page, const char *name, size_t count, const char *unit) {
    page_put(page, 0, PAGE_SMALL, PAGE_DIM, "%s", name);
    page_cell(page, 0, page->line.w, PAGE_MONO_RIGHT, PAGE_BRIGHT, "%s%s",
              amount_of_things(count).text, unit);
    page_next_line(page);
}

static void write_tiles(Page *page, const Monitor *monitor) {
    static const char *const names[] = {
        [TILE_BLANK] = "blank", [TILE_REUSED] = "reused", [TILE_DRAWN] = "drawn"};
    const TileUse *use = &monitor->tiles;
    if (!use->tiles || use->tiles->len == 0)
        return;
    g_autofree char *note = g_strdup_printf("%u tiles · %s with spares", use->tiles->len,
                                            amount_of_bytes(use->bytes).text);
    page_heading(page, "Tile cache", note);
    write_tile_map(page, use->tiles);
    size_t counts[G_N_ELEMENTS(names)] = {0};
    for (guint i = 0; i < use->tiles->len; i++)
        counts[g_array_index(use->tiles, TileFact, i).state]++;
    for (int state = TILE_DRAWN; state >= TILE_BLANK; state--) {
        g_autofree char *words = g_strdup_printf("%zu %s", counts[state], names[state]);
        write_key(page, (TILE_DRAWN - state) * (page->line.w / PARTS - 6), TILE_COLORS[state],
                  words);
    }
    page->line.y += PAGE_LINE + 4;
    write_fact(page, "Drawn into tiles in the last frame", use->painted_pixels, " px");
    write_fact(page, "Changed in the window", monitor->changed_pixels, " px");
    write_fact(page, "Objects whose drawing is recorded", use->pictures, "");
}

static void frame_tab_build(void *self, Page *page) {
    (void)self;
    Monitor *monitor = page->ui->monitor;
    write_times(page, &monitor->frames);
    page->line.y += 12;
    if (page_switch(page, "Flash what is repainted", monitor->shows_flashes))
        monitor->shows_flashes = !monitor->shows_flashes;
    write_key(page, write_key(page, 36, FLASH_DRAWN, "drawn afresh"), FLASH_COPIED,
              "only copied, or marked");
    page_next_line(page);
    write_tiles(page, monitor);
    page->line.y += 10;
    page_paragraph(page, PAGE_DIM,
                   "A frame is painted only when something changes, so the graph stands still "
                   "while you do.");
}

typedef Unit FrameTab;

static const OverlayTabVTable frame_tab_vtable = {
    .any = VTABLE_HEAD_OF(FrameTab, NULL),
    .title = "Frame",
    .build = frame_tab_build,
};

BoxOverlayTab frame_tab_new(void) {
    return (BoxOverlayTab){.any = box_new(&frame_tab_vtable.any)};
}
