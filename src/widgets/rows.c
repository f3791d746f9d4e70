#include "widgets/rows.h"

static const double TEXT_INSET = 12, GUTTER = 10, ROWS_PER_NOTCH = 2;

/* The rows that scroll. */
typedef struct {
    Rect view;
    double row_height, height;
    double scroll;
    int first;
} Body;

static double row_height(const Rows *rows) {
    return round(rows->choices.font_size * 2.3);
}

Rect rows_option_box(const void *self, const DrawContext *context, int option) {
    return (Rect){0, option * row_height(self), context->size.w, row_height(self)};
}

static double kept_in_range(const Body *body, double scroll) {
    return clamp(scroll, 0, MAX(body->height - body->view.h, 0));
}

static double revealing(const Body *body, int row) {
    const double top = (row - body->first) * body->row_height;
    return kept_in_range(body, MIN(MAX(body->scroll, top + body->row_height - body->view.h), top));
}

static Body body_of(const Rows *rows, const DrawContext *context, int first) {
    const double row = row_height(rows), top = MIN(first * row, context->size.h);
    Body body = {{0, top, context->size.w, context->size.h - top},
                 row,
                 MAX(choices_count(&rows->choices) - first, 0) * row,
                 .first = first};
    body.scroll = context->scroll ? kept_in_range(&body, *context->scroll)
                                  : revealing(&body, choices_selected(rows));
    return body;
}

static bool is_on_thumb_track(const Body *body, Point point) {
    return body->height > body->view.h && rect_contains(body->view, point) &&
           point.x > body->view.w - GUTTER;
}

static int row_at(const Rows *rows, const Body *body, Point point) {
    if (!rect_contains(body->view, point) || is_on_thumb_track(body, point))
        return -1;
    const int row = choices_part_at(point.y - body->view.y + body->scroll, body->row_height,
                                    choices_count(&rows->choices) - body->first);
    return row < 0 ? -1 : body->first + row;
}

static LabelLayout line_of(const Rows *rows, const DrawContext *context, int row, Rect box) {
    return choices_line(&rows->choices, context, choices_text(&rows->choices, row),
                        rect_inset(box, TEXT_INSET, 0));
}

static void paint_body(const Rows *rows, const DrawContext *context, const Body *body,
                       RowPainter *paint_row, DynPainter painter) {
    const Theme *theme = context->theme;
    const int pointed_at = row_at(rows, body, context->pointer);
    for (int row = body->first + (int)(body->scroll / body->row_height);
         row < choices_count(&rows->choices); row++) {
        const Rect box = rect_moved(rows_option_box(rows, context, row), (Point){0, -body->scroll});
        if (box.y >= context->size.h)
            break;
        const DrawContext own = choices_context(context, row == pointed_at);
        const bool is_chosen = row == rows->choices.selected;
        LabelLayout line = line_of(rows, context, row, box);
        if (is_chosen && !rows->choices.disabled)
            line.color = theme->accent_text;
        paint_fill(
            painter, path_crisp_box(box, 0),
            widget_tint(is_chosen ? theme->accent_soft : COLOR_NONE, &own, rows->choices.disabled));
        paint_row(rows, context, row, line, painter);
    }
}

void rows_draw(const Rows *rows, const DrawContext *context, int first, RowPainter *paint_row,
               DynPainter painter) {
    const Body body = body_of(rows, context, first);
    widget_paint_field(rows->radius, rows->choices.disabled, context, painter);
    paint_push_clip(painter, path_crisp_box(rect_grown(rect_of_size(context->size), -1),
                                            MAX(rows->radius - 1, 0)));
    for (int row = 0; row < MIN(first, choices_count(&rows->choices)); row++) {
        const Rect box = rows_option_box(rows, context, row);
        LabelLayout line = line_of(rows, context, row, box);
        line.style.weight = WEIGHT_BOLD;
        paint_fill(painter, path_crisp_box(box, 0), color_faded(context->theme->track, 0.6));
        paint_row(rows, context, row, line, painter);
    }
    paint_push_clip(painter, path_crisp_box(body.view, 0));
    paint_body(rows, context, &body, paint_row, painter);
    paint_pop(painter);
    paint_scroll_thumb(painter, rect_inset(body.view, 2, 0), body.scroll, body.view.h, body.height,
                       context->theme->muted);
    paint_pop(painter);
}

static Reaction scrolling_to(const Body *body, double scroll) {
    return (Reaction){true, .scrolls = true, .scroll = kept_in_range(body, scroll)};
}

Reaction rows_event(const Rows *rows, const DrawContext *context, const InputEvent *event,
                    int first) {
    const Body body = body_of(rows, context, first);
    if (event->kind == INPUT_WHEEL && body.height > body.view.h)
        return scrolling_to(&body, body.scroll + event->wheel.y * ROWS_PER_NOTCH * body.row_height);
    if ((event->kind == INPUT_PRESS || event->kind == INPUT_MOVE) &&
        is_on_thumb_track(&body, context->pointer))
        return scrolling_to(&body,
                            rect_fraction(body.view, event->at).y * body.height - body.view.h / 2);
    const int page = (int)clamp(body.view.h / body.row_height, 1, 1e6);
    const int row = choices_target(rows, event, row_at(rows, &body, context->pointer),
                                   row_at(rows, &body, event->at), first, page);
    Reaction reaction = choices_react(&rows->choices, event, row);
    reaction.scrolls = row >= 0;
    reaction.scroll = revealing(&body, row);
    return reaction;
}
