/* A zone: a titled area that grows to hold what is put in it. With its title in a band, it is a
 * lane. */
#include "object/container.h"
#include "shapes/shape.h"

#include "trait/shared.h"

typedef struct {
    const char *label;
    const Spans *spans;
    const char *font;
    double font_size, stroke_width, radius, padding;
    Color fill, stroke, color;
    int dash;
    int band;
} Zone;

static const Size TITLE_MARGIN = {12, 8};
static const double SIDE_BAND_EMS = 3; /* room for two lines */
static const double PLATE_MARGIN = 6;
static const Color TITLE_COLOR = 0x334155ff;

static const char *const band_names[] = {"none", "top", "left", NULL};

DEFINE_RICH_TEXT(static, zone, Zone, label);

static const Property properties[] = {
    RICH_TEXT(zone, Zone, label),
    {FILL(Zone, 0x64748b0f)},
    {STROKE(Zone, 0x94a3b8ff)},
    {STROKE_WIDTH_OF(Zone, 1.5)},
    {CHOICE(Zone, dash, dash_names)},
    {RADIUS(Zone, 10)},
    {LENGTH(Zone, padding, 16, 0, 1000), .is_style = true, .panel.slider = {0, 60, 1}},
    {PROPERTY(Zone, band, PROPERTY_CHOICE, int), .choices = band_names, .is_set_on_canvas = true},
    {FONT(Zone)},
    {FONT_SIZE(Zone, 14)},
    {TEXT_COLOR(Zone, color, COLOR_NONE)},
    {0},
};

static void zone_drop(void *self) {
    properties_release(properties, self);
}

static Color title_color(const Zone *zone) {
    if (zone->color != COLOR_NONE)
        return zone->color;
    return color_legible_on(zone->fill) == COLOR_WHITE ? COLOR_WHITE : TITLE_COLOR;
}

static double side_band_width(const Zone *zone) {
    return round(SIDE_BAND_EMS * zone->font_size);
}

static LabelLayout zone_layout(const void *self, const DrawContext *context) {
    const Zone *zone = self;
    LabelLayout layout = {
        .text = zone->label,
        .style = {.font = draw_font(context, zone->font),
                  .size = zone->font_size,
                  .weight = WEIGHT_BOLD,
                  .align = zone->band == BAND_NONE ? ALIGN_START : ALIGN_CENTER,
                  .fit = TEXT_WRAP,
                  .spans = zone->spans},
        .color = title_color(zone),
        .box = rect_inset(rect_of_size(context->size), TITLE_MARGIN.w, TITLE_MARGIN.h),
        .at_top = zone->band != BAND_LEFT,
        .multiline = true,
    };
    if (zone->band == BAND_LEFT) {
        const double width = side_band_width(zone);
        layout.box = rect_around((Point){width / 2, context->size.h / 2},
                                 (Size){MAX(context->size.h - 2 * TITLE_MARGIN.h, 1), width});
    } else {
        const char *shown = context->cursor ? context->cursor->shown : zone->label;
        layout.box.h = MIN(layout.box.h, ceil(label_place(&layout, *shown ? shown : " ").h));
    }
    return layout;
}

/* The strip along the top or the left that is kept for the title. */
static Rect title_strip(const Zone *zone, const DrawContext *context) {
    if (zone->band == BAND_LEFT)
        return (Rect){0, 0, MIN(side_band_width(zone), context->size.w), context->size.h};
    const Rect box = zone_layout(zone, context).box;
    return (Rect){0, 0, context->size.w, MIN(box.y + box.h + TITLE_MARGIN.h, context->size.h)};
}

/* Lanes abut, so their corners are square. */
static Path zone_outline(const void *self, const DrawContext *context) {
    const Zone *zone = self;
    return path_box(rect_of_size(context->size), zone->band == BAND_NONE ? zone->radius : 0);
}

static bool is_turned(const Zone *zone, const DrawContext *context) {
    return zone->band == BAND_LEFT && !context->cursor;
}

static Transform turn_of(const LabelLayout *layout) {
    return transform_rotation(-90, rect_center(layout->box));
}

static void zone_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Zone *zone = self;
    const Stroke stroke = {zone->stroke, zone->stroke_width, (Dash)zone->dash};
    paint_fill(painter, zone_outline(zone, context), zone->fill);
    if (zone->band != BAND_NONE) {
        const Rect band = title_strip(zone, context);
        const Point edge[] = {
            rect_at(band, zone->band == BAND_LEFT ? (Point){1, 0} : (Point){0, 1}),
            rect_at(band, (Point){1, 1})};
        g_auto(Path) rule = path_polyline(edge, 2);
        paint_fill(painter, path_box(band, 0), color_faded(zone->stroke, 0.2));
        paint_stroke(painter, rule, stroke);
    }
    paint_stroke(painter, zone_outline(zone, context), stroke);
    const LabelLayout layout = zone_layout(zone, context);
    if (zone->band == BAND_LEFT &&
        context->cursor) /* it is edited level, across the band's edges */
        paint_plate(painter, rect_grown(label_rect(&layout, context), PLATE_MARGIN), PLATE_MARGIN,
                    color_legible_on(layout.color), zone->stroke);
    if (is_turned(zone, context))
        paint_push_transform(painter, turn_of(&layout));
    label_paint(layout, context, painter);
    if (is_turned(zone, context))
        paint_pop(painter);
}

/* Only on its edge and its title, so that a drag inside selects its children. A lane leaves its
 * edge to what holds it. */
static bool zone_hit(const void *self, const DrawContext *context, Point point, double reach) {
    const Zone *zone = self;
    if (zone->band != BAND_NONE)
        return rect_contains(title_strip(zone, context), point);
    const Path edge = zone_outline(zone, context);
    return path_distance(&edge, point) <= reach + zone->stroke_width / 2 ||
           (*zone->label && rect_contains(title_strip(zone, context), point));
}

static Rect zone_bounds(const void *self, const DrawContext *context) {
    const Zone *zone = self;
    const LabelLayout layout = zone_layout(zone, context);
    Rect title = label_bounds(layout, context);
    if (is_turned(zone, context) && !rect_is_nowhere(title))
        title = transform_rect(turn_of(&layout), title);
    return rect_union(rect_grown(rect_of_size(context->size), zone->stroke_width / 2),
                      context->cursor ? rect_grown(title, 2 * PLATE_MARGIN) : title);
}

static ChildInsets zone_insets(const void *self, const DrawContext *context) {
    const Zone *zone = self;
    DrawContext roomy = *context;
    roomy.size.h = COORDINATE_LIMIT;
    if (zone->band == BAND_LEFT)
        roomy.size.w = COORDINATE_LIMIT;
    const Rect title = title_strip(zone, &roomy);
    ChildInsets insets = {zone->padding, zone->padding, zone->padding, zone->padding};
    if (zone->band == BAND_LEFT)
        insets.left += title.w;
    else if (zone->band == BAND_TOP)
        insets.top += title.h;
    else if (*zone->label || context->cursor)
        insets.top = title.h + zone->padding / 4;
    return insets;
}

static LaneBand zone_band(const void *self) {
    const Zone *zone = self;
    return (LaneBand)zone->band;
}

static void zone_set_band(void *self, LaneBand band) {
    Zone *zone = self;
    zone->band = (int)band;
}

static void zone_furnish(void *self) {
    zone_set_text(self, "Zone");
}

extern const ObjectType zone_type;

static const DrawVTable zone_vtable = {
    .any = VTABLE_HEAD(Zone, zone_drop, &zone_type.type),
    .draw = zone_draw,
    .hit = zone_hit,
    .bounds = zone_bounds,
    .outline = zone_outline,
};

static const LabelVTable zone_label = {
    .any = VTABLE_HEAD(Zone, zone_drop, &zone_type.type),
    .layout = zone_layout,
    .set_text = zone_set_text,
    .set_spans = zone_set_spans,
};

static const ContainerVTable zone_container = {
    .any = VTABLE_HEAD(Zone, zone_drop, &zone_type.type),
    .flags = TAKES_DROPS | GROWS_FOR_CHILDREN,
    .insets = zone_insets,
    .band = zone_band,
    .set_band = zone_set_band,
};

const ObjectType zone_type = {
    .type = TYPE("zone", Zone, {&draw_trait, &zone_vtable.any}, {&label_trait, &zone_label.any},
                 {&container_trait, &zone_container.any}),
    .title = "Zone",
    .icon = "B2 3 16 14 2 M5 6.5 H10 B9 10 6 4 1",
    .properties = properties,
    .size = {320, 200},
    .furnish = zone_furnish,
    .section = "Diagrams",
};
