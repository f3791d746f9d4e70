#include "formats/html/text_filter.h"

#include <string.h>

/* A Painter that hands on everything but text. */
typedef struct {
    DynPainter inner;
    const char *only; /* NULL: it keeps back all text */
    Rect *left_out;
} TextFilter;

static DynPainter inner_of(const void *self) {
    return ((const TextFilter *)self)->inner;
}

static void filter_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const TextFilter *filter = self;
    TextStyle style;
    if (filter->only && strcmp(filter->only, shaped_text_source(text, &style)) != 0)
        paint_shaped(filter->inner, text, top_left, color);
    else if (filter->left_out)
        *filter->left_out =
            rect_union(*filter->left_out, rect_moved(rect_of_size(text->size), top_left));
}

static void filter_fill(void *self, const Path *path, Color color) {
    paint_fill(inner_of(self), *path, color);
}

static void filter_stroke(void *self, const Path *path, Stroke stroke) {
    paint_stroke(inner_of(self), *path, stroke);
}

static void filter_image(void *self, Image *image, Rect box) {
    paint_image(inner_of(self), image, box);
}

static void filter_push_clip(void *self, const Path *path) {
    paint_push_clip(inner_of(self), *path);
}

static void filter_push_transform(void *self, Transform transform) {
    paint_push_transform(inner_of(self), transform);
}

static void filter_push_opacity(void *self, double opacity, Rect bounds) {
    paint_push_opacity(inner_of(self), opacity, bounds);
}

static void filter_pop(void *self) {
    paint_pop(inner_of(self));
}

static const PainterVTable filter_vtable = {
    .any = VTABLE_HEAD_OF(TextFilter, NULL),
    .fill = filter_fill,
    .stroke = filter_stroke,
    .text = filter_text,
    .image = filter_image,
    .push_clip = filter_push_clip,
    .push_transform = filter_push_transform,
    .push_opacity = filter_push_opacity,
    .pop = filter_pop,
};

Picture *record_without_text(DynDraw object, const DrawContext *context, const char *only,
                             Rect *left_out) {
    BoxPainter recorder = recorder_new();
    TextFilter filter = {recorder.ref, only, left_out};
    draw_paint(object, context, (DynPainter){.data = &filter, .vtable = &filter_vtable});
    return recorder_finish(&recorder);
}
