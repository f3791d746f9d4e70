/* What closed shapes have in common: a fill, a stroke and a label. Each one's struct starts with a
 * Shape, so these functions serve as its methods, and its own file says little but its outline. */
#pragma once

#include "object/flip.h"
#include "object/label.h"
#include "paint/effects/hatch.h"
#include "shapes/halo.h"

typedef struct {
    const char *label;
    const Spans *spans;
    const char *font;
    double font_size, line_height;
    double stroke_width, fill_gap;
    Color fill;
    Color stroke;
    Color color; /* of the label; none: whatever reads well on the fill */
    int dash;
    int fill_style;
    int align;
    bool bold, italic, at_top, at_bottom;
    Flip flip; /* a property only of the shapes that it changes */
    bool halo;
} Shape;

extern const char *const dash_names[];
extern const char *const fill_style_names[];

#define FILL_STYLE(Struct) CHOICE(Struct, fill_style, fill_style_names), .title = "Pattern"
#define FILL_GAP(Struct) LENGTH(Struct, fill_gap, 0, 0, 100), FINE_STYLE

/* clang-format off */
#define SHAPE_PROPERTIES_COLORED(fill_color, stroke_color)  \
    RICH_TEXT(shape, Shape, label),                         \
    {FILL(Shape, fill_color)},                              \
    {FILL_STYLE(Shape)},                                    \
    {FILL_GAP(Shape)},                                      \
    {STROKE(Shape, stroke_color)},                          \
    {STROKE_WIDTH(Shape)},                                  \
    {CHOICE(Shape, dash, dash_names)},                      \
    {FONT(Shape)},                                          \
    {FONT_SIZE(Shape, 16)},                                 \
    {LINE_HEIGHT(Shape)},                                   \
    {TEXT_COLOR(Shape, color, COLOR_NONE)},                 \
    {CHOICE(Shape, align, align_names), .initial.index = ALIGN_CENTER, OF_TEXT}, \
    {FLAG(Shape, bold), OF_TEXT},                           \
    {FLAG(Shape, italic), OF_TEXT},                         \
    {FLAG(Shape, at_top), .set = shape_set_at_top, OF_TEXT},\
    {FLAG(Shape, at_bottom), .is_set_on_canvas = true},     \
    {HALO(Shape)}
#define SHAPE_PROPERTIES SHAPE_PROPERTIES_COLORED(COLOR_NONE, COLOR_INK)
/* clang-format on */

void shape_drop(void *self);
DECLARE_RICH_TEXT(extern, shape);
void shape_furnish_mark(void *self, double scale);

/* A label that is sent to the top is no longer at the bottom. */
void shape_set_at_top(void *self, Value value);

/* The label, in the part of the box that `inner` gives as fractions of it. */
LabelLayout shape_layout(const Shape *shape, const DrawContext *context, Rect inner);

Stroke shape_stroke(const Shape *shape);

/* Flips a path as the shape is flipped. It consumes `path`, and returns the result. */
Path shape_flipped(const Shape *shape, Path path, const DrawContext *context);

/* `count` corners evenly round the box from its top, every second one drawn in to `waist` of the
 * way out. */
Path shape_radial(int count, double waist, double radius, const DrawContext *context);

/* Paints and finishes `outline`, then paints the label. */
void shape_paint(const Shape *shape, Path outline, LabelLayout label, const DrawContext *context,
                 DynPainter painter);

Rect shape_bounds(const Shape *shape, LabelLayout label, const DrawContext *context);

/* Defines the Draw and Label tables of a shape from its `name_outline`, `name_layout`, `name_draw`
 * and `name_bounds` functions. */
#define SHAPE_VTABLES(name, Struct)                                                                \
    extern const ObjectType name##_type;                                                           \
    static const LabelVTable name##_label = {                                                      \
        .any = VTABLE_HEAD(Struct, shape_drop, &name##_type.type),                                 \
        .layout = name##_layout,                                                                   \
        .set_text = shape_set_text,                                                                \
        .set_spans = shape_set_spans,                                                              \
    };                                                                                             \
    static const DrawVTable name##_vtable = {                                                      \
        .any = VTABLE_HEAD(Struct, shape_drop, &name##_type.type),                                 \
        .draw = name##_draw,                                                                       \
        .bounds = name##_bounds,                                                                   \
        .outline = name##_outline,                                                                 \
    }

/* SHAPE_VTABLES for a shape that is only an outline, given its `name_outline` function and the part
 * of its box that the label may fill. */
#define PLAIN_SHAPE_VTABLES(name, Struct, ...)                                                     \
    static LabelLayout name##_layout(const void *self, const DrawContext *context) {               \
        return shape_layout(self, context, __VA_ARGS__);                                           \
    }                                                                                              \
    static void name##_draw(const void *self, const DrawContext *context, DynPainter painter) {    \
        shape_paint(self, name##_outline(self, context), name##_layout(self, context), context,    \
                    painter);                                                                      \
    }                                                                                              \
    static Rect name##_bounds(const void *self, const DrawContext *context) {                      \
        return shape_bounds(self, name##_layout(self, context), context);                          \
    }                                                                                              \
    SHAPE_VTABLES(name, Struct)

#define SHAPE_TYPE(name, Struct)                                                                   \
    TYPE(#name, Struct, {&draw_trait, &name##_vtable.any}, {&label_trait, &name##_label.any})
