#include "shapes/stencils/figure.h"

static const double CAPTION_GAP = 4;

/* The margins keep their size until they would take more than their share of a small box. */
static double stretched(double at, double own, double before, double after, double given) {
    const double margins = before + after;
    const double scale = margins > 0 ? MIN(given / MIN(own, 2 * margins), 1) : 1;
    if (before > 0 && at <= before)
        return at * scale;
    if (after > 0 && at >= own - after)
        return given - (own - at) * scale;
    return before * scale + (at - before) * (given - margins * scale) / (own - margins);
}

static Point place(Figure figure, Point at) {
    const Size own = figure.definition->size, given = figure.context->size;
    const Margins fixed = figure.definition->fixed;
    if (!figure.definition->has_caption)
        return (Point){stretched(at.x, own.w, fixed.left, fixed.right, given.w),
                       stretched(at.y, own.h, fixed.top, fixed.bottom, given.h)};
    const double scale = MIN(given.w / own.w, given.h / own.h);
    return (Point){given.w / 2 + (at.x - own.w / 2) * scale, at.y * scale};
}

Path figure_path(Figure figure, const Path *path) {
    Path placed = path_copy(path);
    for (unsigned i = 0; i < placed.count; i++)
        placed.nodes[i].at = place(figure, placed.nodes[i].at);
    return placed;
}

Path figure_outline(Figure figure) {
    const Part *parts = figure.definition->parts;
    for (size_t i = 0; i < figure.definition->part_count; i++)
        if (parts[i].role == PART_OUTLINE)
            return figure_path(figure, &parts[i].path);
    return figure_path(figure, &parts->path);
}

LabelLayout figure_layout(Figure figure) {
    const Rect own = figure.definition->label, box = rect_of_size(figure.context->size);
    const Point from = place(figure, rect_origin(own));
    const Point to = place(figure, rect_at(own, (Point){1, 1}));
    LabelLayout layout =
        shape_layout(figure.shape, figure.context,
                     rect_between(rect_fraction(box, from), rect_fraction(box, to)));
    if (!figure.definition->has_caption)
        return layout;
    const double top = from.y + CAPTION_GAP;
    const bool is_above = figure.shape->flip.flip_y;
    layout.box = (Rect){0, is_above ? 0 : top, box.w, MAX(box.h - top, 0)};
    layout.at_top = !is_above;
    layout.at_bottom = is_above;
    layout.color = figure.shape->color != COLOR_NONE ? figure.shape->color : COLOR_INK;
    return layout;
}

size_t figure_ports(Figure figure, Port *ports) {
    const Size size = figure.context->size;
    const Transform flip = flip_transform(figure.shape->flip, size);
    const bool has_caption = figure.definition->has_caption && *figure.shape->label;
    for (size_t i = 0; i < figure.definition->port_count; i++) {
        Port port = figure.definition->ports[i];
        const Point at = place(figure, port.at);
        port.at = (Point){clamp(at.x, 0, size.w),
                          has_caption && port.heading.y > 0.9 ? size.h : clamp(at.y, 0, size.h)};
        port.at = transform_point(flip, port.at);
        port.heading = (Point){port.heading.x * flip.xx, port.heading.y * flip.yy};
        ports[i] = port;
    }
    return figure.definition->port_count;
}
