/* What frames, stacks, components and instances share: a filled box that may stack its children. */
#pragma once

#include "object/container.h"

typedef struct {
    double radius;
    Color fill;
    Color stroke;
    Flow flow;
} Plate;

extern const char *const flow_directions[], *const flow_aligns[], *const flow_justifications[];

bool plate_is_loose(const void *self);

/* clang-format off */
#define OF_FLOW(member, property_kind)                                                             \
    .name = #member, .kind = (property_kind), .offset = offsetof(Plate, flow.member),              \
    .size = sizeof(((Flow *)0)->member), .panel.section = PANEL_LAYOUT
#define FLOW_LENGTH(member)                                                                        \
    OF_FLOW(member, PROPERTY_NUMBER), .max = 10000, .is_length = true, .is_unused = plate_is_loose,\
    .panel.slider = {0, 64, 1}

/* The rows of a type whose struct starts with a Plate. */
#define PLATE_PROPERTIES(fill_color, stroke_color, initial_direction)                                          \
    {FILL(Plate, fill_color)},                                                                          \
    {STROKE(Plate, stroke_color)},                                                                      \
    {RADIUS(Plate, 0)},                                                                            \
    {OF_FLOW(direction, PROPERTY_CHOICE), .choices = flow_directions, .title = "Stack",            \
     .initial.index = (initial_direction), .purpose = PURPOSE_DIRECTION},                          \
    {FLOW_LENGTH(gap)},                                                                            \
    {FLOW_LENGTH(padding)},                                                                        \
    {FLOW_LENGTH(side_padding), .title = "Sides", .panel.zero = "Same"},                    \
    {OF_FLOW(align, PROPERTY_CHOICE), .choices = flow_aligns, .is_unused = plate_is_loose},        \
    {OF_FLOW(justify, PROPERTY_CHOICE), .choices = flow_justifications, .title = "Spread",         \
     .is_unused = plate_is_loose},                                                                 \
    {OF_FLOW(wrap, PROPERTY_FLAG), .is_unused = plate_is_loose}

/* The Draw table of such a type, which is picked anywhere in its box. */
#define PLATE_DRAW(Struct, descriptor)                                                             \
    {.any = VTABLE_HEAD(Struct, NULL, descriptor), .draw = plate_draw, .hit = plate_hit,           \
     .bounds = plate_bounds, .outline = plate_outline}
/* clang-format on */

void plate_draw(const void *self, const DrawContext *context, DynPainter painter);
bool plate_hit(const void *self, const DrawContext *context, Point point, double reach);
Rect plate_bounds(const void *self, const DrawContext *context);
Path plate_outline(const void *self, const DrawContext *context);
Flow plate_flow(const void *self);
