#include "shapes/arrowhead.h"

const char *const arrowhead_names[] = {"none",
                                       "arrow",
                                       "triangle",
                                       "dot",
                                       "diamond",
                                       "bar",
                                       "hollow-triangle",
                                       "hollow-dot",
                                       "hollow-diamond",
                                       "one",
                                       "many",
                                       "one-or-many",
                                       "exactly-one",
                                       "zero-or-one",
                                       "zero-or-many",
                                       NULL};

#define ONE "M-0.45 -0.4 V0.4 "
#define MANY "M0 -0.45 L-0.8 0 L0 0.45 "
#define ZERO "M0 0 H-0.9 O-1.2 0 0.3"

/* Each points right, with its tip at the origin, and is within one unit of the shaft. */
static const struct {
    const char *outline;
    bool is_filled;
    double hollow; /* how far short of the tip the shaft stops */
} heads[] = {
    [HEAD_ARROW] = {.outline = "M-0.91 -0.41 L0 0 L-0.91 0.41"},
    [HEAD_TRIANGLE] = {.outline = "M-0.8 -0.36 L0 0 L-0.8 0.36 Z", .is_filled = true},
    [HEAD_DOT] = {.outline = "O-0.3 0 0.3", .is_filled = true},
    [HEAD_DIAMOND] = {.outline = "M0 0 L-0.5 0.3 L-1 0 L-0.5 -0.3 Z", .is_filled = true},
    [HEAD_BAR] = {.outline = "M0 -0.5 V0.5"},
    [HEAD_HOLLOW_TRIANGLE] = {.outline = "M-1 -0.45 L0 0 L-1 0.45 Z", .hollow = 1},
    [HEAD_HOLLOW_DOT] = {.outline = "O-0.4 0 0.4", .hollow = 0.8},
    [HEAD_HOLLOW_DIAMOND] = {.outline = "M0 0 L-0.7 0.4 L-1.4 0 L-0.7 -0.4 Z", .hollow = 1.4},
    [HEAD_ONE] = {.outline = ONE},
    [HEAD_MANY] = {.outline = MANY},
    [HEAD_ONE_OR_MANY] = {.outline = MANY "M-0.9 -0.4 V0.4"},
    [HEAD_EXACTLY_ONE] = {.outline = ONE "M-0.9 -0.4 V0.4"},
    [HEAD_ZERO_OR_ONE] = {.outline = ONE ZERO, .hollow = 1.5},
    [HEAD_ZERO_OR_MANY] = {.outline = MANY ZERO, .hollow = 1.5},
};

static const double LEAST_LENGTH = 9, LENGTH_PER_WIDTH = 2.5;

static double full_length(Stroke stroke) {
    return LEAST_LENGTH + LENGTH_PER_WIDTH * stroke.width;
}

double arrowhead_width_for(double length) {
    return MAX(length - LEAST_LENGTH, 0) / LENGTH_PER_WIDTH;
}

double arrowhead_reach(Stroke stroke) {
    return full_length(stroke) + stroke.width / 2;
}

/* In lengths of a head. */
static double covered_by(Arrowhead head) {
    return head == HEAD_NONE ? 0 : MAX(heads[head].hollow, 0.7);
}

double arrowhead_cover(Arrowhead head, Stroke stroke) {
    return covered_by(head) * full_length(stroke);
}

static double length_on(double shaft_length, Stroke stroke) {
    return MIN(full_length(stroke), shaft_length / 2);
}

Path arrowhead_shaft(const Path *shaft, Arrowhead start, Arrowhead end, Stroke stroke) {
    if (heads[start].hollow == 0 && heads[end].hollow == 0)
        return path_copy(shaft);
    g_auto(Path) flat = path_flatten(shaft, TRANSFORM_IDENTITY, 0.05);
    const double length = path_length(&flat), unit = length_on(length, stroke);
    const double from = heads[start].hollow * unit, to = length - heads[end].hollow * unit;
    Path rest = {0};
    if (from >= to)
        return rest;
    path_move_to(&rest, path_point_at(&flat, from / length));
    double travelled = 0;
    for (unsigned i = 1; i < flat.count; i++) {
        travelled += point_distance(flat.nodes[i - 1].at, flat.nodes[i].at);
        if (travelled > from && travelled < to)
            path_line_to(&rest, flat.nodes[i].at);
    }
    path_line_to(&rest, path_point_at(&flat, to / length));
    return rest;
}

static const Path *unit_outline(Arrowhead head) {
    static Path parsed[G_N_ELEMENTS(heads)];
    if (parsed[head].count == 0)
        parsed[head] = path_parse(heads[head].outline);
    return &parsed[head];
}

void arrowhead_paint(DynPainter painter, Arrowhead head, const Path *shaft, bool at_end,
                     Stroke stroke, Stroke pen) {
    const double shaft_length = head == HEAD_NONE ? 0 : path_length(shaft);
    if (shaft_length == 0)
        return;
    const double length = length_on(shaft_length, stroke);
    /* Aimed along the stretch that it covers, so that it sits evenly on a curve. */
    const double covered = covered_by(head) * length / shaft_length;
    const Point tip = shaft->nodes[at_end ? shaft->count - 1 : 0].at;
    const Point tail = path_point_at(shaft, at_end ? 1 - covered : covered);
    const Point ahead = point_scale(point_direction(tail, tip), length);
    g_auto(Path) placed = path_transformed(
        unit_outline(head), (Transform){ahead.x, ahead.y, -ahead.y, ahead.x, tip.x, tip.y});
    if (heads[head].is_filled)
        paint_fill(painter, placed, pen.color);
    paint_stroke(painter, placed, (Stroke){pen.color, pen.width, DASH_SOLID});
}
