/* The Painter trait: the eight verbs that everything is drawn with. */
#pragma once

#include "paint/color.h"
#include "paint/image.h"
#include "paint/path.h"
#include "paint/text.h"
#include "trait/type.h"

/* DASH_HIGHLIGHT is unbroken too, and tints what is under it: black stays black. */
typedef enum { DASH_SOLID, DASH_DASHED, DASH_DOTTED, DASH_HIGHLIGHT } Dash;

/* Ends and corners are round, so ink stays within half the width of the path. */
typedef struct {
    Color color;
    double width;
    Dash dash;
} Stroke;

static inline bool stroke_is_broken(Stroke stroke) {
    return stroke.dash == DASH_DASHED || stroke.dash == DASH_DOTTED;
}

typedef struct {
    double dash, gap;
} DashPattern;

/* The dash pattern of a stroke that is broken, where the drawing's unit is `unit` long. */
DashPattern stroke_dash_pattern(Stroke stroke, double unit);

/* Every slot is required. Arguments are borrowed for the call. */
typedef struct {
    AnyVTable any;
    void (*fill)(void *self, const Path *path, Color color);
    void (*stroke)(void *self, const Path *path, Stroke stroke);
    void (*text)(void *self, const ShapedText *text, Point top_left, Color color);
    void (*image)(void *self, Image *image, Rect box);
    void (*push_clip)(void *self, const Path *path);
    void (*push_transform)(void *self, Transform transform);
    /* What is painted until the pop stays within `bounds`, and fades as one. */
    void (*push_opacity)(void *self, double opacity, Rect bounds);
    void (*pop)(void *self);
} PainterVTable;

DECLARE_DYN(Painter);

static inline void paint_fill(DynPainter painter, Path path, Color color) {
    if (color_is_visible(color))
        painter.vtable->fill(painter.data, &path, color);
}

static inline void paint_stroke(DynPainter painter, Path path, Stroke stroke) {
    if (color_is_visible(stroke.color) && stroke.width > 0)
        painter.vtable->stroke(painter.data, &path, stroke);
}

static inline void paint_shaped(DynPainter painter, const ShapedText *text, Point top_left,
                                Color color) {
    if (color_is_visible(color) && text->count > 0)
        painter.vtable->text(painter.data, text, top_left, color);
}

static inline void paint_image(DynPainter painter, Image *image, Rect box) {
    if (box.w > 0 && box.h > 0)
        painter.vtable->image(painter.data, image, box);
}

static inline void paint_push_clip(DynPainter painter, Path path) {
    painter.vtable->push_clip(painter.data, &path);
}

static inline void paint_push_transform(DynPainter painter, Transform transform) {
    painter.vtable->push_transform(painter.data, transform);
}

static inline void paint_push_opacity(DynPainter painter, double opacity, Rect bounds) {
    painter.vtable->push_opacity(painter.data, opacity, bounds);
}

static inline void paint_pop(DynPainter painter) {
    painter.vtable->pop(painter.data);
}

/* A box with a one-unit border just inside its edge, crisp at any scale. */
void paint_plate(DynPainter painter, Rect box, double radius, Color fill, Color border);

/* A soft shadow under a box, reaching `blur` beyond it. */
void paint_shadow(DynPainter painter, Rect box, double radius, double blur);

/* Strokes path_parse data, made for a 20 by 20 grid, centred on `center`. */
void paint_icon(DynPainter painter, const char *data, Point center, Color color);

#define ICON_TICK "M6 10.3 L8.8 13 L14 7.2"

/* Shows at the right of `box` which part of a list it holds, unless it holds it all. */
void paint_scroll_thumb(DynPainter painter, Rect box, double first, double shown, double all,
                        Color color);

/* Shapes and paints `text`, with the point at `anchor` of its box (see rect_at) on `at`.
 * Returns that box. */
Rect paint_text(DynPainter painter, const char *text, TextStyle style, Point at, Point anchor,
                Color color);
