/* Where a diagram's lifelines stand, and what goes along with them. */
#include "scene/sequence/diagram.h"

static const double HEAD_GAP = 40, LABEL_MARGIN = 24;

static int compare_lifelines(const void *a, const void *b) {
    const Lifeline *first = *(Lifeline *const *)a, *second = *(Lifeline *const *)b;
    const int order = compare_numbers(middle_of(first->box), middle_of(second->box));
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

static bool has_stayed(const Lifeline *lifeline) {
    return !are_apart(lifeline->box.y, lifeline->was.y);
}

/* The row of heads is the highest of those that have stayed, and the oldest in it sets its height,
 * so that neither a newcomer nor a careless drag moves the rest. */
static double top_of_row(const Diagram *diagram) {
    const Lifeline *chosen = LIFELINE_AT(diagram, 0);
    for (guint i = 1; i < diagram->lifelines->len; i++) {
        const Lifeline *other = LIFELINE_AT(diagram, i);
        if (has_stayed(other) != has_stayed(chosen) ? has_stayed(other)
                                                    : other->box.y < chosen->box.y)
            chosen = other;
    }
    const double highest = chosen->box.y;
    for (guint i = 0; i < diagram->lifelines->len; i++) {
        const Lifeline *other = LIFELINE_AT(diagram, i);
        if (has_stayed(other) && other->box.y - highest <= HEAD_REACH &&
            other->index < chosen->index)
            chosen = other;
    }
    return chosen->box.y;
}

static void level_heads(Diagram *diagram) {
    const double gone = LIFELINE_AT(diagram, 0)->box.y - LIFELINE_AT(diagram, 0)->was.y;
    diagram->carried = gone;
    for (guint i = 0; i < diagram->lifelines->len; i++)
        if (are_apart(LIFELINE_AT(diagram, i)->box.y - LIFELINE_AT(diagram, i)->was.y, gone))
            diagram->carried = 0;
    const double top = top_of_row(diagram);
    for (guint i = 0; i < diagram->lifelines->len; i++)
        if (fabs(LIFELINE_AT(diagram, i)->box.y - top) <= HEAD_REACH)
            LIFELINE_AT(diagram, i)->box.y = top;
}

/* The lifeline of rank `right` must be `width` from that of rank `left`. */
typedef struct {
    guint left, right;
    double width;
} Need;

static int compare_needs(const void *a, const void *b) {
    return compare_numbers(((const Need *)a)->right, ((const Need *)b)->right);
}

/* Only a new label makes room, so that the user can put lifelines as close as they like. */
static GArray *needs_of(const Diagram *diagram) {
    GArray *needs = g_array_new(FALSE, FALSE, sizeof(Need));
    bool is_unplaced = false;
    for (guint i = 0; i < diagram->messages->len; i++) {
        const Message *message = MESSAGE_AT(diagram, i);
        const guint from = message->ends[END_FROM]->rank, to = message->ends[END_TO]->rank;
        const Need need = {MIN(from, to), from == to ? to + 1 : MAX(from, to),
                           message->label.w + 2 * LABEL_MARGIN + (from == to ? LOOP_WIDTH : 0)};
        if (message->needs_width)
            g_array_append_val(needs, need);
        is_unplaced |= isnan(message->y);
    }
    for (guint i = 1; i < diagram->lifelines->len; i++) {
        const Rect left = LIFELINE_AT(diagram, i - 1)->box, right = LIFELINE_AT(diagram, i)->box;
        const Need need = {i - 1, i, (left.w + right.w) / 2 + HEAD_GAP};
        if (is_unplaced && rect_overlaps(left, right))
            g_array_append_val(needs, need);
    }
    g_array_sort(needs, compare_needs);
    return needs;
}

static void spread(Diagram *diagram) {
    g_autoptr(GArray) needs = needs_of(diagram);
    double shift = 0;
    for (guint i = 0, next = 0; i < diagram->lifelines->len; i++) {
        Rect *box = &LIFELINE_AT(diagram, i)->box;
        for (; next < needs->len && g_array_index(needs, Need, next).right == i; next++) {
            const Need need = g_array_index(needs, Need, next);
            const double room = middle_of(*box) - middle_of(LIFELINE_AT(diagram, need.left)->box);
            shift = MAX(shift, ceil(need.width - room));
        }
        box->x += shift;
    }
}

/* A member that has moved already goes only as far as this pass has taken its lifeline. */
static double middle_seen_by(const Diagram *diagram, const Member *member,
                             const Lifeline *lifeline) {
    return middle_of(member->has_moved ? scene_node(diagram->scene, lifeline->index)->box
                                       : lifeline->was);
}

/* It keeps its margins around the lifelines that it covered. */
static void stretch_fragment(const Diagram *diagram, Member *fragment) {
    Rect was = RECT_NOWHERE, now = RECT_NOWHERE;
    for (guint i = 0; i < diagram->lifelines->len; i++) {
        const Lifeline *lifeline = LIFELINE_AT(diagram, i);
        const double x = middle_seen_by(diagram, fragment, lifeline);
        if (x >= fragment->box.x && x <= fragment->box.x + fragment->box.w) {
            was = rect_including(was, (Point){x, 0});
            now = rect_including(now, (Point){middle_of(lifeline->box), 0});
        }
    }
    fragment->box.x += now.x - was.x;
    fragment->box.w += now.w - was.w;
}

static void carry(Diagram *diagram) {
    for (guint i = 0; i < diagram->members->len; i++) {
        Member *member = MEMBER_AT(diagram, i);
        member->box.y += member->has_moved ? 0 : diagram->carried;
        if (member->part == PART_FRAGMENT)
            stretch_fragment(diagram, member);
        else if (member->part == PART_NOTE)
            member->box.x += middle_of(member->lifeline->box) -
                             middle_seen_by(diagram, member, member->lifeline);
    }
    for (guint i = 0; i < diagram->messages->len; i++) {
        Message *message = MESSAGE_AT(diagram, i);
        if (fabs(message->y - message->was_y) <= SEQUENCE_SETTLED)
            message->y += diagram->carried;
        message->was_y += diagram->carried;
    }
}

void place_columns(Diagram *diagram) {
    g_ptr_array_sort(diagram->lifelines, compare_lifelines);
    for (guint i = 0; i < diagram->lifelines->len; i++)
        LIFELINE_AT(diagram, i)->rank = i;
    level_heads(diagram);
    spread(diagram);
    carry(diagram);
}
