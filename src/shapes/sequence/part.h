/* What the shapes that belong to something in a sequence diagram have in common. Each one's struct
 * starts with an OwnedShape. */
#pragma once

#include "object/sequenced.h"
#include "shapes/shape.h"

typedef struct {
    Shape shape;
    Id owner;
} OwnedShape;

#define SEQUENCE_SECTION "Sequences"

#define OWNER(Struct) PROPERTY(Struct, owner, PROPERTY_ID, Id), .is_set_on_canvas = true

/* For a shape whose label has one place, and is small. */
/* clang-format off */
#define GUARD_PROPERTIES(line_dash)                             \
    {TEXT(Shape, label), .title = "Guard"},                     \
    {STROKE(Shape, 0x6b7280ff)},                                \
    {STROKE_WIDTH_OF(Shape, 1), .sets_type_apart = true},       \
    {CHOICE(Shape, dash, dash_names), .initial.index = (line_dash), .sets_type_apart = true}, \
    {FONT(Shape)},                                              \
    {FONT_SIZE(Shape, 13), .sets_type_apart = true},            \
    {TEXT_COLOR(Shape, color, COLOR_NONE)},                     \
    {OWNER(OwnedShape)}
/* clang-format on */

Id owned_shape_owner(const void *self);
void owned_shape_set_owner(void *self, Id owner);

/* The label as a guard, at the top of the box and `indent` from its left. */
LabelLayout guard_layout(const Shape *shape, const DrawContext *context, double indent);

/* Paints a guard on a plate, since lifelines run behind it. */
void guard_paint(LabelLayout guard, const DrawContext *context, DynPainter painter);

/* Encloses the shape and its guard's plate. */
Rect guard_bounds(const Shape *shape, LabelLayout guard, const DrawContext *context);

/* The height of a guard with its margins, or of one line if there is none. */
double guard_height(const LabelLayout *guard, const DrawContext *context);

/* Defines `name_sequenced`, after SHAPE_VTABLES. */
#define OWNED_SHAPE_VTABLE(name, Struct, ...)                                                      \
    static const SequencedVTable name##_sequenced = {                                              \
        .any = VTABLE_HEAD(Struct, shape_drop, &name##_type.type),                                 \
        .owner = owned_shape_owner,                                                                \
        .set_owner = owned_shape_set_owner,                                                        \
        __VA_ARGS__,                                                                               \
    }

#define SEQUENCED_SHAPE_TYPE(name, Struct)                                                         \
    TYPE(#name, Struct, {&draw_trait, &name##_vtable.any}, {&label_trait, &name##_label.any},      \
         {&sequenced_trait, &name##_sequenced.any})
