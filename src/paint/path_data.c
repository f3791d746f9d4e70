#include "paint/path_data.h"

#include <string.h>

static const double LARGEST_NUMBER = 1e6;
static const char SEPARATORS[] = " ,\t\r\n";

typedef struct {
    Path *path;
    Point at;
    Point control; /* the last curve's, which S and T mirror */
    char previous; /* the last command, in upper case */
} Pen;

typedef struct {
    Point radii;
    double degrees;
    bool is_large, is_clockwise;
} Arc;

/* Works on the unit circle that the ellipse is a stretching of. */
static void arc_to(Path *path, Point from, Arc arc, Point to) {
    const Transform stretch = transform_then((Transform){.xx = arc.radii.x, .yy = arc.radii.y},
                                             transform_rotation(arc.degrees, (Point){0}));
    if (MIN(arc.radii.x, arc.radii.y) < 1e-6 || point_distance(from, to) < 1e-9) {
        path_line_to(path, to);
        return;
    }
    const Transform shrink = transform_inverse(stretch);
    const Point a = transform_point(shrink, from), b = transform_point(shrink, to);
    const double half = point_distance(a, b) / 2, radius = MAX(half, 1);
    const double rise = sqrt(radius * radius - half * half);
    const Point along = point_direction(a, b), across = {-along.y, along.x};
    const Point center = point_add(
        point_mix(a, b, 0.5), point_scale(across, arc.is_large != arc.is_clockwise ? rise : -rise));
    const double small = 2 * asin(half / radius), turn = arc.is_large ? 2 * G_PI - small : small;
    const int pieces = MAX((int)ceil(turn / G_PI_2 - 1e-6), 1);
    const double step = (arc.is_clockwise ? turn : -turn) / pieces, reach = tan(step / 4) * 4 / 3;
    const Transform advance = transform_rotation(step * 180 / G_PI, (Point){0});
    Point u = point_sub(a, center);
    for (int i = 1; i <= pieces; i++) {
        const Point v = transform_point(advance, u);
        const Point first = {u.x - reach * u.y, u.y + reach * u.x};
        const Point second = {v.x + reach * v.y, v.y - reach * v.x};
        path_curve_to(path, transform_point(stretch, point_add(center, first)),
                      transform_point(stretch, point_add(center, second)),
                      i == pieces ? to : transform_point(stretch, point_add(center, v)));
        u = v;
    }
}

/* A letter for each number: x and y may be relative, and f is a flag. NULL for no command. */
static const char *operands_of(char command) {
    static const char commands[] = "MLHVCSQTAZOB";
    static const char *const operands[] = {"xy",   "xy", "x",       "y", "xyxyxy", "xyxy",
                                           "xyxy", "xy", "nnnffxy", "",  "xyn",    "xynnn"};
    const char *found = command ? strchr(commands, command) : NULL;
    return found ? operands[found - commands] : NULL;
}

static bool read_operands(const char **data, const char *operands, Point origin, double *numbers) {
    for (; *operands; operands++, numbers++) {
        *data += strspn(*data, SEPARATORS);
        if (*operands == 'f') { /* which needs no separator after it */
            if (**data != '0' && **data != '1')
                return false;
            *numbers = *(*data)++ == '1';
            continue;
        }
        char *end = NULL;
        *numbers = g_ascii_strtod(*data, &end);
        if (end == *data || !(fabs(*numbers) <= LARGEST_NUMBER))
            return false;
        *data = end;
        *numbers += *operands == 'x' ? origin.x : *operands == 'y' ? origin.y : 0;
    }
    return true;
}

static Point mirrored_control(const Pen *pen, const char *after) {
    return strchr(after, pen->previous) ? point_mix(pen->control, pen->at, 2) : pen->at;
}

static void follow(Pen *pen, char command, const double *n) {
    Path *path = pen->path;
    const Point first = {n[0], n[1]}, second = {n[2], n[3]};
    if (strchr("ZOB", pen->previous) && !strchr("MZOB", command))
        path_move_to(path, pen->at);
    switch (command) {
    case 'M':
        path_move_to(path, first);
        break;
    case 'C':
        path_curve_to(path, first, second, (Point){n[4], n[5]});
        pen->control = second;
        break;
    case 'S':
        path_curve_to(path, mirrored_control(pen, "CS"), first, second);
        pen->control = first;
        break;
    case 'Q':
    case 'T':
        pen->control = command == 'Q' ? first : mirrored_control(pen, "QT");
        path_quadratic_to(path, pen->control, command == 'Q' ? second : first);
        break;
    case 'A':
        arc_to(path, pen->at, (Arc){{fabs(n[0]), fabs(n[1])}, n[2], n[3] != 0, n[4] != 0},
               (Point){n[5], n[6]});
        break;
    case 'Z':
        if (!strchr("ZOB", pen->previous))
            path_close(path);
        break;
    case 'O':
    case 'B': {
        const Path form = command == 'O'
                              ? path_ellipse(rect_around(first, (Size){2 * n[2], 2 * n[2]}))
                              : path_box((Rect){n[0], n[1], n[2], n[3]}, n[4]);
        path_append(path, &form, TRANSFORM_IDENTITY);
        break;
    }
    default:
        path_line_to(path, command == 'H'   ? (Point){n[0], pen->at.y}
                           : command == 'V' ? (Point){pen->at.x, n[0]}
                                            : first);
    }
    pen->at = path->count > 0 ? path->nodes[path->count - 1].at : pen->at;
    pen->previous = command;
}

bool path_read(Path *path, const char *data) {
    Pen pen = {path, .previous = 'Z'};
    char letter = 0;
    while (*(data += strspn(data, SEPARATORS))) {
        if (g_ascii_isalpha(*data))
            letter = *data++;
        else if (pen.previous == 'Z')
            return false;
        else if (pen.previous == 'M')
            letter = letter == 'M' ? 'L' : 'l';
        const char command = g_ascii_toupper(letter), *operands = operands_of(command);
        double numbers[7] = {0};
        if (!operands ||
            !read_operands(&data, operands, letter == command ? (Point){0} : pen.at, numbers))
            return false;
        follow(&pen, command, numbers);
    }
    return true;
}

Path path_parse(const char *data) {
    Path path = {0};
    path_read(&path, data);
    return path;
}
