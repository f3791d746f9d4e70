#include "paint/text/caret.h"

#include "paint/text/glyph_lock.h"
#include "paint/text/layout.h"

typedef bool (*StopsAt)(const PangoLogAttr *attr);

static bool at_cluster(const PangoLogAttr *attr) {
    return attr->is_cursor_position;
}

static bool at_word_start(const PangoLogAttr *attr) {
    return attr->is_cursor_position && attr->is_word_start;
}

static bool at_word_end(const PangoLogAttr *attr) {
    return attr->is_cursor_position && attr->is_word_end;
}

static bool at_word_edge(const PangoLogAttr *attr) {
    return at_word_start(attr) || at_word_end(attr);
}

static const PlacedParagraph *last_of(const Layout *layout) {
    return &layout->at[layout->count - 1];
}

static const PlacedParagraph *paragraph_at(const Layout *layout, size_t position) {
    const PlacedParagraph *placed = layout->at;
    while (placed < last_of(layout) && placed[1].start <= position)
        placed++;
    return placed;
}

/* The position as its paragraph's Pango layout counts it. */
static int index_in(const PlacedParagraph *placed, size_t position) {
    return (int)(CLAMP(position, placed->start, placed->end) - placed->start);
}

static const PangoLogAttr *attr_at(const PlacedParagraph *placed, size_t position) {
    const char *text = pango_layout_get_text(placed->paragraph->pango);
    int count = 0;
    return pango_layout_get_log_attrs_readonly(placed->paragraph->pango, &count) +
           g_utf8_pointer_to_offset(text, text + index_in(placed, position));
}

/* Steps by characters, forward or back, to the next stop or an end of the text. */
static size_t seek(const Layout *layout, const char *text, size_t at, bool forward,
                   StopsAt stops_at) {
    const PlacedParagraph *placed = paragraph_at(layout, at);
    const PangoLogAttr *attr = attr_at(placed, at);
    at = MIN(at, placed->end);
    while (forward ? at < last_of(layout)->end : at > 0) {
        if (at == (forward ? placed->end : placed->start)) {
            placed += forward ? 1 : -1;
            at = forward ? placed->start : placed->end;
            attr = attr_at(placed, at);
        } else {
            at = (size_t)((forward ? g_utf8_next_char(text + at) : g_utf8_prev_char(text + at)) -
                          text);
            attr += forward ? 1 : -1;
        }
        if (stops_at(attr))
            break;
    }
    return at;
}

/* Pango gives a position as the start of a cluster and a number of characters after it. */
static size_t past(const PlacedParagraph *placed, int index, int characters) {
    const char *text = pango_layout_get_text(placed->paragraph->pango);
    return placed->start + (size_t)(g_utf8_offset_to_pointer(text + index, characters) - text);
}

static size_t move_visually(const Layout *layout, size_t from, int direction) {
    const PlacedParagraph *placed = paragraph_at(layout, from);
    int index = 0, trailing = 0;
    LOCK_GLYPHS;
    pango_layout_move_cursor_visually(placed->paragraph->pango, TRUE, index_in(placed, from), 0,
                                      direction, &index, &trailing);
    if (index < 0)
        return placed > layout->at ? placed[-1].end : from;
    if (index == G_MAXINT)
        return placed < last_of(layout) ? placed[1].start : from;
    return past(placed, index, trailing);
}

static PangoLayoutLine *line_at(const PlacedParagraph *placed, size_t position) {
    int line = 0;
    LOCK_GLYPHS;
    pango_layout_index_to_line_x(placed->paragraph->pango, index_in(placed, position), FALSE, &line,
                                 NULL);
    return pango_layout_get_line_readonly(placed->paragraph->pango, line);
}

static size_t line_end(const Layout *layout, const char *text, size_t from) {
    const PlacedParagraph *placed = paragraph_at(layout, from);
    const PangoLayoutLine *line = line_at(placed, from);
    const size_t end = placed->start + (size_t)line->start_index + (size_t)line->length;
    /* The end of a wrapped line is the start of the next, where the caret would be shown. */
    return line_at(placed, end) == line ? end : seek(layout, text, end, false, at_cluster);
}

static size_t move_by_word(const Layout *layout, const char *text, size_t from, bool forward) {
    return seek(layout, text, from, forward, forward ? at_word_end : at_word_start);
}

size_t caret_move(const char *text, const TextStyle *style, size_t from, CaretMove move) {
    const Layout *layout = layout_for(text, style);
    const PlacedParagraph *placed = paragraph_at(layout, from);
    switch (move) {
    case CARET_LEFT:
    case CARET_RIGHT:
        return move_visually(layout, from, move == CARET_LEFT ? -1 : 1);
    case CARET_WORD_LEFT:
    case CARET_WORD_RIGHT:
        return move_by_word(layout, text, from,
                            (move == CARET_WORD_RIGHT) != placed->right_to_left);
    case CARET_BACKSPACE:
        if (from > placed->start && attr_at(placed, from)->backspace_deletes_character)
            return (size_t)(g_utf8_prev_char(text + from) - text);
        return seek(layout, text, from, false, at_cluster);
    case CARET_BACK:
    case CARET_FORWARD:
        return seek(layout, text, from, move == CARET_FORWARD, at_cluster);
    case CARET_WORD_BACK:
    case CARET_WORD_FORWARD:
        return move_by_word(layout, text, from, move == CARET_WORD_FORWARD);
    case CARET_LINE_START:
        return placed->start + (size_t)line_at(placed, from)->start_index;
    case CARET_LINE_END:
        return line_end(layout, text, from);
    }
    return from;
}

size_t caret_at(const char *text, const TextStyle *style, Point point) {
    const Layout *layout = layout_for(text, style);
    const PlacedParagraph *placed = layout->at;
    while (placed < last_of(layout) && placed[1].origin.y <= point.y)
        placed++;
    const Point own = point_scale(point_sub(point, placed->origin), 1 / layout_unit(style));
    const double limit = 1 << 30;
    int index = 0, trailing = 0;
    LOCK_GLYPHS;
    pango_layout_xy_to_index(placed->paragraph->pango, (int)clamp(own.x, -limit, limit),
                             (int)clamp(own.y, -limit, limit), &index, &trailing);
    return past(placed, index, trailing);
}

Rect caret_rect(const char *text, const TextStyle *style, size_t position) {
    const PlacedParagraph *placed = paragraph_at(layout_for(text, style), position);
    PangoRectangle strong;
    LOCK_GLYPHS;
    pango_layout_get_cursor_pos(placed->paragraph->pango, index_in(placed, position), &strong,
                                NULL);
    return rect_moved(layout_rect(strong, style), placed->origin);
}

void caret_word(const char *text, const TextStyle *style, size_t position, size_t *start,
                size_t *end) {
    const Layout *layout = layout_for(text, style);
    const bool starts_here =
        text[position] && at_word_start(attr_at(paragraph_at(layout, position), position));
    *start = starts_here ? position : seek(layout, text, position, false, at_word_edge);
    *end = seek(layout, text, *start, true, at_word_edge);
}

static void add_range_rects(GArray *rects, const PlacedParagraph *placed, const TextStyle *style,
                            int start, int end) {
    LOCK_GLYPHS;
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(placed->paragraph->pango);
    do {
        PangoLayoutLine *line = pango_layout_iter_get_line_readonly(iter);
        const int from = MAX(start, line->start_index);
        const int to = MIN(end, line->start_index + line->length);
        if (line->start_index >= end)
            break;
        if (from >= to)
            continue;
        int top = 0, bottom = 0, count = 0;
        g_autofree int *edges = NULL;
        pango_layout_iter_get_line_yrange(iter, &top, &bottom);
        pango_layout_line_get_x_ranges(line, from, to, &edges, &count);
        for (const int *edge = edges; count-- > 0; edge += 2) {
            const PangoRectangle own = {edge[0], top, edge[1] - edge[0], bottom - top};
            const Rect rect = rect_moved(layout_rect(own, style), placed->origin);
            g_array_append_val(rects, rect);
        }
    } while (pango_layout_iter_next_line(iter));
}

GArray *caret_range_rects(const char *text, const TextStyle *style, size_t start, size_t end) {
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(Rect));
    const Layout *layout = layout_for(text, style);
    for (const PlacedParagraph *placed = paragraph_at(layout, start);
         placed <= last_of(layout) && placed->start < end; placed++)
        add_range_rects(rects, placed, style, index_in(placed, start), index_in(placed, end));
    return rects;
}
