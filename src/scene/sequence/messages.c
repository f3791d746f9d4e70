/* Nests a diagram's activations, and runs its messages from edge to edge, in one sweep down. */
#include "scene/connectors/connectors.h"
#include "scene/sequence/diagram.h"

static const double BAR_WIDTH = 12, END_GAP = 1;

typedef struct Bar {
    Member *member;
    struct Bar *outer; /* the one that it lies on */
} Bar;

typedef struct {
    GArray *bars; /* from the top */
    guint next;
    Bar **innermost; /* for each lifeline, at the height that has been reached */
} Sweep;

static int compare_bars(const void *a, const void *b) {
    const Rect first = ((const Bar *)a)->member->box, second = ((const Bar *)b)->member->box;
    return are_apart(first.y, second.y) ? compare_numbers(first.y, second.y)
                                        : compare_numbers(second.h, first.h);
}

static int compare_messages(const void *a, const void *b) {
    return compare_numbers(((const Message *)a)->y, ((const Message *)b)->y);
}

static Bar *bar_reaching(Sweep *sweep, const Lifeline *lifeline, double y) {
    Bar **bar = &sweep->innermost[lifeline->rank];
    while (*bar && bottom_of((*bar)->member->box) < y)
        *bar = (*bar)->outer;
    return *bar;
}

static void open_bars(Sweep *sweep, double down_to) {
    for (; sweep->next < sweep->bars->len; sweep->next++) {
        Bar *bar = &g_array_index(sweep->bars, Bar, sweep->next);
        const Lifeline *lifeline = bar->member->lifeline;
        Rect *box = &bar->member->box;
        if (box->y > down_to)
            return;
        bar->outer = bar_reaching(sweep, lifeline, box->y + SEQUENCE_SETTLED);
        box->w = BAR_WIDTH;
        box->x = bar->outer ? middle_of(bar->outer->member->box)
                            : middle_of(lifeline->box) - BAR_WIDTH / 2;
        sweep->innermost[lifeline->rank] = bar;
    }
}

static Point end_on(Sweep *sweep, const Lifeline *lifeline, double y, bool at_right) {
    open_bars(sweep, y + SEQUENCE_SETTLED);
    const Bar *bar = bar_reaching(sweep, lifeline, y - SEQUENCE_SETTLED);
    const double middle = middle_of(lifeline->box);
    const double right = bar ? bar->member->box.x + BAR_WIDTH : middle,
                 left = bar ? middle - BAR_WIDTH / 2 : middle;
    return (Point){at_right ? right + END_GAP : left - END_GAP, MIN(y, COORDINATE_LIMIT)};
}

static void settle_points(Scene *scene, size_t index, const Point *at, size_t count) {
    g_autoptr(GArray) old = scene_points(scene, index);
    bool differs = old->len != count;
    for (size_t i = 0; i < count && !differs; i++)
        differs = point_distance(g_array_index(old, Point, i), at[i]) > SEQUENCE_SETTLED;
    if (differs)
        scene_set_points(scene, index, at, count);
}

static void place_message(Scene *scene, Sweep *sweep, const Message *message) {
    const Lifeline *from = message->ends[END_FROM], *to = message->ends[END_TO];
    const Point start = end_on(sweep, from, message->y, from->rank <= to->rank),
                end = end_on(sweep, to, message->y + message->drop, from->rank >= to->rank);
    const double out = MAX(start.x, end.x) + LOOP_WIDTH;
    if (from == to)
        settle_points(scene, message->index,
                      (const Point[]){start, {out, start.y}, {out, end.y}, end}, 4);
    else
        settle_points(scene, message->index, (const Point[]){start, end}, 2);
}

size_t message_before(const Scene *scene, size_t index, ConnectorEnd sender) {
    const DynDraw object = scene_object(scene, index);
    const Id from = object_end_target(object, sender),
             to = object_end_target(object, sender == END_FROM ? END_TO : END_FROM);
    g_autoptr(GArray) points = scene_points(scene, index);
    const double y = points->len > 0 ? g_array_index(points, Point, 0).y : INFINITY;
    g_autoptr(Indexes) attached = indexes_new();
    attached_list(scene, from, attached);
    size_t last = SCENE_NONE;
    for (guint i = 0; i < attached->len; i++) {
        const size_t other = INDEX_AT(attached, i);
        const double height = scene_node(scene, other)->y;
        if (other != index && object_end_target(scene_object(scene, other), END_FROM) == from &&
            object_end_target(scene_object(scene, other), END_TO) == to && height <= y &&
            (last == SCENE_NONE || height > scene_node(scene, last)->y))
            last = other;
    }
    return last;
}

void place_messages(Diagram *diagram) {
    g_autoptr(GArray) bars = g_array_new(FALSE, FALSE, sizeof(Bar));
    for (guint i = 0; i < diagram->members->len; i++)
        if (MEMBER_AT(diagram, i)->part == PART_ACTIVATION)
            g_array_append_vals(bars, &(Bar){.member = MEMBER_AT(diagram, i)}, 1);
    g_array_sort(bars, compare_bars);
    g_array_sort(diagram->messages, compare_messages);
    g_autofree Bar **innermost = g_new0(Bar *, diagram->lifelines->len);
    Sweep sweep = {.bars = bars, .innermost = innermost};
    for (guint i = 0; i < diagram->messages->len; i++)
        place_message(diagram->scene, &sweep, MESSAGE_AT(diagram, i));
    open_bars(&sweep, INFINITY);
}
