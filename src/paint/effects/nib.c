#include "paint/effects/nib.h"

/* Radii, in widths. */
static const double AT_REST = 1.1, AT_SPEED = 0.42;

/* The spacing at which the trail is halfway between those two. */
static const double BRISK_SPACING = 9;

/* The nib takes about this far to answer a change of speed. */
static const double LAG = 18;

static const double TIP = 0.35; /* of the radius, left at the very ends */
static const double TAPER_WIDTHS = 7;

/* Nearer points than this show only the pixel grid. */
static const double GRAIN = 2;

enum { MAX_STEPS = 12 };

typedef struct {
    Point at;
    double radius;
    double travelled;
} Dab;

static Dab dab_mix(Dab a, Dab b, double t) {
    return (Dab){point_mix(a.at, b.at, t), a.radius + (b.radius - a.radius) * t,
                 a.travelled + (b.travelled - a.travelled) * t};
}

/* Gives how many dabs it made, which is `count` at most. */
static size_t press(const Point *points, size_t count, double width, Dab *dabs) {
    Dab dab = dabs[0] = (Dab){points[0], AT_REST * width, 0};
    size_t made = 1;
    for (size_t i = 1; i < count; i++) {
        const double step = point_distance(points[i - 1], points[i]);
        const double haste = step / (step + BRISK_SPACING);
        const double wanted = width * (AT_REST + (AT_SPEED - AT_REST) * haste);
        dab = (Dab){points[i], dab.radius + (wanted - dab.radius) * step / (step + LAG),
                    dab.travelled + step};
        if (i + 1 == count || point_distance(dabs[made - 1].at, dab.at) >= GRAIN)
            dabs[made++] = dab;
    }
    return made;
}

/* Evens out the tremor of slow movement, and leaves the corners of fast movement. */
static void steady(Dab *dabs, size_t count) {
    Point previous = dabs[0].at;
    for (size_t i = 1; i + 1 < count; i++) {
        const Point middle = point_mix(previous, dabs[i + 1].at, 0.5);
        const double wobble = point_distance(dabs[i].at, middle);
        previous = dabs[i].at;
        dabs[i].at = point_mix(dabs[i].at, middle, 0.6 * GRAIN / MAX(wobble, GRAIN));
    }
}

typedef struct {
    Path path;
    Dab last;
    double length; /* of the whole trail */
    double taper;  /* how much of each end narrows */
} Trail;

static double tapered_radius(const Trail *trail, Dab dab) {
    if (trail->taper <= 0)
        return dab.radius;
    const double inward =
        clamp(MIN(2 * dab.travelled, trail->length - dab.travelled) / trail->taper, 0, 1);
    return dab.radius * (TIP + (1 - TIP) * inward * (2 - inward));
}

/* Half a circle round `center`, from one side of `ahead`, its radius, to the other. */
static void add_cap(Path *path, Point center, Point ahead) {
    const Point side = {ahead.y, -ahead.x}, reach = point_scale(ahead, 4.0 / 3);
    const Point from = point_add(center, side), to = point_sub(center, side);
    path_line_to(path, from);
    path_curve_to(path, point_add(from, reach), point_add(to, reach), to);
}

/* Each step is a capsule of its own. All wind one way, so no turn is too tight to fill. */
static void extend(Trail *trail, Dab to) {
    const Dab from = trail->last;
    const Point heading = point_direction(from.at, to.at);
    const Point behind = point_scale(heading, -tapered_radius(trail, from));
    path_move_to(&trail->path, point_add(from.at, (Point){-behind.y, behind.x}));
    add_cap(&trail->path, to.at, point_scale(heading, tapered_radius(trail, to)));
    add_cap(&trail->path, from.at, behind);
    path_close(&trail->path);
    trail->last = to;
}

static void bend(Trail *trail, Dab corner, Dab to) {
    const Dab from = trail->last;
    const int steps = (int)clamp(ceil((to.travelled - from.travelled) / (2 * GRAIN)), 1, MAX_STEPS);
    for (int i = 1; i <= steps; i++) {
        const double t = (double)i / steps;
        extend(trail, dab_mix(dab_mix(from, corner, t), dab_mix(corner, to, t), t));
    }
}

static Path trail_through(Dab *dabs, size_t count, double taper) {
    steady(dabs, count);
    const Dab end = dabs[count - 1];
    Trail trail = {.last = dabs[0], .length = end.travelled, .taper = taper};
    for (size_t i = 1; i + 1 < count; i++)
        bend(&trail, dabs[i], dab_mix(dabs[i], dabs[i + 1], 0.5));
    bend(&trail, dab_mix(trail.last, end, 0.5), end);
    return trail.path;
}

Path nib_trail(const Point *points, size_t count, double width) {
    if (count == 0)
        return (Path){0};
    g_autofree Dab *dabs = g_new(Dab, count);
    count = press(points, count, width, dabs);
    /* A dot or a tick is all ends, and keeps its weight. */
    return trail_through(dabs, count,
                         MIN(TAPER_WIDTHS * width, dabs[count - 1].travelled / 2 - 2 * width));
}

Path nib_trail_of_widths(const Point *points, const double *widths, size_t count) {
    if (count == 0)
        return (Path){0};
    g_autofree Dab *dabs = g_new(Dab, count);
    dabs[0] = (Dab){points[0], widths[0] / 2, 0};
    for (size_t i = 1; i < count; i++)
        dabs[i] = (Dab){points[i], widths[i] / 2,
                        dabs[i - 1].travelled + point_distance(points[i - 1], points[i])};
    return trail_through(dabs, count, 0);
}

double *nib_widths(const char *percentages, size_t count, double width) {
    double *widths = g_new(double, count), share = 1;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        const double percentage = (double)g_ascii_strtoll(percentages, &end, 10);
        share = end > percentages ? clamp(percentage / 100, 0, NIB_REACH) : share;
        widths[i] = share * width;
        percentages = end;
    }
    return widths;
}
