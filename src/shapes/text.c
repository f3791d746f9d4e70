/* Free text. With no width of its own it is as wide as its longest line; with one, it wraps,
 * unless it is set not to: then that is only its least width. */
#include "shapes/halo.h"

typedef struct {
    const char *text;
    const Spans *spans;
    const char *font;
    double font_size, line_height;
    Color color;
    int align;
    bool bold;
    bool italic;
    bool halo;
    bool no_wrap;
} Text;

DEFINE_RICH_TEXT(static, text, Text, text);

static const Property properties[] = {
    RICH_TEXT(text, Text, text),
    {FONT(Text)},
    {FONT_SIZE(Text, 16)},
    {LINE_HEIGHT(Text)},
    {TEXT_COLOR(Text, color, COLOR_INK)},
    {CHOICE(Text, align, align_names), OF_TEXT},
    {FLAG(Text, bold), OF_TEXT},
    {FLAG(Text, italic), OF_TEXT},
    {HALO(Text)},
    {FLAG(Text, no_wrap), OF_TEXT},
    {0},
};

static void text_drop(void *self) {
    properties_release(properties, self);
}

static LabelLayout layout_in(const Text *text, const DrawContext *context) {
    const Size size = context->size;
    return (LabelLayout){
        .text = text->text,
        .style = {.font = draw_font(context, text->font),
                  .size = text->font_size,
                  .weight = text->bold ? WEIGHT_BOLD : WEIGHT_NORMAL,
                  .italic = text->italic,
                  .align = (TextAlign)text->align,
                  .fit = size.w > 0 && !text->no_wrap ? TEXT_WRAP : TEXT_FREE,
                  .spans = text->spans,
                  .line_height = text->line_height},
        .color = text->color,
        .box = rect_of_size(size),
        .at_top = true,
        .at_left = true,
        .multiline = true,
    };
}

static LabelLayout text_layout(const void *self, const DrawContext *context) {
    LabelLayout layout = layout_in(self, context);
    if (layout.style.fit == TEXT_FREE && layout.box.w > 0)
        layout.at_left = text_size(layout.text, &layout.style).w > layout.box.w;
    return layout;
}

static void text_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Text *text = self;
    halo_label_paint(text_layout(self, context), text->halo, context, painter);
}

static Rect text_bounds(const void *self, const DrawContext *context) {
    const Text *text = self;
    return halo_label_bounds(text_layout(self, context), text->halo, context);
}

static Size text_measure(const void *self, const DrawContext *context) {
    const LabelLayout layout = layout_in(self, context);
    const TextStyle style = label_style(&layout);
    const Size size = text_size(layout.text, &style);
    return (Size){MAX(size.w, layout.box.w), size.h};
}

static void text_furnish(void *self) {
    text_set_text(self, "Text");
}

static void text_furnish_mark(void *self, double scale) {
    Text *text = self;
    text->font_size = round(MARK_FONT_SIZE * scale);
    text->color = COLOR_MARK;
    text->bold = text->halo = true;
}

extern const ObjectType text_type;

static const LabelVTable text_label = {
    .any = VTABLE_HEAD(Text, text_drop, &text_type.type),
    .layout = text_layout,
    .set_text = text_set_text,
    .set_spans = text_set_spans,
};

static const DrawVTable text_vtable = {
    .any = VTABLE_HEAD(Text, text_drop, &text_type.type),
    .draw = text_draw,
    .bounds = text_bounds,
    .measure = text_measure,
};

const ObjectType text_type = {
    .type = TYPE("text", Text, {&draw_trait, &text_vtable.any}, {&label_trait, &text_label.any}),
    .title = "Text",
    .icon = "M4.5 4.5 H15.5 M10 4.5 V16",
    .properties = properties,
    .furnish = text_furnish,
    .furnish_mark = text_furnish_mark,
    .is_free_text = true,
};
