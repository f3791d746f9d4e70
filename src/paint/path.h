/* Outlines to fill or stroke. Boxes and ellipses, which are most of a drawing, are kept as such:
 * they need no memory, and a painter can treat them specially. */
#pragma once

#include "paint/geometry.h"

#include <stddef.h>

/* A cubic curve is two PATH_CONTROL nodes and a PATH_CURVE. PATH_CLOSE is at its PATH_MOVE. */
typedef enum { PATH_MOVE, PATH_LINE, PATH_CONTROL, PATH_CURVE, PATH_CLOSE } PathVerb;

typedef struct {
    PathVerb verb;
    Point at;
} PathNode;

typedef enum {
    PATH_FREE,
    PATH_BOX,
    PATH_CRISP_BOX, /* a box whose edges may move to whole pixels */
    PATH_ELLIPSE,
} PathForm;

/* All zero is an empty free path. Only free paths need path_finish. */
typedef struct {
    PathForm form;
    unsigned count;
    PathNode *nodes;
    Rect box;
    double radius;
} Path;

Path path_box(Rect box, double radius);
Path path_crisp_box(Rect box, double radius);
Path path_ellipse(Rect box);
Path path_polyline(const Point *points, size_t count);

/* A closed polygon whose corners are rounded over `radius` of each side. */
Path path_polygon(const Point *corners, size_t count, double radius);

/* A smooth curve through the points. */
Path path_spline(const Point *points, size_t count, bool closed);

/* An open curve that keeps nearer to the straight lines between the points: a Catmull-Rom
 * spline. */
Path path_taut_spline(const Point *points, size_t count);

/* Reads SVG path data, as far as it is sound. There are two more commands of our own:
 * "O x y r" is a circle and "B x y w h r" a rounded box. */
Path path_parse(const char *data);

/* A transformed copy. Boxes and ellipses keep their form unless they are turned. */
Path path_transformed(const Path *path, Transform transform);

Path path_copy(const Path *path);
void path_finish(Path *path);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, path_finish)

void path_move_to(Path *path, Point to);
void path_line_to(Path *path, Point to);
void path_curve_to(Path *path, Point first, Point second, Point to);
void path_quadratic_to(Path *path, Point control, Point to);
/* A quarter of an ellipse, within the corner. */
void path_quarter_to(Path *path, Point corner, Point to);
void path_close(Path *path);
void path_append(Path *path, const Path *other, Transform transform);

/* Room for the nodes of a box or an ellipse. */
typedef struct {
    PathNode nodes[18];
} PathScratch;

/* The path as a free one. The result borrows from `path` or `scratch`: do not finish it. */
Path path_expand(const Path *path, PathScratch *scratch);

/* The transformed path with lines in place of curves, no further from them than `tolerance`. */
Path path_flatten(const Path *path, Transform transform, double tolerance);

bool path_equal(const Path *a, const Path *b);
Rect path_bounds(const Path *path);
bool path_is_closed(const Path *path);
bool path_contains(const Path *path, Point point);

/* A quick test that says yes only for a box, and only well away from its round corners. */
bool path_surely_encloses(const Path *path, Rect area);

double path_distance(const Path *path, Point point);
double path_length(const Path *path);

/* The point that is `fraction` of the way along. */
Point path_point_at(const Path *path, double fraction);

/* How far along the path, as a fraction of it, it comes nearest to the point. */
double path_nearest_fraction(const Path *path, Point point);

/* The line with what lies in `gap` left out. */
Path path_outside(const Path *path, Rect gap);

/* How far from `from` (0) to `to` (1) that line first meets the path; 1 if it does not. */
double path_first_crossing(const Path *path, Point from, Point to);
