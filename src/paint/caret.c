#include "paint/caret.h"

#include "paint/layout.h"

#include <string.h>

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

static const PangoLogAttr *attr_at(PangoLayout *layout, size_t position) {
    const char *text = pango_layout_get_text(layout);
    int count = 0;
    return pango_layout_get_log_attrs_readonly(layout, &count) +
           g_utf8_pointer_to_offset(text, text + position);
}

/* Steps by characters, forward or back, to the next stop or an end of the text. */
static size_t seek(PangoLayout *layout, size_t from, bool forward, StopsAt stops_at) {
    const char *text = pango_layout_get_text(layout), *at = text + from;
    const PangoLogAttr *attr = attr_at(layout, from);
    while (forward ? *at != '\0' : at > text) {
        at = forward ? g_utf8_next_char(at) : g_utf8_prev_char(at);
        attr += forward ? 1 : -1;
        if (stops_at(attr))
            break;
    }
    return (size_t)(at - text);
}

/* Pango gives a position as the start of a cluster and a number of characters after it. */
static size_t past(const char *text, int index, int characters) {
    return (size_t)(g_utf8_offset_to_pointer(text + index, characters) - text);
}

static size_t move_visually(PangoLayout *layout, size_t from, int direction) {
    int index = 0, trailing = 0;
    pango_layout_move_cursor_visually(layout, TRUE, (int)from, 0, direction, &index, &trailing);
    const bool off_the_end = index < 0 || index == G_MAXINT;
    return off_the_end ? from : past(pango_layout_get_text(layout), index, trailing);
}

static PangoLayoutLine *line_at(PangoLayout *layout, size_t position) {
    int line = 0;
    pango_layout_index_to_line_x(layout, (int)position, FALSE, &line, NULL);
    return pango_layout_get_line_readonly(layout, line);
}

static size_t line_end(PangoLayout *layout, size_t from) {
    PangoLayoutLine *line = line_at(layout, from);
    const size_t end = (size_t)line->start_index + (size_t)line->length;
    /* The end of a wrapped line is the start of the next, where the caret would be shown. */
    return line_at(layout, end) == line ? end : seek(layout, end, false, at_cluster);
}

static size_t move_by_word(PangoLayout *layout, size_t from, bool forward) {
    return seek(layout, from, forward, forward ? at_word_end : at_word_start);
}

size_t caret_move(const char *text, const TextStyle *style, size_t from, CaretMove move) {
    PangoLayout *layout = layout_for(text, style);
    switch (move) {
    case CARET_LEFT:
    case CARET_RIGHT:
        return move_visually(layout, from, move == CARET_LEFT ? -1 : 1);
    case CARET_WORD_LEFT:
    case CARET_WORD_RIGHT: {
        const bool right_to_left = line_at(layout, from)->resolved_dir == PANGO_DIRECTION_RTL;
        return move_by_word(layout, from, (move == CARET_WORD_RIGHT) != right_to_left);
    }
    case CARET_BACKSPACE:
        if (from > 0 && attr_at(layout, from)->backspace_deletes_character)
            return (size_t)(g_utf8_prev_char(text + from) - text);
        return seek(layout, from, false, at_cluster);
    case CARET_BACK:
    case CARET_FORWARD:
        return seek(layout, from, move == CARET_FORWARD, at_cluster);
    case CARET_WORD_BACK:
    case CARET_WORD_FORWARD:
        return move_by_word(layout, from, move == CARET_WORD_FORWARD);
    case CARET_LINE_START:
        return (size_t)line_at(layout, from)->start_index;
    case CARET_LINE_END:
        return line_end(layout, from);
    }
    return from;
}

size_t caret_at(const char *text, const TextStyle *style, Point point) {
    const double unit = layout_unit(style), limit = 1 << 30;
    int index = 0, trailing = 0;
    pango_layout_xy_to_index(layout_for(text, style), (int)clamp(point.x / unit, -limit, limit),
                             (int)clamp(point.y / unit, -limit, limit), &index, &trailing);
    return past(text, index, trailing);
}

Rect caret_rect(const char *text, const TextStyle *style, size_t position) {
    PangoRectangle strong;
    pango_layout_get_cursor_pos(layout_for(text, style), (int)position, &strong, NULL);
    return layout_rect(strong, style);
}

void caret_word(const char *text, const TextStyle *style, size_t position, size_t *start,
                size_t *end) {
    PangoLayout *layout = layout_for(text, style);
    const bool starts_here = text[position] && at_word_start(attr_at(layout, position));
    *start = starts_here ? position : seek(layout, position, false, at_word_edge);
    *end = seek(layout, *start, true, at_word_edge);
}

GArray *caret_range_rects(const char *text, const TextStyle *style, size_t start, size_t end) {
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout_for(text, style));
    do {
        PangoLayoutLine *line = pango_layout_iter_get_line_readonly(iter);
        const int from = MAX((int)start, line->start_index);
        const int to = MIN((int)end, line->start_index + line->length);
        if (line->start_index >= (int)end)
            break;
        if (from >= to)
            continue;
        int top = 0, bottom = 0, count = 0;
        g_autofree int *edges = NULL;
        pango_layout_iter_get_line_yrange(iter, &top, &bottom);
        pango_layout_line_get_x_ranges(line, from, to, &edges, &count);
        for (const int *edge = edges; count-- > 0; edge += 2) {
            const Rect rect =
                layout_rect((PangoRectangle){edge[0], top, edge[1] - edge[0], bottom - top}, style);
            g_array_append_val(rects, rect);
        }
    } while (pango_layout_iter_next_line(iter));
    return rects;
}
