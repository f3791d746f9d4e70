/* A freehand stroke. */
#include "paint/nib.h"
#include "shapes/polyline.h"

typedef struct {
    Polyline line;
    bool tapered;
} Ink;

static const Property properties[] = {
    POLYLINE_PROPERTIES,
    {FLAG(Ink, tapered), .is_style = true},
    {0},
};

/* Dashes need a line of one width. */
static bool uses_nib(const Ink *ink) {
    return ink->tapered && ink->line.dash == DASH_SOLID && ink->line.stroke_width > 0;
}

static double rim_of(const Ink *ink) {
    return halo_reach(ink->line.stroke_width, ink->line.halo);
}

static void ink_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Ink *ink = self;
    if (!uses_nib(ink)) {
        polyline_draw_freehand(self, context, painter);
        return;
    }
    g_autofree Point *at = points_place(ink->line.points, rect_of_size(context->size));
    g_auto(Path) trail = nib_trail(at, LIST_COUNT(ink->line.points), ink->line.stroke_width);
    paint_stroke(painter, trail, (Stroke){polyline_halo(self).color, 2 * rim_of(ink), DASH_SOLID});
    paint_fill(painter, trail, ink->line.stroke);
}

static Rect ink_bounds(const void *self, const DrawContext *context) {
    const Ink *ink = self;
    return uses_nib(ink) ? rect_grown(rect_of_size(context->size),
                                      NIB_REACH * ink->line.stroke_width + rim_of(ink))
                         : polyline_bounds(self, context);
}

static void ink_furnish(void *self) {
    Ink *ink = self;
    polyline_furnish(self);
    ink->tapered = true;
}

extern const ObjectType ink_type;

static const DrawVTable ink_vtable = {
    .any = VTABLE_HEAD(Ink, polyline_drop, &ink_type.type),
    .draw = ink_draw,
    .bounds = ink_bounds,
    .outline = polyline_freehand,
};

const ObjectType ink_type = {
    .type = TYPE("ink", Ink, {&draw_trait, &ink_vtable.any}),
    .title = "Pen",
    .icon = "M2.5 15 C4.5 7 7 3.5 8.5 5.5 C10 7.5 8.5 13 10.5 13.5 C12.5 14 14 8.5 17.5 8.5",
    .properties = properties,
    .furnish = ink_furnish,
};
