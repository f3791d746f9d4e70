#include "paint/cairo/ribbon.h"

#include "paint/cairo/path.h"

/* How many pixels a line may stray from the curve, or the points, that it stands for. */
static const double TOLERANCE = 0.06;

/* Bounds the work of testing that a run of points is straight. */
enum { LONGEST_RUN = 16 };

typedef struct {
    Point heading; /* one pixel long */
    double length;
} Leg;

/* The points differ. */
static Leg leg_between(Point from, Point to) {
    const Point step = point_sub(to, from);
    const double length = sqrt(point_dot(step, step));
    return (Leg){point_scale(step, 1 / length), length};
}

static bool is_straight(const PathNode *first, const PathNode *last) {
    for (const PathNode *node = first + 1; node < last; node++) {
        const double along = segment_nearest(first->at, last->at, node->at);
        const Point off = point_sub(point_mix(first->at, last->at, along), node->at);
        if (point_dot(off, off) > TOLERANCE * TOLERANCE)
            return false;
    }
    return true;
}

/* Drops the points that add nothing at this scale, and gives how many are left. */
static size_t thin_out(PathNode *nodes, size_t count) {
    size_t kept = 1;
    for (size_t from = 0, to = 1; to < count; from = to++) {
        while (to + 1 < count && to - from < LONGEST_RUN &&
               is_straight(nodes + from, nodes + to + 1))
            to++;
        const Point step = point_sub(nodes[to].at, nodes[kept - 1].at);
        if (point_dot(step, step) > 1e-12)
            nodes[kept++] = nodes[to];
    }
    return kept;
}

static void line_to(cairo_t *cr, Point to) {
    cairo_line_to(cr, to.x, to.y);
}

static Point beside(Point at, Point heading, double distance) {
    return (Point){at.x + heading.y * distance, at.y - heading.x * distance};
}

static void line_beside(cairo_t *cr, Point at, Point heading, double distance) {
    line_to(cr, beside(at, heading, distance));
}

/* cairo fills a row of pixels in one step unless an edge ends within it, and then takes 15. So a
 * corner slides to the top or bottom of its row, if that is within `slack` headings. */
static Point slid_between_rows(Point at, Point heading, double slack) {
    const double y = floor(at.y + 0.5), slide = (y - at.y) / heading.y;
    return fabs(slide) <= slack ? (Point){at.x + slide * heading.x, y} : at;
}

/* The points between the ends of an arc round the outside of a turn, of half a circle at most. */
static void trace_arc(cairo_t *cr, Point at, Point in, Point out, double radius) {
    const Point chord = point_sub(out, in);
    if (radius * point_dot(chord, chord) / 8 <= TOLERANCE && point_dot(in, out) >= 0)
        return;
    const Point middle = leg_between((Point){0}, (Point){chord.y, -chord.x}).heading;
    trace_arc(cr, at, in, middle, radius);
    line_beside(cr, at, middle, radius);
    trace_arc(cr, at, middle, out, radius);
}

static void trace_join(cairo_t *cr, Point at, Leg in, Leg out, double radius) {
    const double cosine = point_dot(in.heading, out.heading);
    const double sine = point_cross(in.heading, out.heading);
    /* Where the two edges meet is as good as an arc, if that is near and within both legs. */
    const double reach = radius + TOLERANCE;
    if (2 * radius * radius < reach * reach * (1 + cosine) &&
        2 * radius * fabs(sine) <= MIN(in.length, out.length) * (1 + cosine)) {
        const Point heading = point_add(in.heading, out.heading);
        const Point corner = beside(at, heading, radius / (1 + cosine));
        const double slack = MIN(TOLERANCE / fabs(sine), MIN(in.length, out.length) / 8);
        line_to(cr, slid_between_rows(corner, heading, slack));
        return;
    }
    line_beside(cr, at, in.heading, radius);
    if (sine > 0 || (sine == 0 && cosine < 0))
        trace_arc(cr, at, in.heading, out.heading, radius);
    else
        cairo_line_to(cr, at.x, at.y);
    line_beside(cr, at, out.heading, radius);
}

/* The left side of the way from `first` to `last`, and the round end there. */
static void trace_side(cairo_t *cr, const PathNode *first, const PathNode *last, int step,
                       double radius) {
    Leg in = first == last ? (Leg){{step, 0}, 0} : leg_between(first->at, first[step].at);
    line_beside(cr, first->at, in.heading, radius);
    for (const PathNode *node = first; node != last && (node += step) != last;) {
        const Leg out = leg_between(node->at, node[step].at);
        trace_join(cr, node->at, in, out, radius);
        in = out;
    }
    line_beside(cr, last->at, in.heading, radius);
    trace_arc(cr, last->at, in.heading, point_scale(in.heading, -1), radius);
}

/* A box's stroke lies between two boxes. Their sides stay exactly upright, which cairo fills many
 * rows at a time. */
static void trace_ring(cairo_t *cr, const Path *box, double radius) {
    const double corner = MIN(box->radius, MIN(box->box.w, box->box.h) / 2);
    const Path outer = path_box(rect_grown(box->box, radius), corner + radius);
    const Path inner = path_box(rect_grown(box->box, -radius), MAX(corner - radius, 0));
    trace_path(cr, &outer, TRANSFORM_IDENTITY);
    if (MIN(box->box.w, box->box.h) <= 2 * radius)
        return;
    /* Mirrored onto itself, it winds the other way and so is a hole. */
    trace_path(cr, &inner, (Transform){.xx = -1, .yy = 1, .dx = 2 * rect_center(inner.box).x});
}

/* Moves an end inward, past legs that miss the area. It keeps one of them, so that the corners of
 * those that show stay where they are. */
static const PathNode *trimmed(const PathNode *end, const PathNode *other, int step, Rect area) {
    const PathNode *kept = end;
    for (; end != other && !rect_overlaps(rect_between(end->at, end[step].at), area); end += step)
        kept = end;
    return kept;
}

void trace_ribbon(cairo_t *cr, const Path *path, Transform transform, double radius, Rect visible) {
    if (path->form == PATH_BOX && transform_is_upright(transform)) {
        const Path box = path_transformed(path, transform);
        trace_ring(cr, &box, radius);
        return;
    }
    const Rect near = rect_grown(visible, radius + 1);
    g_auto(Path) flat = path_flatten(path, transform, TOLERANCE);
    for (unsigned start = 0, end = 1; end < flat.count; start = end++) {
        while (end < flat.count && flat.nodes[end].verb != PATH_MOVE)
            end++;
        if (end - start == 1)
            continue;
        const PathNode *first = flat.nodes + start;
        const PathNode *last = first + thin_out(flat.nodes + start, end - start) - 1;
        first = trimmed(first, last, 1, near);
        last = trimmed(last, first, -1, near);
        cairo_new_sub_path(cr);
        trace_side(cr, first, last, 1, radius);
        trace_side(cr, last, first, -1, radius);
    }
}
