#include "formats/excalidraw/read/pen.h"

#include "formats/excalidraw/read/import.h"

/* The settings that Excalidraw gives the perfect-freehand library, and that library's own. */
static const double SIZE_PER_WIDTH = 4.25, THINNING = 0.6;
static const double FOLLOWING = 0.575, RESPONSE = 0.275, FIRST_PRESSURE = 0.25;
enum { SETTLING_POINTS = 10 };

double pen_width_at(double pressure) {
    return sin((0.5 + THINNING * (pressure - 0.5)) * G_PI / 2) * G_SQRT2;
}

double pen_pressure_for(double width) {
    return clamp((asin(clamp(width / G_SQRT2, 0, 1)) * 2 / G_PI - 0.5) / THINNING + 0.5, 0, 1);
}

/* The faster a mouse moves, the less it presses. `haste` is a step, in sizes of the pen. */
static double pressure_after(double pressure, double haste) {
    haste = MIN(haste, 1);
    return pressure + (1 - haste - pressure) * haste * RESPONSE;
}

static void simulate(double *pressures, const Point *points, size_t count, double size) {
    g_autofree double *haste = g_new0(double, count);
    Point trailing = points[0];
    for (size_t i = 1; i < count; i++) {
        const Point next = point_mix(trailing, points[i], FOLLOWING);
        haste[i] = point_distance(trailing, next) / size;
        trailing = next;
    }
    double pressure = FIRST_PRESSURE;
    for (size_t i = 0; i < MIN(count, SETTLING_POINTS); i++)
        pressure = (pressure + pressure_after(pressure, haste[i])) / 2;
    for (size_t i = 0; i < count; i++)
        pressures[i] = pressure = pressure_after(pressure, haste[i]);
}

double *pen_pressures(const Json *element, const Point *points, size_t count) {
    double *pressures = g_new(double, count);
    if (!json_member(element, "simulatePressure") || field_flag(element, "simulatePressure")) {
        simulate(pressures, points, count, SIZE_PER_WIDTH * element_stroke_width(element));
        return pressures;
    }
    const Json *list = field_of(element, "pressures", JSON_ARRAY);
    const Json *given = list ? list->first : NULL;
    for (size_t i = 0; i < count; i++, given = given ? given->next : NULL)
        pressures[i] = clamp(number_of(given, 0.5), 0, 1);
    return pressures;
}
