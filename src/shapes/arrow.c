/* An arrow: a line with heads, a label, and ends that can be attached to other objects. */
#include "object/connector.h"
#include "object/sequenced.h"
#include "shapes/arrowhead.h"
#include "shapes/elbow_path.h"
#include "shapes/end_label.h"
#include "shapes/polyline.h"
#include "trait/shared.h"

typedef struct {
    Polyline line;
    const Points *via;
    const char *hops;
    const char *label;
    const Spans *spans;
    const char *font;
    double font_size, line_height;
    const char *from_label, *to_label;
    double label_position;
    double label_width, label_dx, label_dy;
    double head_size;                  /* the least length of a head */
    double from_x, from_y, to_x, to_y; /* where in its objects it aims */
    const char *from_port, *to_port;
    Id from, to;
    int route;
    int start_head, end_head;
    Color label_color; /* none: that of its stroke */
    bool bold;
    bool avoid;
    bool label_pinned; /* it was slid to the middle, so it stays there */
    bool message;      /* it joins lifelines, so it is square, with its label off the line */
    bool taut;         /* if it is curved */
} Arrow;

static const char *const routes[] = {"straight", "curved", "elbow", NULL};

static const double BOW = 0.2; /* of its length */
static const double LARGEST_BOW = 120, LARGEST_HOP = 7.5;

#define AIM(member) NUMBER(Arrow, member, 0.5, 0, 1), .is_set_on_canvas = true

#define PLACING(member, low, use)                                                                  \
    LENGTH(Arrow, member, 0, low, COORDINATE_LIMIT), .is_set_on_canvas = true, .group = "placing", \
                                                     .purpose = (use)

DEFINE_RICH_TEXT(static, arrow, Arrow, label);

static bool joins_lifelines(const void *self) {
    const Arrow *arrow = self;
    return arrow->message && arrow->from && arrow->to;
}

static bool is_no_elbow(const void *self) {
    const Arrow *arrow = self;
    return arrow->route != ROUTE_ELBOW || joins_lifelines(arrow);
}

static const Property properties[] = {
    POLYLINE_PROPERTIES,
    {PROPERTY(Arrow, from, PROPERTY_ID, Id), .group = "from"},
    {PROPERTY(Arrow, to, PROPERTY_ID, Id), .group = "to"},
    {AIM(from_x), .group = "from"},
    {AIM(from_y), .group = "from"},
    {AIM(to_x), .group = "to"},
    {AIM(to_y), .group = "to"},
    {CHOICE(Arrow, route, routes), .purpose = PURPOSE_ROUTE, .is_unused = joins_lifelines},
    {FLAG(Arrow, avoid), .title = "Go round objects", .purpose = PURPOSE_AVOIDS,
     .is_unused = is_no_elbow},
    {PROPERTY(Arrow, via, PROPERTY_POINTS, const Points *), .purpose = PURPOSE_VIA},
    {TEXT(Arrow, hops), .is_set_on_canvas = true, .purpose = PURPOSE_HOPS},
    {FLAG(Arrow, taut), FINE_STYLE},
    {CHOICE(Arrow, start_head, arrowhead_names), .title = "Start"},
    {CHOICE(Arrow, end_head, arrowhead_names), .initial.index = HEAD_ARROW, .title = "End"},
    {LENGTH(Arrow, head_size, 0, 0, 100), .is_style = true, .title = "Heads",
     .panel = {.slider = {0, 60, 1}, .zero = "Auto"}},
    RICH_TEXT(arrow, Arrow, label),
    {NUMBER(Arrow, label_position, 0.5, 0, 1), .title = "Place", OF_TEXT},
    {FLAG(Arrow, label_pinned), .is_set_on_canvas = true, .purpose = PURPOSE_PINS_LABEL},
    {PLACING(label_width, 0, PURPOSE_LABEL_WIDTH)},
    {PLACING(label_dx, -COORDINATE_LIMIT, PURPOSE_LABEL_DX)},
    {PLACING(label_dy, -COORDINATE_LIMIT, PURPOSE_LABEL_DY)},
    {TEXT(Arrow, from_label), .is_set_on_canvas = true},
    {TEXT(Arrow, to_label), .is_set_on_canvas = true},
    {FONT(Arrow)},
    {FONT_SIZE(Arrow, 14)},
    {LINE_HEIGHT(Arrow)},
    {TEXT_COLOR(Arrow, label_color, COLOR_NONE)},
    {FLAG(Arrow, bold), OF_TEXT},
    {TEXT(Arrow, from_port), .is_set_on_canvas = true, .group = "from"},
    {TEXT(Arrow, to_port), .is_set_on_canvas = true, .group = "to"},
    {FLAG(Arrow, message), .is_set_on_canvas = true},
    {0},
};

static void arrow_drop(void *self) {
    properties_release(properties, self);
}

/* To its left, so that arrows there and back part. */
static Path bowed(Point from, Point to) {
    const Point heading = point_direction(from, to);
    const double bow = MIN(BOW * point_distance(from, to), LARGEST_BOW);
    const Point aside = point_scale((Point){heading.y, -heading.x}, bow);
    Path path = path_polyline(&from, 1);
    path_quadratic_to(&path, point_add(point_mix(from, to, 0.5), aside), to);
    return path;
}

/* What the heads are sized for. A halo would clog a head of the usual size. */
static Stroke head_stroke(const Arrow *arrow) {
    Stroke stroke = polyline_stroke(&arrow->line);
    stroke.width *= arrow->line.halo ? 2 : 1;
    if (arrow->head_size > 0)
        stroke.width = MAX(stroke.width, arrowhead_width_for(arrow->head_size));
    return stroke;
}

static ElbowStyle elbow_style(const Arrow *arrow) {
    const Stroke stroke = head_stroke(arrow);
    return (ElbowStyle){{arrowhead_cover((Arrowhead)arrow->start_head, stroke),
                         arrowhead_cover((Arrowhead)arrow->end_head, stroke)},
                        arrow->hops,
                        MIN(3 + arrow->line.stroke_width, LARGEST_HOP)};
}

static Path arrow_outline(const void *self, const DrawContext *context) {
    const Arrow *arrow = self;
    const size_t count = LIST_COUNT(arrow->line.points);
    const bool is_loop = arrow->from && arrow->from == arrow->to;
    if (count < 2 || joins_lifelines(arrow) || (arrow->route == ROUTE_STRAIGHT && !is_loop))
        return polyline_outline(self, context);
    g_autofree Point *at = points_place(arrow->line.points, rect_of_size(context->size));
    if (arrow->route == ROUTE_ELBOW)
        return elbow_path(at, count, elbow_style(arrow));
    if (count == 2)
        return bowed(at[0], at[1]);
    return arrow->taut ? path_taut_spline(at, count) : path_spline(at, count, false);
}

/* A message's label stands above its line, or beside its loop. */
static LabelLayout off_the_line(LabelLayout layout, bool is_loop, const DrawContext *context) {
    layout.at_left = is_loop;
    layout.at_bottom = !is_loop;
    layout.style.align = is_loop ? ALIGN_LEFT : ALIGN_CENTER;
    layout.box = is_loop ? (Rect){context->size.w + 8, context->size.h / 2, 0, 0}
                         : rect_moved(layout.box, (Point){0, -5});
    return layout;
}

static LabelLayout lettering(const Arrow *arrow, const char *text, const DrawContext *context) {
    return (LabelLayout){
        .text = text,
        .style = {.font = draw_font(context, arrow->font),
                  .size = arrow->font_size,
                  .weight = arrow->bold ? WEIGHT_BOLD : WEIGHT_NORMAL,
                  .align = ALIGN_CENTER,
                  .line_height = arrow->line_height},
        .color = arrow->label_color != COLOR_NONE ? arrow->label_color : arrow->line.stroke,
        .multiline = true,
    };
}

static LabelLayout arrow_layout(const void *self, const DrawContext *whole) {
    const Arrow *arrow = self;
    const DrawContext context = label_part_context(whole, 0);
    LabelLayout layout = lettering(arrow, arrow->label, &context);
    layout.style.spans = arrow->spans;
    if (!*arrow->label && !context.cursor)
        return layout;
    g_auto(Path) path = arrow_outline(self, &context);
    layout.box = rect_around(path_point_at(&path, arrow->label_position), (Size){0, 0});
    if (joins_lifelines(arrow))
        return off_the_line(layout, arrow->from == arrow->to, &context);
    layout.box = rect_moved(layout.box, (Point){arrow->label_dx, arrow->label_dy});
    return arrow->label_width > 0 ? label_wrapped(layout, &context, arrow->label_width) : layout;
}

static LabelLayout end_layout(const Arrow *arrow, ConnectorEnd end, const DrawContext *context) {
    LabelLayout layout =
        lettering(arrow, end == END_FROM ? arrow->from_label : arrow->to_label, context);
    const bool has_head = (end == END_FROM ? arrow->start_head : arrow->end_head) != HEAD_NONE;
    const double aside =
        has_head ? arrowhead_reach(head_stroke(arrow)) / 2 : arrow->line.stroke_width;
    g_auto(Path) path = arrow_outline(arrow, context);
    const Size size = text_size(layout.text, &layout.style);
    layout.box = rect_around(end_label_center(&path, end == END_TO, size, aside + 2), (Size){0, 0});
    return layout;
}

static LabelLayout arrow_from_layout(const void *self, const DrawContext *context) {
    return end_layout(self, END_FROM, context);
}

static LabelLayout arrow_to_layout(const void *self, const DrawContext *context) {
    return end_layout(self, END_TO, context);
}

/* Whether the end has a label or is being given one, and if so the context for that. */
static bool shows_end_label(const Arrow *arrow, ConnectorEnd end, const DrawContext *whole,
                            DrawContext *context) {
    *context = label_part_context(whole, 1 + (int)end);
    return *(end == END_FROM ? arrow->from_label : arrow->to_label) || context->cursor;
}

/* `shown` is the shaft less the gaps for the label and for hollow heads. */
static void paint_with(const Arrow *arrow, const Path *shaft, Path shown, Stroke pen,
                       DynPainter painter) {
    const Stroke stroke = head_stroke(arrow);
    paint_stroke(painter, shown, pen);
    arrowhead_paint(painter, (Arrowhead)arrow->start_head, shaft, false, stroke, pen);
    arrowhead_paint(painter, (Arrowhead)arrow->end_head, shaft, true, stroke, pen);
}

static void arrow_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Arrow *arrow = self;
    g_auto(Path) shaft = arrow_outline(self, context);
    if (shaft.count == 0)
        return;
    DrawContext part = label_part_context(context, 0);
    const LabelLayout label = arrow_layout(self, &part);
    const Rect gap = rect_grown(label_rect(&label, &part), 4);
    g_auto(Path) bare = arrowhead_shaft(&shaft, (Arrowhead)arrow->start_head,
                                        (Arrowhead)arrow->end_head, head_stroke(arrow));
    g_auto(Path) shown = path_outside(&bare, gap);
    if (arrow->line.halo)
        paint_with(arrow, &shaft, shown, polyline_halo(self), painter);
    paint_with(arrow, &shaft, shown, polyline_stroke(self), painter);
    halo_label_paint(label, arrow->line.halo, &part, painter);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        if (shows_end_label(arrow, end, context, &part))
            halo_label_paint(end_layout(arrow, end, &part), arrow->line.halo, &part, painter);
}

static Rect arrow_bounds(const void *self, const DrawContext *context) {
    g_auto(Path) shaft = arrow_outline(self, context);
    const Polyline *line = self;
    const double reach =
        arrowhead_reach(head_stroke(self)) + halo_reach(line->stroke_width, line->halo);
    DrawContext part = label_part_context(context, 0);
    Rect bounds = rect_union(rect_grown(path_bounds(&shaft), reach),
                             halo_label_bounds(arrow_layout(self, &part), line->halo, &part));
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        if (shows_end_label(self, end, context, &part))
            bounds = rect_union(bounds,
                                halo_label_bounds(end_layout(self, end, &part), line->halo, &part));
    return bounds;
}

static void arrow_furnish(void *self) {
    Arrow *arrow = self;
    polyline_furnish(self);
    arrow->avoid = true;
}

static void arrow_furnish_mark(void *self, double scale) {
    Arrow *arrow = self;
    polyline_furnish_mark(self, scale);
    arrow->font_size = round(MARK_FONT_SIZE * scale);
    arrow->bold = true;
}

static Attachment arrow_attachment(const void *self, ConnectorEnd end) {
    const Arrow *arrow = self;
    return end == END_FROM
               ? (Attachment){arrow->from, {arrow->from_x, arrow->from_y}, arrow->from_port}
               : (Attachment){arrow->to, {arrow->to_x, arrow->to_y}, arrow->to_port};
}

static void arrow_attach(void *self, ConnectorEnd end, Attachment attachment) {
    Arrow *arrow = self;
    *(end == END_FROM ? &arrow->from : &arrow->to) = attachment.target;
    *(end == END_FROM ? &arrow->from_x : &arrow->to_x) = clamp(attachment.aim.x, 0, 1);
    *(end == END_FROM ? &arrow->from_y : &arrow->to_y) = clamp(attachment.aim.y, 0, 1);
    shared_set_text(end == END_FROM ? &arrow->from_port : &arrow->to_port,
                    attachment.port ? attachment.port : "");
}

static Routing arrow_routing(const void *self) {
    const Arrow *arrow = self;
    return joins_lifelines(arrow) ? ROUTE_STRAIGHT : (Routing)arrow->route;
}

static bool arrow_avoids(const void *self) {
    const Arrow *arrow = self;
    return arrow->avoid;
}

static const Points *arrow_via(const void *self) {
    const Arrow *arrow = self;
    return arrow->via;
}

static double arrow_label_position(const void *self) {
    const Arrow *arrow = self;
    return arrow->label_position;
}

static void arrow_slide_label(void *self, double position) {
    Arrow *arrow = self;
    arrow->label_position = clamp(position, 0, 1);
    arrow->label_pinned = position == 0.5;
    arrow->label_dx = arrow->label_dy = 0;
}

static Id arrow_owner(const void *self) {
    const Arrow *arrow = self;
    return joins_lifelines(arrow) ? arrow->from : 0;
}

static void arrow_set_owner(void *self, Id owner) {
    Arrow *arrow = self;
    arrow->message = owner != 0;
}

extern const ObjectType arrow_type;

static const SequencedVTable arrow_sequenced = {
    .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
    .part = PART_MESSAGE,
    .owner = arrow_owner,
    .set_owner = arrow_set_owner,
};

static const ConnectorVTable arrow_connector = {
    .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
    .attachment = arrow_attachment,
    .attach = arrow_attach,
    .routing = arrow_routing,
    .label_position = arrow_label_position,
    .slide_label = arrow_slide_label,
    .avoids = arrow_avoids,
    .via = arrow_via,
};

static void arrow_set_from_label(void *self, const char *text) {
    shared_set_text(&((Arrow *)self)->from_label, text);
}

static void arrow_set_to_label(void *self, const char *text) {
    shared_set_text(&((Arrow *)self)->to_label, text);
}

static const LabelVTable *arrow_after_from_label(const void *self) {
    (void)self;
    static const LabelVTable to_label = {
        .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
        .layout = arrow_to_layout,
        .set_text = arrow_set_to_label,
    };
    return &to_label;
}

static const LabelVTable *arrow_after_label(const void *self) {
    (void)self;
    static const LabelVTable from_label = {
        .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
        .layout = arrow_from_layout,
        .set_text = arrow_set_from_label,
        .next = arrow_after_from_label,
    };
    return &from_label;
}

static const LabelVTable arrow_label = {
    .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
    .layout = arrow_layout,
    .set_text = arrow_set_text,
    .set_spans = arrow_set_spans,
    .next = arrow_after_label,
};

static const DrawVTable arrow_vtable = {
    .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
    .draw = arrow_draw,
    .bounds = arrow_bounds,
    .outline = arrow_outline,
};

const ObjectType arrow_type = {
    .type =
        TYPE("arrow", Arrow, {&draw_trait, &arrow_vtable.any}, {&label_trait, &arrow_label.any},
             {&connector_trait, &arrow_connector.any}, {&sequenced_trait, &arrow_sequenced.any}),
    .title = "Arrow",
    .icon = "M4 16 L16 4 M8.5 4 H16 V11.5",
    .properties = properties,
    .size = {140, 0},
    .furnish = arrow_furnish,
    .furnish_mark = arrow_furnish_mark,
};
