/* What closed shapes have in common: a fill, a stroke and a label. Each one's struct starts with a
 * Shape, so these functions serve as its methods, and its own file says little but its outline. */
#pragma once

#include "object/label.h"

typedef struct {
    const char *label;
    const char *font;
    double font_size;
    double stroke_width;
    Color fill;
    Color stroke;
    Color color; /* of the label; none: whatever reads well on the fill */
    int dash;
} Shape;

extern const char *const dash_names[];

/* clang-format off */
#define SHAPE_PROPERTIES                        \
    {TEXT(Shape, label)},                       \
    {COLOR(Shape, fill, COLOR_NONE)},           \
    {COLOR(Shape, stroke, COLOR_INK)},          \
    {STROKE_WIDTH(Shape)},                      \
    {CHOICE(Shape, dash, dash_names)},          \
    {FONT(Shape)},                              \
    {FONT_SIZE(Shape, 16)},                     \
    {COLOR(Shape, color, COLOR_NONE)}
/* clang-format on */

void shape_drop(void *self);
void shape_set_text(void *self, const char *text);

/* The label, in the part of the box that `inner` gives as fractions of it. */
LabelLayout shape_layout(const Shape *shape, const DrawContext *context, Rect inner);

/* Paints and finishes `outline`, then paints the label. */
void shape_paint(const Shape *shape, Path outline, LabelLayout label, const DrawContext *context,
                 DynPainter painter);

Rect shape_bounds(const Shape *shape, LabelLayout label, const DrawContext *context);

/* Defines the Draw and Label tables of a shape, given its `name_outline` function and the part of
 * its box that the label may fill. */
#define SHAPE_TABLES(name, Struct, ...)                                                            \
    extern const ObjectType name##_type;                                                           \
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
    static const LabelVTable name##_label = {                                                      \
        .any = VTABLE_HEAD(Struct, shape_drop, &name##_type.type),                                 \
        .layout = name##_layout,                                                                   \
        .set_text = shape_set_text,                                                                \
    };                                                                                             \
    static const DrawVTable name##_vtable = {                                                      \
        .any = VTABLE_HEAD(Struct, shape_drop, &name##_type.type),                                 \
        .draw = name##_draw,                                                                       \
        .bounds = name##_bounds,                                                                   \
        .outline = name##_outline,                                                                 \
    }

#define SHAPE_TYPE(name, Struct)                                                                   \
    TYPE(#name, Struct, {&draw_trait, &name##_vtable.any}, {&label_trait, &name##_label.any})
