/* A freehand stroke. */
#include "paint/effects/nib.h"
#include "shapes/polyline.h"

typedef struct {
    Polyline line;
    const char *widths;
    bool tapered;
} Ink;

static const Property properties[] = {
    POLYLINE_PROPERTIES,
    {FLAG(Ink, tapered), .is_style = true},
    {TEXT(Ink, widths), .is_set_on_canvas = true},
    {0},
};

static void ink_drop(void *self) {
    properties_release(properties, self);
}

/* Dashes need a line of one width. */
static bool uses_nib(const Ink *ink) {
    return (ink->tapered || *ink->widths) && ink->line.dash == DASH_SOLID &&
           ink->line.stroke_width > 0;
}

static double rim_of(const Ink *ink) {
    return halo_reach(ink->line.stroke_width, ink->line.halo);
}

static Path trail_of(const Ink *ink, Size size) {
    const size_t count = LIST_COUNT(ink->line.points);
    g_autofree Point *at = points_place(ink->line.points, rect_of_size(size));
    if (ink->tapered)
        return nib_trail(at, count, ink->line.stroke_width);
    g_autofree double *widths = nib_widths(ink->widths, count, ink->line.stroke_width);
    return nib_trail_of_widths(at, widths, count);
}

static void ink_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Ink *ink = self;
    if (!uses_nib(ink)) {
        polyline_draw_freehand(self, context, painter);
        return;
    }
    g_auto(Path) trail = trail_of(ink, context->size);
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
    .any = VTABLE_HEAD(Ink, ink_drop, &ink_type.type),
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
    .furnish_mark = polyline_furnish_mark,
    .is_freehand = true,
};
