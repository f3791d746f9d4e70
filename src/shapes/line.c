/* A line through two or more points. Closed, it can be filled. */
#include "shapes/polyline.h"

typedef struct {
    Polyline line;
    double fill_gap;
    Color fill;
    int fill_style;
    bool closed;
    bool curved;
    bool taut; /* if it is curved; closed, it then has a corner where it starts */
} Line;

static const Property properties[] = {
    POLYLINE_PROPERTIES,
    {FLAG(Line, curved), .is_style = true},
    {FLAG(Line, closed), .purpose = PURPOSE_CLOSES},
    {FLAG(Line, taut), FINE_STYLE},
    {FILL(Line, COLOR_NONE)},
    {FILL_STYLE(Line)},
    {FILL_GAP(Line)},
    {0},
};

static Path line_outline(const void *self, const DrawContext *context) {
    const Line *line = self;
    const size_t count = LIST_COUNT(line->line.points);
    if (count < 3 || !(line->curved || line->closed))
        return polyline_outline(self, context);
    g_autofree Point *at = points_place(line->line.points, rect_of_size(context->size));
    if (!line->curved)
        return path_polygon(at, count, 0);
    if (line->taut) {
        Path path = path_taut_spline(at, count);
        if (line->closed)
            path_close(&path);
        return path;
    }
    /* A last point on the first would make a corner there. */
    const bool repeats_start = line->closed && point_distance(at[0], at[count - 1]) == 0;
    return path_spline(at, count - repeats_start, line->closed);
}

static void line_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Line *line = self;
    g_auto(Path) path = line_outline(self, context);
    paint_stroke(painter, path, polyline_halo(self));
    if (line->closed)
        paint_styled_fill(painter, path, line->fill, (FillStyle)line->fill_style, line->fill_gap);
    paint_stroke(painter, path, polyline_stroke(self));
}

static Rect line_bounds(const void *self, const DrawContext *context) {
    g_auto(Path) path = line_outline(self, context);
    return rect_grown(path_bounds(&path), polyline_reach(self));
}

static void line_furnish_mark(void *self, double scale) {
    Line *line = self;
    if (color_is_visible(line->fill))
        line->line.stroke_width = round(MARK_STROKE_WIDTH * scale);
    else
        polyline_furnish_mark(self, scale);
}

extern const ObjectType line_type;

static const DrawVTable line_vtable = {
    .any = VTABLE_HEAD(Line, polyline_drop, &line_type.type),
    .draw = line_draw,
    .bounds = line_bounds,
    .outline = line_outline,
};

const ObjectType line_type = {
    .type = TYPE("line", Line, {&draw_trait, &line_vtable.any}),
    .title = "Line",
    .icon = "M4 16 L16 4",
    .properties = properties,
    .size = {140, 0},
    .furnish = polyline_furnish,
    .furnish_mark = line_furnish_mark,
};
