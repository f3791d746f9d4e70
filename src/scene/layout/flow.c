#include "scene/layout/flow.h"

/* An object with no area could not be picked again. */
static const double LEAST_SIZE = 1;

/* Less than this is the error of arithmetic, or of saving. */
static const double SLACK = 0.01;

/* One row or column of items. */
typedef struct {
    size_t first, end;
    size_t shown, stretching;
    double length, breadth; /* the length has the gaps, but not the items that stretch */
} Line;

double flow_padding(const Flow *flow, Axis axis) {
    return axis == AXIS_X && flow->side_padding > 0 ? flow->side_padding : flow->padding;
}

static Line next_line(const Flow *flow, const FlowItem *items, size_t first, size_t count,
                      double room) {
    const Axis along = flow_axis(flow);
    Line line = {.first = first, .end = first};
    for (; line.end < count; line.end++) {
        const FlowItem *item = &items[line.end];
        if (item->is_hidden)
            continue;
        const double more =
            (line.shown > 0 ? flow->gap : 0) + (item->stretches[along] ? 0 : item->size[along]);
        if (flow->wrap && line.shown > 0 && line.length + more > room + SLACK)
            break;
        line.length += more;
        line.breadth = MAX(line.breadth, item->size[!along]);
        line.shown++;
        line.stretching += item->stretches[along];
    }
    return line;
}

static void place_line(const Flow *flow, FlowItem *items, Line line, double room, double across) {
    static const double shares[] = {0, 0.5, 1, 0}; /* for a FlowAlign or a FlowJustify */
    const Axis along = flow_axis(flow);
    const double over = MAX(room - line.length, 0), spare = line.stretching > 0 ? 0 : over;
    const double gap =
        flow->gap +
        (flow->justify == ALONG_APART && line.shown > 1 ? spare / (double)(line.shown - 1) : 0);
    double next = flow_padding(flow, along) + spare * shares[flow->justify];
    for (FlowItem *item = items + line.first; item < items + line.end; item++) {
        if (item->stretches[along])
            item->size[along] = MAX(over / (double)(line.stretching + item->is_hidden), LEAST_SIZE);
        if (item->stretches[!along])
            item->size[!along] = MAX(line.breadth, LEAST_SIZE);
        item->at[along] = next;
        item->at[!along] = across + (line.breadth - item->size[!along]) * shares[flow->align];
        if (!item->is_hidden)
            next += item->size[along] + gap;
    }
}

Size flow_place(const Flow *flow, Size size, const bool hugs[2], FlowItem *items, size_t count) {
    const Axis along = flow_axis(flow), across = !along;
    const double room = *size_along(&size, along) - 2 * flow_padding(flow, along);
    double length = 0, next = flow_padding(flow, across);
    for (size_t first = 0; first < count;) {
        Line line = next_line(flow, items, first, count, hugs[along] ? INFINITY : room);
        if (!flow->wrap && !hugs[across])
            line.breadth = *size_along(&size, across) - 2 * flow_padding(flow, across);
        next += first > 0 ? flow->gap : 0;
        place_line(flow, items, line, hugs[along] ? line.length : room, next);
        length = MAX(length, line.length);
        next += line.breadth;
        first = line.end;
    }
    if (hugs[along])
        *size_along(&size, along) = length + 2 * flow_padding(flow, along);
    if (hugs[across])
        *size_along(&size, across) = next + flow_padding(flow, across);
    return size;
}

static Rect as_in_row(Rect box, const Flow *flow) {
    return flow_axis(flow) == AXIS_X ? box : (Rect){box.y, box.x, box.h, box.w};
}

size_t flow_drop_index(const Flow *flow, const Child *children, size_t count, Point at) {
    at = rect_origin(as_in_row((Rect){at.x, at.y, 0, 0}, flow));
    for (size_t first = 0, end = 0; first < count; first = end) {
        Rect line = as_in_row(children[end++].box, flow);
        while (end < count && (!flow->wrap || as_in_row(children[end].box, flow).x >
                                                  as_in_row(children[end - 1].box, flow).x))
            line = rect_union(line, as_in_row(children[end++].box, flow));
        if (end < count && at.y > line.y + line.h + flow->gap / 2)
            continue;
        while (first < end && rect_center(as_in_row(children[first].box, flow)).x < at.x)
            first++;
        return first;
    }
    return count;
}
