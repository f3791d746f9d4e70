#include "formats/excalidraw/write/native.h"

#include "formats/excalidraw/read/pen.h"
#include "formats/excalidraw/read/reader.h"
#include "formats/excalidraw/write/painter.h"
#include "object/json_writer.h"
#include "paint/effects/nib.h"
#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/legs.h"
#include "scene/paint.h"
#include "scene/query.h"

#include <string.h>

/* How many times its strokeWidth is the width of a tapered stroke of ours that looks like it. */
static const double TAPERED_PEN = 2.4;

enum { POINTS_PER_BEND = 4 };

/* Zero if the object has no such property. */
static Value value_of(DynDraw object, const char *name) {
    return object_property(object, name) ? object_get(object, name) : (Value){.number = 0};
}

static const char *choice_of(DynDraw object, const char *name) {
    const Property *property = object_property(object, name);
    return property ? property->choices[object_get(object, name).index] : NULL;
}

static bool is_elbow(DynDraw object) {
    return g_strcmp0(choice_of(object, "route"), "elbow") == 0;
}

static Path points_of(const Scene *scene, size_t index) {
    g_autoptr(GArray) points = scene_points(scene, index);
    return path_polyline((const Point *)points->data, points->len);
}

static void put_offset(GString *out, const char *key, Point at, Point from) {
    json_put_raw(out, key, "[");
    json_put_number(out, NULL, at.x - from.x);
    json_put_number(out, NULL, at.y - from.y);
    json_close(out, ']');
}

/* Excalidraw can fix any leg but the first and the last. */
static void put_fixed_segments(const Board *board, GString *out) {
    g_autoptr(GArray) points = scene_points(board->scene, board->object);
    g_autoptr(GArray) via = scene_via(board->scene, board->object);
    if (!via)
        return;
    const Point *at = (const Point *)points->data;
    json_put_raw(out, "fixedSegments", "[");
    for (size_t leg = 1; leg + 2 < points->len; leg++) {
        if (!leg_is_placed(points, via, leg))
            continue;
        json_put_raw(out, NULL, "{");
        json_put_number(out, "index", (double)leg + 1);
        put_offset(out, "start", at[leg], at[0]);
        put_offset(out, "end", at[leg + 1], at[0]);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static bool add_shape(Board *board, DynDraw object, Element element) {
    element.pose = pose_of(rect_of_size(rect_size(scene_box(board->scene, board->object))),
                           scene_transform(board->scene, board->object));
    element.radius = value_of(object, "radius").number;
    board_add(board, element);
    return true;
}

static Point bend_at(const PathNode cubic[4], double t) {
    Point at[] = {cubic[0].at, cubic[1].at, cubic[2].at, cubic[3].at};
    for (int left = 3; left > 0; left--)
        for (int i = 0; i < left; i++)
            at[i] = point_mix(at[i], at[i + 1], t);
    return at[0];
}

/* Excalidraw's loops have a corner where they start, which more points make slight. */
static void follow_loop(Path *points, const Board *board) {
    g_auto(Path) loop = scene_outline(board->scene, board->object);
    if (points->count < 3)
        return;
    path_finish(points);
    *points = (Path){0};
    for (const PathNode *node = loop.nodes; node < loop.nodes + loop.count; node++)
        for (int i = 0; node->verb == PATH_CURVE && i < POINTS_PER_BEND; i++)
            path_line_to(points, bend_at(node - 3, (double)i / POINTS_PER_BEND));
}

static bool add_line(Board *board, DynDraw object, Element element) {
    g_auto(Path) points = points_of(board->scene, board->object);
    if (points.count < 2)
        return false;
    const bool is_closed = value_of(object, "closed").flag;
    const bool has_gap = point_distance(points.nodes[0].at, points.nodes[points.count - 1].at) > 0;
    element.is_curved = value_of(object, "curved").flag;
    if (is_closed && has_gap && element.is_curved)
        follow_loop(&points, board);
    if (is_closed && has_gap)
        path_close(&points);
    element.fill = is_closed ? element.fill : COLOR_NONE;
    board_add_linear(board, element, &points);
    return true;
}

/* Those that go by another name. Excalidraw 0.18 has only three crow's feet. */
static const struct {
    const char *ours, *theirs;
    bool is_only_near;
} heads[] = {
    {"dot", "circle", false},
    {"hollow-dot", "circle_outline", false},
    {"hollow-triangle", "triangle_outline", false},
    {"hollow-diamond", "diamond_outline", false},
    {"one", "crowfoot_one", false},
    {"many", "crowfoot_many", false},
    {"one-or-many", "crowfoot_one_or_many", false},
    {"exactly-one", "crowfoot_one", true},
    {"zero-or-one", "crowfoot_one", true},
    {"zero-or-many", "crowfoot_many", true},
};

static void put_head(Board *board, GString *out, const char *key, const char *head) {
    for (size_t i = 0; i < G_N_ELEMENTS(heads); i++)
        if (strcmp(heads[i].ours, head) == 0) {
            head = heads[i].theirs;
            board->losses.of[LOST_HEAD] += heads[i].is_only_near;
        }
    if (strcmp(head, "none") == 0)
        json_put_raw(out, key, "null");
    else
        json_put_string(out, key, head);
}

static bool add_arrow(Board *board, DynDraw object, Element element) {
    g_auto(Path) points = points_of(board->scene, board->object);
    g_auto(Path) shaft = scene_outline(board->scene, board->object);
    if (points.count < 2)
        return false;
    element.is_curved = !is_elbow(object) && shaft.count > points.count;
    if (element.is_curved && points.count == 2) { /* the bow needs a point of its own */
        path_line_to(&points, points.nodes[1].at);
        points.nodes[1].at = path_point_at(&shaft, 0.5);
    }
    GString *out = board_add_linear(board, element, &points)->members;
    put_head(board, out, "startArrowhead", choice_of(object, "start_head"));
    put_head(board, out, "endArrowhead", choice_of(object, "end_head"));
    json_put_flag(out, "elbowed", is_elbow(object));
    if (is_elbow(object))
        put_fixed_segments(board, out);
    return true;
}

static Path pen_steps(const Scene *scene, size_t index) {
    g_auto(Path) outline = scene_outline(scene, index);
    g_auto(Path) flat = path_flatten(&outline, TRANSFORM_IDENTITY, CURVE_TOLERANCE);
    return close_steps(&flat);
}

/* A freehand stroke, as Excalidraw's pen would follow it. */
typedef struct {
    Path points;
    double *widths; /* one for each point, or NULL if the pen tapers by itself */
} Freehand;

static void freehand_finish(Freehand *freehand) {
    path_finish(&freehand->points);
    g_free(freehand->widths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Freehand, freehand_finish)

static Freehand freehand_of(const Board *board, DynDraw object) {
    const bool is_tapered = value_of(object, "tapered").flag;
    const char *listed = value_of(object, "widths").text;
    const bool is_even = !is_tapered && !(listed && *listed);
    const Path points =
        !is_even ? points_of(board->scene, board->object) : pen_steps(board->scene, board->object);
    return (Freehand){points,
                      is_tapered ? NULL : nib_widths(listed ? listed : "", points.count, 1)};
}

static void put_freehand(Board *board, const Freehand *freehand, Element element) {
    element.stroke.width /= freehand->widths ? EVEN_PEN : TAPERED_PEN;
    GString *out = board_add_linear(board, element, &freehand->points)->members;
    json_put_flag(out, "simulatePressure", !freehand->widths);
    json_put_raw(out, "pressures", "[");
    for (unsigned i = 0; freehand->widths && i < freehand->points.count; i++)
        json_put_number(out, NULL, pen_pressure_for(freehand->widths[i]));
    json_close(out, ']');
}

static bool add_freehand(Board *board, DynDraw object, Element element) {
    g_auto(Freehand) freehand = freehand_of(board, object);
    if (freehand.points.count == 0 || element.stroke.dash != DASH_SOLID)
        return false;
    put_freehand(board, &freehand, element);
    return true;
}

/* Moves `side` on to the end of the first side, from there, that the point lies on. */
static void find_side(const Path *line, Point point, unsigned *side) {
    for (; *side + 1 < line->count; ++*side) {
        const Point from = line->nodes[*side - (*side > 0)].at, to = line->nodes[*side].at;
        if (point_distance(point, point_mix(from, to, segment_nearest(from, to, point))) < 1e-4)
            return;
    }
}

/* Each subpath of `left` is a stretch of the whole. Its points take the widths that they had, and a
 * cut end that of the point before or after it. */
static void put_stretches(Board *board, const Freehand *whole, const Path *left, Element element) {
    for (unsigned start = 0, end = 1, side = 0; end <= left->count; end++) {
        if (end < left->count && left->nodes[end].verb != PATH_MOVE)
            continue;
        const unsigned count = end - start;
        g_autofree double *widths = whole->widths ? g_new(double, count) : NULL;
        for (unsigned i = 0; widths && i < count; i++) {
            find_side(&whole->points, left->nodes[start + i].at, &side);
            const bool is_cut =
                point_distance(whole->points.nodes[side].at, left->nodes[start + i].at) > 0;
            widths[i] = is_cut && i > 0 ? widths[i - 1] : whole->widths[side];
        }
        put_freehand(board, &(Freehand){{.count = count, .nodes = left->nodes + start}, widths},
                     element);
        start = end;
    }
}

/* A lane's band has no counterpart, so a lane is painted. */
static bool add_zone(Board *board, DynDraw object, Element element) {
    return scene_band(board->scene, board->object) == BAND_NONE &&
           add_shape(board, object, element);
}

/* Text and images need no row: the painter makes one element of each. */
typedef struct {
    const char *ours, *theirs;
    bool (*add)(Board *board, DynDraw object, Element element);
    double opacity; /* that the type always has */
} Native;

static const Native natives[] = {
    {"rect", "rectangle", add_shape, 1},  {"ellipse", "ellipse", add_shape, 1},
    {"diamond", "diamond", add_shape, 1}, {"zone", "rectangle", add_zone, 1},
    {"line", "line", add_line, 1},        {"arrow", "arrow", add_arrow, 1},
    {"ink", "freedraw", add_freehand, 1}, {"highlighter", "freedraw", add_freehand, 0.4},
};

static bool has_own(DynDraw object, const char *name) {
    const Property *property = object_property(object, name);
    return property && !property_is_initial(property, object.data);
}

/* Excalidraw spaces hatching by the stroke's width, and gives each head a size. */
static void count_lost_style(Board *board, DynDraw object) {
    const double gap = value_of(object, "fill_gap").number,
                 head = value_of(object, "head_size").number;
    Losses *losses = &board->losses;
    losses->of[LOST_HALO] += has_own(object, "halo");
    losses->of[LOST_LABEL_PLACE] += has_own(object, "label") && has_own(object, "label_position");
    losses->of[LOST_STYLE] +=
        gap > 0 && gap != GAP_PER_WIDTH * value_of(object, "stroke_width").number;
    losses->of[LOST_STYLE] += head > 0 && head != OPEN_HEAD && head != OTHER_HEAD;
}

Color native_fill(DynDraw object) {
    return value_of(object, "fill").color;
}

static const Native *native_of(DynDraw object) {
    for (size_t i = 0; i < G_N_ELEMENTS(natives); i++)
        if (strcmp(natives[i].ours, object_type(object)->type.name) == 0)
            return &natives[i];
    return NULL;
}

static Element element_of(const Board *board, DynDraw object, const Native *native) {
    return (Element){
        native->theirs,
        .stroke = {value_of(object, "stroke").color, value_of(object, "stroke_width").number,
                   (Dash)value_of(object, "dash").index},
        .fill = native_fill(object),
        .fill_style = choice_of(object, "fill_style"),
        .transparency = 1 - native->opacity * scene_opacity(board->scene, board->object),
    };
}

bool board_add_native(Board *board) {
    const DynDraw object = scene_object(board->scene, board->object);
    const Native *native = native_of(object);
    if (!native || !native->add(board, object, element_of(board, object, native)))
        return false;
    count_lost_style(board, object);
    return true;
}

bool board_add_seen_strokes(Board *board, const Visible *visible) {
    const DynDraw object = scene_object(board->scene, board->object);
    const Native *native = native_of(object);
    if (!native || native->add != add_freehand || value_of(object, "dash").index != DASH_SOLID)
        return false;
    const Element element = element_of(board, object, native);
    g_auto(Freehand) whole = freehand_of(board, object);
    g_auto(Path) left = visible_line(visible, board->object, &whole.points, element.stroke);
    put_stretches(board, &whole, &left, element);
    count_lost_style(board, object);
    return true;
}

/* By how much the line misses the middle of the box: from -1 to 1, at its furthest corners. */
static double focus_of(Rect box, Point before, Point tip) {
    const Point heading = point_direction(before, tip);
    const double reach = (fabs(heading.y) * box.w + fabs(heading.x) * box.h) / 2;
    return reach > 0 ? clamp(point_cross(heading, point_sub(rect_center(box), tip)) / reach, -1, 1)
                     : 0;
}

void element_bind(Element *arrow, const char *end, Element *target, const Scene *scene) {
    const bool is_start = strcmp(end, "from") == 0;
    const Rect box = target->pose.box;
    g_auto(Path) placed = points_of(scene, arrow->object);
    g_auto(Path) points = path_transformed(
        &placed, transform_rotation(-target->pose.angle / radians(1), rect_center(box)));
    const Point tip = points.nodes[is_start ? 0 : points.count - 1].at;
    const Point before = points.nodes[is_start ? 1 : points.count - 2].at;
    g_auto(Path) edge = scene_outline(scene, target->object);
    GString *out = arrow->members;
    json_put_raw(out, is_start ? "startBinding" : "endBinding", "{");
    json_put_string(out, "elementId", symbol_text(target->id));
    json_put_number(out, "focus", focus_of(box, before, tip));
    json_put_number(out, "gap",
                    MAX(path_distance(&edge, placed.nodes[is_start ? 0 : placed.count - 1].at), 1));
    if (is_elbow(scene_object(scene, arrow->object))) {
        json_put_raw(out, "fixedPoint", "[");
        json_put_number(out, NULL, rect_fraction(box, tip).x);
        json_put_number(out, NULL, rect_fraction(box, tip).y);
        json_close(out, ']');
    }
    json_close(out, '}');
    element_hold(target, arrow);
}
