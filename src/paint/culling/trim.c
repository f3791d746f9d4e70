#include "paint/culling/trim.h"

#include "paint/segment.h"

/* How far the ink goes on under a cover, so that its cut end shows at no usual scale. */
static const double MARGIN = 3;

/* A fill is changed only where this much around is covered too. */
static const double FILL_MARGIN = 0.75;

/* Lengths in the drawing: of a stretch that is judged by its ends, and of one that is looked at
 * point by point. */
static const double SHORTEST = 1, LONGEST_IN_DETAIL = 32;

static const double FLATNESS = 0.25;

enum { MOST_HALVINGS = 16, BISECTIONS = 30, CHORDS = 32 };

typedef struct {
    Segment segment;
    bool is_hidden;
} Piece;

typedef struct {
    CoverMap *map;
    Transform place;
    double reach;   /* a point is hidden if this much around it is covered */
    GArray *pieces; /* of one subpath */
} Trimmer;

static Piece *piece_at(const Trimmer *trimmer, guint i) {
    return &g_array_index(trimmer->pieces, Piece, i);
}

/* Segments. */

static Point point_on(const Segment *segment, double t) {
    Segment parts[2];
    segment_split(segment, t, parts);
    return segment->is_straight ? point_mix(segment->from, segment->to, t) : parts[0].to;
}

static Segment part_of(const Segment *segment, double from, double to) {
    if (segment->is_straight)
        return segment_straight(point_on(segment, from), point_on(segment, to));
    Segment outer[2], inner[2];
    segment_split(segment, to, outer);
    segment_split(&outer[0], to > 0 ? from / to : 0, inner);
    return inner[1];
}

/* Walks `distance` along it, takes off how far it got, and says where, from 0 to 1. */
static double walk(const Segment *segment, double *distance) {
    Point at = segment->from;
    for (int i = 0; i < CHORDS; i++) {
        const Point next = point_on(segment, (i + 1.0) / CHORDS);
        const double step = point_distance(at, next), left = *distance;
        *distance = MAX(left - step, 0);
        if (left < step)
            return (i + left / step) / CHORDS;
        at = next;
    }
    return 1;
}

static double length_of(const Segment *segment) {
    double length = 0;
    for (int i = 0; i < CHORDS; i++)
        length += point_distance(point_on(segment, (double)i / CHORDS),
                                 point_on(segment, (i + 1.0) / CHORDS));
    return length;
}

static void add_segment(Path *path, const Segment *segment) {
    if (segment->is_straight)
        path_line_to(path, segment->to);
    else
        path_curve_to(path, segment->first, segment->second, segment->to);
}

/* Cutting a segment into pieces. */

static bool is_hidden(const Trimmer *trimmer, Point own) {
    const Size square = {2 * trimmer->reach, 2 * trimmer->reach};
    return cover_map_hides(trimmer->map, rect_around(transform_point(trimmer->place, own), square));
}

typedef struct {
    const Trimmer *trimmer;
    Segment whole;
    double start;   /* of the piece that is being found */
    bool is_hidden; /* that piece */
} Cutting;

static void end_piece(Cutting *cutting, double t) {
    const Piece piece = {part_of(&cutting->whole, cutting->start, t), cutting->is_hidden};
    if (t > cutting->start)
        g_array_append_val(cutting->trimmer->pieces, piece);
    cutting->start = t;
}

static void go_on_as(Cutting *cutting, double t, bool hidden) {
    if (hidden != cutting->is_hidden)
        end_piece(cutting, t);
    cutting->is_hidden = hidden;
}

/* It is found exactly, since a place at some step would tell how long the whole segment is. */
static double edge_between(const Cutting *cutting, double seen, double hidden) {
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (seen + hidden) / 2;
        *(is_hidden(cutting->trimmer, point_on(&cutting->whole, middle)) ? &hidden : &seen) =
            middle;
    }
    return hidden;
}

static void cut_by_ends(Cutting *cutting, double from, double to) {
    const bool first = is_hidden(cutting->trimmer, point_on(&cutting->whole, from)),
               last = is_hidden(cutting->trimmer, point_on(&cutting->whole, to));
    go_on_as(cutting, from, first);
    if (first != last)
        go_on_as(cutting, first ? edge_between(cutting, to, from) : edge_between(cutting, from, to),
                 last);
}

static void cut_between(Cutting *cutting, double from, double to, int halvings) {
    const Trimmer *trimmer = cutting->trimmer;
    const Segment part = part_of(&cutting->whole, from, to);
    const Rect hull = transform_rect(trimmer->place, segment_hull(&part));
    const Rect near = rect_grown(hull, trimmer->reach);
    const double size = MAX(hull.w, hull.h);
    const Coverage coverage = size > LONGEST_IN_DETAIL ? cover_map_glance(trimmer->map, near)
                              : cover_map_hides(trimmer->map, near) ? COVERED_WHOLLY
                                                                    : COVERED_PERHAPS;
    if (coverage != COVERED_PERHAPS) {
        go_on_as(cutting, from, coverage == COVERED_WHOLLY);
    } else if (size <= SHORTEST) {
        cut_by_ends(cutting, from, to);
    } else if (halvings == MOST_HALVINGS) {
        go_on_as(cutting, from, false);
    } else {
        cut_between(cutting, from, (from + to) / 2, halvings + 1);
        cut_between(cutting, (from + to) / 2, to, halvings + 1);
    }
}

static void cut(const Trimmer *trimmer, Segment segment) {
    Cutting cutting = {trimmer, segment, 0, false};
    cut_between(&cutting, 0, 1, 0);
    end_piece(&cutting, 1);
}

/* Strokes. */

/* As a subpath: of the pieces from `first` to `end`, what lies between two distances along them. */
static void add_stretch(Path *left, const Trimmer *trimmer, guint first, guint end, double skipped,
                        double reached) {
    bool has_started = false;
    for (guint i = first; i < end && reached > 0; i++) {
        const Segment *whole = &piece_at(trimmer, i)->segment;
        const double from = skipped > 0 ? walk(whole, &skipped) : 0,
                     to = isfinite(reached) ? walk(whole, &reached) : 1;
        if (from == 1)
            continue;
        const Segment part = part_of(whole, from, to);
        if (!has_started)
            path_move_to(left, part.from);
        has_started = true;
        add_segment(left, &part);
    }
}

/* Dashes start afresh with each subpath, so one starts where a dash did. What is left of the dash
 * before that is a subpath of its own. */
static void add_dashes(Path *left, const Trimmer *trimmer, guint first, guint end,
                       DashPattern pattern, double travelled) {
    const double period = pattern.dash + pattern.gap, phase = fmod(travelled, period);
    if (phase > 0)
        add_stretch(left, trimmer, first, end, 0, pattern.dash - phase);
    add_stretch(left, trimmer, first, end, phase > 0 ? period - phase : 0, INFINITY);
}

static void add_stroked(Path *left, const Trimmer *trimmer, Stroke stroke) {
    double travelled = 0;
    for (guint first = 0, end = 0; first < trimmer->pieces->len; first = end) {
        const bool hidden = piece_at(trimmer, first)->is_hidden;
        while (end < trimmer->pieces->len && piece_at(trimmer, end)->is_hidden == hidden)
            end++;
        if (!hidden && !stroke_is_broken(stroke))
            add_stretch(left, trimmer, first, end, 0, INFINITY);
        else if (!hidden)
            add_dashes(left, trimmer, first, end, stroke_dash_pattern(stroke, 1), travelled);
        for (guint i = first; i < end && stroke_is_broken(stroke); i++)
            travelled += length_of(&piece_at(trimmer, i)->segment);
    }
}

/* Fills. */

static bool hides_triangle(const Trimmer *trimmer, Point a, Point b, Point c) {
    const Transform place = trimmer->place;
    PathNode nodes[] = {{PATH_MOVE, transform_point(place, a)},
                        {PATH_LINE, transform_point(place, b)},
                        {PATH_LINE, transform_point(place, c)}};
    return cover_map_hides_fill(trimmer->map, &(Path){.count = 3, .nodes = nodes}, FILL_MARGIN);
}

/* The outline is pulled tight: a corner goes if all that its going changes is covered. The first
 * `fixed` nodes stay. */
static void add_hidden(Path *outline, unsigned fixed, const Trimmer *trimmer,
                       const Segment *segment) {
    g_auto(Path) curve = path_polyline(&segment->from, 1);
    add_segment(&curve, segment);
    g_auto(Path) flat =
        path_flatten(&curve, TRANSFORM_IDENTITY, FLATNESS / transform_scale(trimmer->place));
    for (unsigned i = 1; i < flat.count; i++) {
        while (outline->count > fixed &&
               hides_triangle(trimmer, outline->nodes[outline->count - 2].at,
                              outline->nodes[outline->count - 1].at, flat.nodes[i].at))
            outline->count--;
        path_line_to(outline, flat.nodes[i].at);
    }
}

/* It starts at a piece that shows, since its first point stays. */
static void add_filled(Path *left, const Trimmer *trimmer) {
    const guint count = trimmer->pieces->len;
    guint first = 0;
    while (first < count && piece_at(trimmer, first)->is_hidden)
        first++;
    g_auto(Path) outline = path_polyline(&piece_at(trimmer, first % count)->segment.from, 1);
    for (guint i = 0, fixed = 1; i < count; i++) {
        const Piece *piece = piece_at(trimmer, (first + i) % count);
        if (piece->is_hidden) {
            add_hidden(&outline, fixed, trimmer, &piece->segment);
        } else {
            add_segment(&outline, &piece->segment);
            fixed = outline.count;
        }
    }
    if (first == count && outline.count < 3)
        return;
    path_close(&outline);
    path_append(left, &outline, TRANSFORM_IDENTITY);
}

/* Paths. */

static bool has_hidden_node(const Trimmer *trimmer, const Path *path) {
    for (unsigned i = 0; i < path->count; i++)
        if (is_hidden(trimmer, path->nodes[i].at))
            return true;
    return false;
}

static void add_subpath(Path *left, const Trimmer *trimmer, const Path *subpath,
                        const Stroke *stroke) {
    if (!has_hidden_node(trimmer, subpath)) {
        path_append(left, subpath, TRANSFORM_IDENTITY);
        return;
    }
    const Rect near =
        rect_grown(transform_rect(trimmer->place, path_bounds(subpath)), trimmer->reach);
    if (MAX(near.w, near.h) <= LONGEST_IN_DETAIL && cover_map_hides(trimmer->map, near))
        return;
    g_array_set_size(trimmer->pieces, 0);
    for (unsigned i = 1; i < subpath->count; i++)
        if (subpath->nodes[i].verb != PATH_CONTROL)
            cut(trimmer, segment_to(subpath, i));
    if (!stroke && !path_is_closed(subpath))
        cut(trimmer, segment_straight(subpath->nodes[subpath->count - 1].at, subpath->nodes[0].at));
    if (stroke)
        add_stroked(left, trimmer, *stroke);
    else if (trimmer->pieces->len > 0)
        add_filled(left, trimmer);
}

bool path_trim(const Path *path, const Stroke *stroke, Transform place, CoverMap *map, Path *left) {
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    const Trimmer trimmer = {
        map, place, MARGIN + (stroke ? stroke->width / 2 * transform_scale(place) : 0), pieces};
    if (!has_hidden_node(&trimmer, path))
        return false;
    *left = (Path){0};
    for (unsigned start = 0, end = 1; end <= path->count; end++) {
        if (end < path->count && path->nodes[end].verb != PATH_MOVE)
            continue;
        add_subpath(left, &trimmer, &(Path){.count = end - start, .nodes = path->nodes + start},
                    stroke);
        start = end;
    }
    return true;
}
