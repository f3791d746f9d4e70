#include "ui/overlay/data.h"

#include "inspect/facts.h"

enum { FLASH_MS = 900, FRAME_MS = 33, BYTES_IN_ROW = 16 };
static const double OFFSET_WIDTH = 34, BAR_HEIGHT = 20;

typedef struct {
    Page *page;
    const ByteWatch *watch;
    DynDraw object;
    GArray *spans;
    guint pointed_at; /* the span under the pointer, or past the last */
} Map;

void byte_watch_finish(ByteWatch *watch) {
    g_free(watch->bytes);
    g_free(watch->fades_at);
    *watch = (ByteWatch){0};
}

int64_t byte_watch_next_tick(const ByteWatch *watch, int64_t now) {
    return now < watch->all_fade_at ? now + FRAME_MS : TIME_NEVER;
}

static const Span *span_at(const Map *map, guint position) {
    return &g_array_index(map->spans, Span, position);
}

static bool span_is_secret(const Map *map, const Span *span) {
    return span->property && property_is_secret(span->property, map->object.data);
}

/* A secret's bytes are never read, for even their flashes would count its characters. */
static void look_at_bytes(const Map *map, ByteWatch *watch, Id id) {
    const AnyVTable *vtable = map->object.any.vtable;
    const uint8_t *bytes = map->object.data;
    const bool is_new = watch->id != id || watch->vtable != vtable;
    if (is_new) {
        byte_watch_finish(watch);
        *watch = (ByteWatch){id, vtable, g_malloc0(vtable->size), g_new0(int64_t, vtable->size), 0};
    }
    for (guint i = 0; i < map->spans->len; i++) {
        const Span *span = span_at(map, i);
        if (span_is_secret(map, span))
            continue;
        for (size_t at = span->offset; at < span->offset + span->size; at++) {
            if (!is_new && watch->bytes[at] != bytes[at])
                watch->all_fade_at = watch->fades_at[at] =
                    map->page->ui->editor->input.now + FLASH_MS;
            watch->bytes[at] = bytes[at];
        }
    }
}

/* From 1, as one of the bytes changes, down to 0. */
static double glow_of(const Map *map, size_t offset, size_t size) {
    int64_t fades_at = 0;
    for (size_t at = offset; at < offset + size; at++)
        fades_at = MAX(fades_at, map->watch->fades_at[at]);
    return clamp((double)(fades_at - map->page->ui->editor->input.now) / FLASH_MS, 0, 1);
}

static Color span_color(const Map *map, guint position) {
    static const Color colors[] = {0xffa94dff, 0x74c0fcff, 0x8ce99aff, 0xb197fcff,
                                   0xffd43bff, 0x66d9e8ff, 0xfaa2c1ff};
    const Span *span = span_at(map, position);
    return span->property     ? colors[position % G_N_ELEMENTS(colors)]
           : span->is_padding ? 0x6b717cff
                              : PAGE_DIM;
}

static void write_bar(Map *map) {
    Page *page = map->page;
    const double per_byte = (page->line.w + 2) / (double)map->object.any.vtable->size;
    for (guint i = 0; i < map->spans->len; i++) {
        const Span *span = span_at(map, i);
        const Rect bar = {page->line.x + (double)span->offset * per_byte, page->line.y,
                          MAX((double)span->size * per_byte - 2, 1), BAR_HEIGHT};
        if (page_is_hovered(page, bar))
            map->pointed_at = i;
        paint_fill(page->painter, path_crisp_box(bar, 2),
                   color_mix(span->is_padding ? PAGE_RAISED : span_color(map, i), COLOR_WHITE,
                             glow_of(map, span->offset, span->size)));
    }
    page->line.y += BAR_HEIGHT + 6;
}

static void write_fields(Map *map, Rect box) {
    Page *page = map->page;
    for (guint i = 0; i < map->spans->len; i++, page_next_line(page)) {
        const Span *span = span_at(map, i);
        if (page_is_hovered(page, page_row_box(page)))
            map->pointed_at = i;
        paint_fill(page->painter, path_crisp_box(page_row_box(page), 4),
                   color_faded(COLOR_WHITE, MAX(0.25 * glow_of(map, span->offset, span->size),
                                                i == map->pointed_at ? 0.08 : 0)));
        page_put(page, 0, PAGE_MONO, PAGE_DIM, "+%zu", span->offset);
        page_cell(page, OFFSET_WIDTH, 104, PAGE_MONO,
                  span->property ? span_color(map, i) : PAGE_DIM, "%s", span_name(span));
        page_cell(page, 126, 50, PAGE_MONO_RIGHT, PAGE_DIM, "%zu B", span->size);
        if (span->property) {
            g_autofree char *value = property_describe(span->property, map->object, box);
            page_put(page, 190, PAGE_MONO, PAGE_BRIGHT, "%s", value);
        } else if (!span->is_padding) {
            page_put(page, 190, PAGE_SMALL, PAGE_DIM, "not in its property table");
        }
    }
}

static void write_byte(const Map *map, guint position, size_t offset) {
    const Page *page = map->page;
    const double pitch = (page->line.w - OFFSET_WIDTH) / BYTES_IN_ROW;
    const Rect cell = {page->line.x + OFFSET_WIDTH + (double)(offset % BYTES_IN_ROW) * pitch,
                       page->line.y + 1, pitch - 1, page->line.h - 2};
    const Color color = span_color(map, position);
    const double glow = glow_of(map, offset, 1);
    const Color rest = color_mix(PAGE_BACKGROUND, color, position == map->pointed_at ? 0.36 : 0.12);
    char digits[sizeof "··"] = "··";
    if (!span_is_secret(map, span_at(map, position)))
        g_snprintf(digits, sizeof digits, "%02x", map->watch->bytes[offset]);
    paint_fill(page->painter, path_crisp_box(cell, 2), color_mix(rest, COLOR_WHITE, glow));
    paint_text(page->painter, digits, PAGE_MONO, rect_center(cell), (Point){0.5, 0.5},
               glow > 0.35 ? PAGE_BACKGROUND : color);
}

static void write_bytes(const Map *map) {
    Page *page = map->page;
    const size_t size = map->object.any.vtable->size;
    guint position = 0;
    for (Rows rows = page_rows(page, (size + BYTES_IN_ROW - 1) / BYTES_IN_ROW);
         page_next_row(page, &rows);) {
        const size_t first = rows.index * BYTES_IN_ROW;
        page_put(page, 0, PAGE_MONO, PAGE_DIM, "+%zu", first);
        for (size_t at = first; at < MIN(first + BYTES_IN_ROW, size); at++) {
            while (at >= span_at(map, position)->offset + span_at(map, position)->size)
                position++;
            write_byte(map, position, at);
        }
    }
}

void write_data(Page *page, ByteWatch *watch, DynDraw object, const Node *node) {
    const AnyVTable *vtable = object.any.vtable;
    g_autoptr(GArray) spans = spans_of(object_type(object));
    Map map = {page, watch, object, spans, spans->len};
    size_t padding = 0;
    for (guint i = 0; i < spans->len; i++)
        padding += span_at(&map, i)->is_padding ? span_at(&map, i)->size : 0;
    g_autofree char *note = g_strdup_printf("%zu bytes · align %zu · %zu of padding", vtable->size,
                                            vtable->align, padding);
    page_heading(page, "Data", note);
    look_at_bytes(&map, watch, node->id);
    if (vtable->size == 0) {
        page_paragraph(
            page, PAGE_DIM,
            "A zero-sized type. Its data pointer is just its alignment, and is never followed.");
        return;
    }
    write_bar(&map);
    write_fields(&map, node->box);
    page->line.y += 6;
    write_bytes(&map);
}
