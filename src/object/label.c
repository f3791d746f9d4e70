#include "object/label.h"

#include "paint/text/caret.h"
#include "trait/shared.h"
#include "trait/trace.h"

/* In ems. */
static const double CAPTION_GAP = 0.35, LEAST_CAPTION_WIDTH = 9;

static const double SHEET_MARGIN = 10, SHEET_LINES = 12;

const Trait label_trait = {
    .name = "Label",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(LabelVTable, layout, SLOT_REQUIRED),
            SLOT(LabelVTable, set_text, SLOT_REQUIRED),
            SLOT(LabelVTable, set_spans, SLOT_DEFAULTED),
            SLOT(LabelVTable, set_placeholder, SLOT_DEFAULTED),
            SLOT(LabelVTable, next, SLOT_DEFAULTED),
            {0},
        },
};

const char *const align_names[] = {"start", "left", "center", "right", NULL};

DynLabel label_of(DynDraw object) {
    return (DynLabel){.any = dyn_query(object.any, &label_trait)};
}

DynLabel label_next(DynLabel label) {
    TRACE(label, label_trait, next);
    label.vtable = label.vtable->next ? label.vtable->next(label.data) : NULL;
    return label;
}

DynLabel label_part(DynDraw object, int part) {
    DynLabel label = label_of(object);
    for (; label.vtable && part > 0; part--)
        label = label_next(label);
    return label;
}

DrawContext label_part_context(const DrawContext *context, int part) {
    DrawContext own = *context;
    own.cursor = own.cursor && own.cursor->part == part ? own.cursor : NULL;
    return own;
}

/* What an input method is composing is shown, but the spans do not count it. */
static LabelLayout with_preedit(LabelLayout layout, const DrawContext *context) {
    const TextCursor *cursor = context->cursor;
    if (cursor && cursor->preedit_end > cursor->preedit_start)
        layout.style.preedit =
            char_range(cursor->shown, cursor->preedit_start, cursor->preedit_end);
    return layout;
}

LabelLayout label_layout(DynLabel label, const DrawContext *context) {
    TRACE(label, label_trait, layout);
    return with_preedit(label.vtable->layout(label.data, context), context);
}

void label_set_text(DynLabel label, const char *text) {
    TRACE(label, label_trait, set_text);
    label.vtable->set_text(label.data, text);
}

bool label_takes_spans(DynLabel label) {
    return label.vtable && label.vtable->set_spans;
}

void label_set_rich_text(DynLabel label, const char *text, const Spans *spans) {
    label_set_text(label, text);
    if (!label_takes_spans(label))
        return;
    TRACE(label, label_trait, set_spans);
    label.vtable->set_spans(label.data, spans);
}

bool label_takes_placeholder(DynLabel label) {
    return label.vtable && label.vtable->set_placeholder;
}

void label_set_placeholder(DynLabel label, const char *text) {
    TRACE(label, label_trait, set_placeholder);
    if (label.vtable->set_placeholder)
        label.vtable->set_placeholder(label.data, text);
}

static void adopt_spans(const Spans **spans, const Spans *adopted) {
    shared_unref(*spans);
    *spans = adopted;
}

void rich_text_set_text(const char **text, const Spans **spans, const char *to) {
    adopt_spans(spans, spans_carried_over(*spans, *text, to));
    shared_set_text(text, to);
}

void rich_text_set_spans(const char *text, const Spans **spans, const Spans *to) {
    adopt_spans(spans, to ? spans_tidied(to, (uint32_t)g_utf8_strlen(text, -1)) : NULL);
}

/* The longest line when the text wraps at `width`, or as little past it as keeps words whole. */
static double wrapped_width(const char *text, TextStyle style, double width, double unwrapped) {
    style.fit = TEXT_WRAP;
    style.width = MAX(width, style.size);
    while (style.width < unwrapped) {
        g_autoptr(ShapedText) shaped = text_shape(text, &style);
        if (!shaped->splits_word)
            return ceilf(shaped->longest_line) + 1;
        style.width *= 1.2;
    }
    return unwrapped;
}

LabelLayout label_wrapped(LabelLayout layout, const DrawContext *context, double width) {
    layout = with_preedit(layout, context);
    layout.style.fit = TEXT_FREE;
    layout.style.align = ALIGN_CENTER;
    const char *shown =
        context->cursor && *context->cursor->shown ? context->cursor->shown : layout.text;
    Size limit;
    const bool surely_fits =
        !*shown || (text_size_limit(shown, &layout.style, &limit) && limit.w <= width);
    const double unwrapped = surely_fits ? 0 : text_size(shown, &layout.style).w;
    const double wrapped = wrapped_width(shown, layout.style, width, unwrapped);
    const bool wraps = wrapped < unwrapped;
    layout.style.fit = wraps ? TEXT_WRAP : TEXT_FREE;
    const Point anchor = rect_at(layout.box, (Point){0.5, layout.at_top ? 0 : 0.5});
    layout.box = rect_around(anchor, (Size){wraps ? wrapped : 0, 0});
    return layout;
}

LabelLayout label_as_caption(LabelLayout layout, const DrawContext *context, Size picture) {
    const double em = layout.style.size;
    layout.box = (Rect){0, picture.h + CAPTION_GAP * em, picture.w, 0};
    layout.at_top = layout.multiline = layout.is_caption = true;
    return label_wrapped(layout, context, MAX(picture.w, LEAST_CAPTION_WIDTH * em));
}

LabelLayout label_as_sheet(LabelLayout layout, const DrawContext *context, Size object) {
    layout.box = rect_inset(rect_of_size(object), SHEET_MARGIN, 0);
    layout.style.fit = TEXT_FREE;
    layout.at_top = layout.at_left = layout.scrolls = layout.multiline = layout.is_list = true;
    if (context->cursor) {
        const Size typed = text_size(context->cursor->shown, &layout.style);
        layout.box = (Rect){SHEET_MARGIN, SHEET_MARGIN, MAX(layout.box.w, typed.w),
                            MAX(layout.box.h - 2 * SHEET_MARGIN,
                                MIN(typed.h, SHEET_LINES * 1.5 * layout.style.size))};
    }
    return layout;
}

TextStyle label_style(const LabelLayout *layout) {
    TextStyle style = layout->style;
    if (style.fit == TEXT_WRAP || style.fit == TEXT_ELLIPSIS)
        style.width = layout->box.w;
    return style;
}

char *label_disguise(const LabelLayout *layout, const char *text) {
    if (!layout->secret)
        return g_strdup(text);
    GString *dots = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        g_string_append(dots, LABEL_DOT);
    return g_string_free(dots, FALSE);
}

static Rect place(const LabelLayout *layout, Size size, bool right_to_left) {
    const TextAlign align = layout->style.align;
    const bool at_right = align == ALIGN_RIGHT || (align == ALIGN_START && right_to_left);
    const Point anchor = {layout->at_left         ? 0
                          : align == ALIGN_CENTER ? 0.5
                                                  : at_right,
                          layout->at_top      ? 0
                          : layout->at_bottom ? 1
                                              : 0.5};
    const Rect text = rect_of_size(size);
    return rect_moved(text, point_sub(rect_at(layout->box, anchor), rect_at(text, anchor)));
}

Rect label_place(const LabelLayout *layout, const char *shown) {
    const TextStyle style = label_style(layout);
    g_autoptr(ShapedText) shaped = text_shape(shown, &style);
    return place(layout, shaped->size, shaped->right_to_left);
}

Rect label_rect(const LabelLayout *layout, const DrawContext *context) {
    if (context->cursor) {
        const LabelLayout typed = with_preedit(*layout, context);
        return label_place(&typed, context->cursor->shown);
    }
    return *layout->text ? label_place(layout, layout->text) : RECT_NOWHERE;
}

GArray *label_range_rects(const LabelLayout *layout, size_t start, size_t end) {
    if (layout->is_list)
        return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Rect)), &layout->box, 1);
    const TextStyle style = label_style(layout);
    const Point origin = rect_origin(label_place(layout, layout->text));
    GArray *rects = caret_range_rects(layout->text, &style, start, end);
    for (guint i = rects->len; i-- > 0;) {
        Rect *rect = &g_array_index(rects, Rect, i);
        *rect = rect_moved(*rect, origin);
        if (layout->scrolls && !rect_overlaps(*rect, layout->box))
            g_array_remove_index(rects, i);
        else if (layout->scrolls)
            *rect = rect_intersection(*rect, layout->box);
    }
    return rects;
}

static void paint_range(DynPainter painter, const char *shown, const TextStyle *style, size_t from,
                        size_t to, Point origin, double thickness, Color color) {
    if (from == to)
        return;
    g_autoptr(GArray) rects = caret_range_rects(shown, style, MIN(from, to), MAX(from, to));
    for (guint i = 0; i < rects->len; i++) {
        Rect rect = rect_moved(g_array_index(rects, Rect, i), origin);
        const double height = MIN(thickness, rect.h);
        paint_fill(painter,
                   path_crisp_box((Rect){rect.x, rect.y + rect.h - height, rect.w, height}, 0),
                   color);
    }
}

static void paint_cursor(const LabelLayout *layout, const DrawContext *context, Point origin,
                         DynPainter painter) {
    const TextCursor *cursor = context->cursor;
    const TextStyle style = label_style(layout);
    const bool on_dark = color_legible_on(layout->color) != COLOR_WHITE;
    paint_range(painter, cursor->shown, &style, cursor->anchor, cursor->caret, origin, INFINITY,
                color_faded(on_dark ? COLOR_WHITE : context->theme->accent, 0.28));
    paint_range(painter, cursor->shown, &style, cursor->preedit_start, cursor->preedit_end, origin,
                1, layout->color);
    if (cursor->caret_is_lit && cursor->caret == cursor->anchor) {
        const Rect caret = rect_moved(caret_rect(cursor->shown, &style, cursor->caret), origin);
        paint_fill(painter, path_crisp_box((Rect){caret.x - 0.5, caret.y, 1, caret.h}, 0),
                   layout->color);
    }
}

void label_paint(LabelLayout layout, const DrawContext *context, DynPainter painter) {
    const TextCursor *cursor = context->cursor;
    if (!cursor && !*layout.text)
        return;
    layout = with_preedit(layout, context);
    g_autofree char *shown =
        cursor ? g_strdup(cursor->shown) : label_disguise(&layout, layout.text);
    const TextStyle style = label_style(&layout);
    g_autoptr(ShapedText) shaped = text_shape(shown, &style);
    const Point origin = point_sub(rect_origin(place(&layout, shaped->size, shaped->right_to_left)),
                                   cursor ? cursor->scroll : (Point){0});
    if (layout.scrolls) /* with room for the caret at either end */
        paint_push_clip(painter, path_crisp_box(rect_inset(layout.box, -2, 0), 0));
    if (cursor)
        paint_cursor(&layout, context, origin, painter);
    paint_shaped(painter, shaped, origin, layout.color);
    if (layout.scrolls)
        paint_pop(painter);
}

Rect label_bounds(LabelLayout layout, const DrawContext *context) {
    if (!context->cursor && !*layout.text)
        return RECT_NOWHERE;
    const TextStyle style = label_style(&layout);
    Size limit;
    if (!context->cursor && text_size_limit(layout.text, &style, &limit))
        return rect_grown(place(&layout, limit, false), style.size / 4);
    BoxPainter recorder = recorder_new();
    label_paint(layout, context, recorder.ref);
    g_autoptr(Picture) picture = recorder_finish(&recorder);
    return picture_bounds(picture);
}
