#include "shapes/arrowhead.h"

const char *const arrowhead_names[] = {"none", "arrow", "triangle", "dot", "diamond", "bar", NULL};

/* Each points right, with its tip at the origin, and is one unit long at most. Closed ones are
 * filled. */
static const char *const outlines[] = {
    [HEAD_ARROW] = "M-0.91 -0.41 L0 0 L-0.91 0.41",
    [HEAD_TRIANGLE] = "M-0.8 -0.36 L0 0 L-0.8 0.36 Z",
    [HEAD_DOT] = "O-0.3 0 0.3",
    [HEAD_DIAMOND] = "M0 0 L-0.5 0.3 L-1 0 L-0.5 -0.3 Z",
    [HEAD_BAR] = "M0 -0.5 V0.5",
};

static double full_length(Stroke stroke) {
    return 9 + 2.5 * stroke.width;
}

double arrowhead_reach(Stroke stroke) {
    return full_length(stroke) + stroke.width / 2;
}

void arrowhead_paint(DynPainter painter, Arrowhead head, const Path *shaft, bool at_end,
                     Stroke stroke, Stroke pen) {
    const double shaft_length = head == HEAD_NONE ? 0 : path_length(shaft);
    if (shaft_length == 0)
        return;
    const double length = MIN(full_length(stroke), shaft_length / 2);
    /* Aimed along the stretch that it covers, so that it sits evenly on a curve. */
    const double covered = 0.7 * length / shaft_length;
    const Point tip = shaft->nodes[at_end ? shaft->count - 1 : 0].at;
    const Point tail = path_point_at(shaft, at_end ? 1 - covered : covered);
    const Point ahead = point_scale(point_direction(tail, tip), length);
    g_auto(Path) unit = path_parse(outlines[head]);
    g_auto(Path) placed =
        path_transformed(&unit, (Transform){ahead.x, ahead.y, -ahead.y, ahead.x, tip.x, tip.y});
    if (path_is_closed(&placed))
        paint_fill(painter, placed, pen.color);
    paint_stroke(painter, placed, (Stroke){pen.color, pen.width, DASH_SOLID});
}
