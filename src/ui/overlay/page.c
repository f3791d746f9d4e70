#include "ui/overlay/page.h"

static const double SECTION_GAP = 14;

static bool line_is_in_view(const Page *page) {
    return page->line.y + page->line.h > page->view.y && page->line.y < page->view.y + page->view.h;
}

double page_put(const Page *page, double x, TextStyle style, Color color, const char *format, ...) {
    if (!line_is_in_view(page))
        return x;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Rect line = page->line;
    paint_line(page->painter, text, style, (Rect){line.x + x, line.y, line.w - x, line.h}, color);
    style.fit = TEXT_ONE_LINE;
    return x + ceil(text_size(text, &style).w);
}

void page_cell(const Page *page, double x, double width, TextStyle style, Color color,
               const char *format, ...) {
    if (!line_is_in_view(page))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Rect line = page->line;
    paint_line(page->painter, text, style, (Rect){line.x + x, line.y, width, line.h}, color);
}

void page_card(const Page *page, double x, double width, const char *name, const char *value,
               const char *note) {
    const Rect card = {page->line.x + x, page->line.y, width, PAGE_CARD_HEIGHT};
    paint_fill(page->painter, path_crisp_box(card, 6), PAGE_CARD);
    Page inner = *page;
    inner.line = (Rect){card.x + 10, card.y + 5, card.w - 14, 18};
    page_put(&inner, 0, PAGE_MONO, PAGE_BRIGHT, "%s", name);
    inner.line.y += inner.line.h;
    page_put(&inner, 0, PAGE_MONO, PAGE_ADDRESS, "%s", value);
    inner.line.y += inner.line.h;
    page_put(&inner, 0, PAGE_MONO, PAGE_DIM, "%s", note);
}

void page_dot(const Page *page, double x, Color color) {
    const Point center = {page->line.x + x + 5, rect_center(page->line).y};
    paint_fill(page->painter, path_ellipse(rect_around(center, (Size){10, 10})),
               color_mix(color, COLOR_WHITE, 0.2));
}

void page_next_line(Page *page) {
    page->line.y += PAGE_LINE;
}

void page_heading(Page *page, const char *title, const char *note) {
    if (page->anchor_box.y == page->line.y)
        page->anchor_box.y += SECTION_GAP;
    page->line.y += SECTION_GAP;
    page_put(page, page_put(page, 0, UI_TITLE, PAGE_BRIGHT, "%s", title) + 8, UI_TEXT, PAGE_DIM,
             "%s", note);
    page->line.y += PAGE_LINE + 4;
}

void page_paragraph(Page *page, Color color, const char *text) {
    const TextStyle style = {.size = 12.5, .fit = TEXT_WRAP, .width = page->line.w};
    page->line.y +=
        ceil(paint_text(page->painter, text, style, rect_origin(page->line), (Point){0}, color).h);
}

Rows page_rows(const Page *page, size_t count) {
    const double above = page->view.y - page->line.y;
    return (Rows){
        .next = (size_t)clamp(floor(above / PAGE_LINE), 0, (double)count),
        .end = (size_t)clamp(ceil((above + page->view.h) / PAGE_LINE), 0, (double)count),
        .count = count,
        .top = page->line.y,
    };
}

bool page_next_row(Page *page, Rows *rows) {
    const bool has_row = rows->next < rows->end;
    rows->index = has_row ? rows->next++ : rows->count;
    page->line.y = rows->top + (double)rows->index * PAGE_LINE;
    return has_row;
}

Rect page_row_box(const Page *page) {
    return rect_inset(page->line, -5, 0);
}

bool page_anchor(Page *page, const char *name) {
    if (g_strcmp0(page->anchor, name) != 0 || !rect_is_nowhere(page->anchor_box))
        return false;
    page->anchor_box = page_row_box(page);
    return page->is_asked;
}

void page_anchor_part(Page *page, const char *name, Rect part) {
    const Rect line = page->line;
    page->line = (Rect){line.x, line.y + part.y, line.w, part.h};
    page_anchor(page, name);
    page->line = line;
}

const char *page_asked_anchor(const Page *page) {
    return page->is_asked ? page->anchor : NULL;
}

bool page_is_hovered(const Page *page, Rect box) {
    const Point at = page->pointer;
    return rect_contains(page->view, at) && rect_contains(box, at) && at.y < box.y + box.h;
}

bool page_target(Page *page, Rect box) {
    const bool is_hovered = page_is_hovered(page, box),
               is_focused = page->targets++ == page->focused;
    if (is_hovered)
        paint_fill(page->painter, path_crisp_box(box, 4), color_faded(COLOR_WHITE, 0.08));
    if (is_focused) {
        page->focus_box = box;
        paint_plate(page->painter, box, 4, color_faded(COLOR_WHITE, 0.04), PAGE_ADDRESS);
    }
    return (is_hovered && page->is_clicked) || (is_focused && page->is_entered);
}

bool page_switch(Page *page, const char *label, bool is_on) {
    const bool is_flipped = page_target(page, rect_inset(page->line, -5, -2));
    const Rect track = {page->line.x, page->line.y + 2, 28, 16};
    paint_fill(page->painter, path_crisp_box(track, 8), is_on ? 0x6d7cf5ff : PAGE_RAISED);
    paint_fill(page->painter, path_ellipse((Rect){track.x + (is_on ? 14 : 2), track.y + 2, 12, 12}),
               PAGE_BRIGHT);
    page_put(page, track.w + 8, UI_TEXT, PAGE_BRIGHT, "%s", label);
    page->line.y += PAGE_LINE + 4;
    return is_flipped;
}
