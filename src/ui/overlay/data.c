#include "ui/overlay/data.h"

#include "inspect/facts.h"

#include <string.h>

enum { FLASH_MS = 900, FRAME_MS = 33, BYTES_IN_ROW = 16 };
static const double OFFSET_WIDTH = 34, BAR_HEIGHT = 20, VALUE_X = 188;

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

/* What is in memory, and then what it means: 2 = "dashed", or …4a10 → "Hello". A number's bits and
 * a whole address would crowd the meaning out, so they wait to be pointed at. */
static void write_value(const Map *map, const Property *property, Rect box) {
    const Page *page = map->page;
    const Hex raw = property_raw(property, map->object);
    const bool is_address = property_owns(property) != OWNS_NOTHING && raw.text[0] == '0';
    g_autofree char *meaning = property_describe(property, map->object, box);
    double x = VALUE_X;
    if (is_address)
        x = page_put(page, x, PAGE_MONO, PAGE_ADDRESS, "…%s →", raw.text + strlen(raw.text) - 4) +
            6;
    else if (*raw.text && property->kind != PROPERTY_NUMBER && property->kind != PROPERTY_INDEX)
        x = page_put(page, x, PAGE_MONO, PAGE_DIM, "%s =", raw.text) + 6;
    page_put(page, x, PAGE_MONO, PAGE_BRIGHT, "%s", meaning);
}

static const char *storage_of(const Property *property) {
    static const char *const words[PROPERTY_KINDS] = {
        [PROPERTY_FLAG] = "A bool",
        [PROPERTY_INDEX] = "An int",
        [PROPERTY_CHOICE] = "An enum, counted from 0",
        [PROPERTY_NUMBER] = "A double’s bits",
        [PROPERTY_COLOR] = "Red, green, blue and alpha",
        [PROPERTY_ID] = "The number of an interned string",
        [PROPERTY_IMAGE] = "A pointer to a shared image",
        [PROPERTY_TEXT] = "A pointer to shared text",
    };
    return words[property->kind] ? words[property->kind] : "A pointer to a shared list";
}

/* One line about the span under the pointer, or else about all the bytes. */
static void write_note(const Map *map) {
    Page *page = map->page;
    const Span *span = map->pointed_at < map->spans->len ? span_at(map, map->pointed_at) : NULL;
    if (span && span->property && !span_is_secret(map, span)) {
        const double x = page_put(page, 0, PAGE_SMALL, PAGE_DIM, "%s:", storage_of(span->property));
        page_put(page, x + 6, PAGE_MONO, PAGE_BRIGHT, "%s",
                 property_raw(span->property, map->object).text);
    } else if (span && span->member) {
        page_put(page, 0, PAGE_SMALL, PAGE_DIM, "Debug information calls it %s.", span->member);
    } else {
        page_put(page, 0, PAGE_SMALL, PAGE_DIM, "%s",
                 span && span->is_padding  ? "Unused, so that what follows is aligned."
                 : span && !span->property ? "Only debug information (-g) could say what is here."
                 : G_BYTE_ORDER == G_LITTLE_ENDIAN
                     ? "In memory, each value’s lowest byte comes first."
                     : "In memory, each value’s highest byte comes first.");
    }
    page_next_line(page);
}

/* The path to a member of an inner struct would not fit its column. */
static const char *short_name(const Span *span) {
    const char *name = span->member ? span->member : span_name(span);
    return span->member && strchr(name, '.') ? strrchr(name, '.') + 1 : name;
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
                  span->property ? span_color(map, i) : PAGE_DIM, "%s", short_name(span));
        page_cell(page, 122, 50, PAGE_MONO_RIGHT, PAGE_DIM, "%zu B", span->size);
        if (span->property)
            write_value(map, span->property, box);
        else if (!span->is_padding)
            page_put(page, VALUE_X, PAGE_SMALL, PAGE_DIM, "%s",
                     span->may_be_padding ? "padding, or a small member"
                                          : "not in its property table");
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
    bool is_exact = true;
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = span_at(&map, i);
        padding += span->is_padding ? span->size : 0;
        is_exact = is_exact && (span->property || span->member || span->is_padding);
    }
    g_autofree char *unused =
        is_exact ? g_strdup_printf("%zu of padding", padding) : g_strdup("padding unknown");
    g_autofree char *note =
        g_strdup_printf("%zu bytes · align %zu · %s", vtable->size, vtable->align, unused);
    page_heading(page, "Data", note);
    look_at_bytes(&map, watch, node->id);
    write_bar(&map);
    write_fields(&map, node->box);
    page->line.y += 4;
    write_note(&map);
    write_bytes(&map);
}
