/* How far a point moves depends only on where it is, as if the paper were warped. So a fill, its
 * outline and its clip stay together, and so do a shaft and its head. */
#include "paint/effects/sketch.h"

/* A path is cut into pieces of about this length, each of which can bend. */
static const double PIECE = 28;
enum { MAX_PIECES = 48, PIECE_BUDGET = 4096 };

/* Wider strokes are markers and shadows, which are not gone over twice. */
static const double WIDEST_RETRACED = 8;

/* Small shapes are not retraced either, since they would turn to smudges. */
static const double SMALLEST_RETRACED = 30;

/* The amplitudes add up to less than SKETCH_REACH. The last wave moves only the second pass. */
static const struct { double cell, amplitude; } waves[] = {{90, 1.9}, {34, 0.55}, {52, 2.9}};

typedef enum { FIRST_PASS = 2, SECOND_PASS = 3 } Pass; /* how many waves move it */

static uint32_t scrambled(uint32_t n) {
    n = (n ^ (n >> 16)) * 0x7feb352dU;
    n = (n ^ (n >> 15)) * 0x846ca68bU;
    return n ^ (n >> 16);
}

/* Each coordinate is from -1 to 1. */
static Point lattice_value(uint32_t seed, double column, double row) {
    const uint32_t bits =
        scrambled(scrambled(seed + (uint32_t)(int64_t)column) ^ (uint32_t)(int64_t)row);
    return (Point){(bits & 0xffff) / 32767.5 - 1, (bits >> 16) / 32767.5 - 1};
}

static double eased(double t) {
    return t * t * (3 - 2 * t);
}

static Point noise(uint32_t seed, Point at) {
    const double x = floor(at.x), y = floor(at.y), across = eased(at.x - x);
    return point_mix(
        point_mix(lattice_value(seed, x, y), lattice_value(seed, x + 1, y), across),
        point_mix(lattice_value(seed, x, y + 1), lattice_value(seed, x + 1, y + 1), across),
        eased(at.y - y));
}

static Point warped(uint32_t seed, Pass pass, Point at) {
    if (!isfinite(at.x + at.y)) /* a faulty type's, for the conformance suite to see */
        return at;
    Point moved = at;
    for (unsigned i = 0; i < pass; i++) {
        const Point push = noise(scrambled(seed) + (i << 24), point_scale(at, 1 / waves[i].cell));
        moved = point_add(moved, point_scale(push, waves[i].amplitude));
    }
    return moved;
}

/* Leaves in `curve` what follows t, and gives in `head` what comes before it. */
static void split_cubic(Point curve[4], double t, Point head[4]) {
    for (int level = 0; level < 4; level++) {
        head[level] = curve[0];
        for (int i = 0; i < 3 - level; i++)
            curve[i] = point_mix(curve[i], curve[i + 1], t);
    }
}

static void add_warped_cubic(Path *path, uint32_t seed, Pass pass, Point curve[4], int most) {
    const double length = point_distance(curve[0], curve[1]) + point_distance(curve[1], curve[2]) +
                          point_distance(curve[2], curve[3]);
    for (int left = (int)fmax(fmin(ceil(length / PIECE), most), 1); left > 0; left--) {
        Point piece[4];
        split_cubic(curve, 1.0 / left, piece);
        path_curve_to(path, warped(seed, pass, piece[1]), warped(seed, pass, piece[2]),
                      warped(seed, pass, piece[3]));
    }
}

static void add_warped(Path *result, uint32_t seed, Pass pass, const Path *path) {
    PathScratch scratch;
    const Path source = path_expand(path, &scratch);
    const int most = (int)clamp((double)PIECE_BUDGET / MAX(source.count, 1), 1, MAX_PIECES);
    for (unsigned i = 0; i < source.count; i++) {
        const PathNode *node = &source.nodes[i];
        if (node->verb == PATH_MOVE) {
            path_move_to(result, warped(seed, pass, node->at));
        } else if (node->verb == PATH_CURVE) {
            Point curve[] = {node[-3].at, node[-2].at, node[-1].at, node->at};
            add_warped_cubic(result, seed, pass, curve, most);
        } else if (node->verb != PATH_CONTROL) {
            const Point from = node[-1].at, to = node->at;
            Point line[] = {from, point_mix(from, to, 1.0 / 3), point_mix(from, to, 2.0 / 3), to};
            add_warped_cubic(result, seed, pass, line, most);
        }
        if (node->verb == PATH_CLOSE)
            path_close(result);
    }
}

static Path first_pass(const Sketcher *sketcher, const Path *path) {
    Path result = {0};
    add_warped(&result, sketcher->seed, FIRST_PASS, path);
    return result;
}

static void sketch_fill(void *self, const Path *path, Color color) {
    const Sketcher *sketcher = self;
    g_auto(Path) area = first_pass(sketcher, path);
    paint_fill(sketcher->inner, area, color);
}

/* A second pass would fill the gaps between dashes. */
static bool is_retraced(const Path *path, Stroke stroke) {
    const Rect bounds = path_bounds(path);
    return stroke.dash == DASH_SOLID && color_is_opaque(stroke.color) &&
           stroke.width <= WIDEST_RETRACED && MAX(bounds.w, bounds.h) >= SMALLEST_RETRACED;
}

static void sketch_stroke(void *self, const Path *path, Stroke stroke) {
    const Sketcher *sketcher = self;
    g_auto(Path) line = first_pass(sketcher, path);
    if (is_retraced(path, stroke)) {
        add_warped(&line, sketcher->seed, SECOND_PASS, path);
        stroke.width *= 0.75;
    }
    paint_stroke(sketcher->inner, line, stroke);
}

static void sketch_text(void *self, const ShapedText *text, Point top_left, Color color) {
    const Sketcher *sketcher = self;
    paint_shaped(sketcher->inner, text, top_left, color);
}

static void sketch_image(void *self, Image *image, Rect box) {
    const Sketcher *sketcher = self;
    paint_image(sketcher->inner, image, box);
}

static void sketch_push_clip(void *self, const Path *path) {
    const Sketcher *sketcher = self;
    g_auto(Path) area = first_pass(sketcher, path);
    paint_push_clip(sketcher->inner, area);
}

static void sketch_push_transform(void *self, Transform transform) {
    const Sketcher *sketcher = self;
    paint_push_transform(sketcher->inner, transform);
}

static void sketch_push_opacity(void *self, double opacity, Rect bounds) {
    const Sketcher *sketcher = self;
    paint_push_opacity(sketcher->inner, opacity, rect_grown(bounds, SKETCH_REACH));
}

static void sketch_pop(void *self) {
    const Sketcher *sketcher = self;
    paint_pop(sketcher->inner);
}

static const PainterVTable sketcher_vtable = {
    .any = VTABLE_HEAD_OF(Sketcher, NULL),
    .fill = sketch_fill,
    .stroke = sketch_stroke,
    .text = sketch_text,
    .image = sketch_image,
    .push_clip = sketch_push_clip,
    .push_transform = sketch_push_transform,
    .push_opacity = sketch_push_opacity,
    .pop = sketch_pop,
};

DynPainter sketcher_painter(Sketcher *sketcher) {
    return (DynPainter){.data = sketcher, .vtable = &sketcher_vtable};
}
