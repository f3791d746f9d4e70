/* The heights in a diagram. Each message, note and edge of a fragment is a row. One sweep from the
 * top gives each the room that it needs, and whatever pushes a row down pushes all below it. */
#include "scene/sequence/diagram.h"

static const double LEAST_LABEL = 20, MESSAGE_GAP = 20, LOOP_GAP = 28, LEAST_LOOP = 24, GAP = 16;
static const double HEADING_OVERLAP = 8, TAIL = 32;

/* How far an end of an activation goes to meet a message: outward, and inward. */
static const double BAR_SNAP = 14, BAR_TRIM = 30;
static const double LEAST_BAR = 16;

typedef enum { ROW_MESSAGE, ROW_TOP, ROW_BOTTOM, ROW_ASIDE, ROW_VACATED, ROW_DOOMED } RowKind;

typedef struct {
    RowKind kind;
    double key;          /* the height that orders it; the sort keeps the order of equals */
    double y;            /* where it wants to be, and then where it is */
    double above, below; /* the room that it takes */
    double ceiling;      /* the bottom of its lifelines' heads */
    double shift;        /* how far what lies just below it has gone */
    Message *message;
    Member *member;
} Row;

#define ROW_AT(rows, i) (&g_array_index(rows, Row, i))

static double head_bottom(const Lifeline *lifeline) {
    return lifeline->box.y + lifeline->heading;
}

static bool takes_room(const Row *row) {
    return row->kind < ROW_ASIDE;
}

/* One with no height follows the message before it in the file. */
static void add_messages(Diagram *diagram, GArray *rows) {
    double last = -INFINITY;
    bool follows_placed = false;
    for (guint i = 0; i < diagram->messages->len; i++) {
        Message *message = MESSAGE_AT(diagram, i);
        const bool is_loop = message->ends[END_FROM] == message->ends[END_TO];
        message->drop = is_loop ? MAX(LEAST_LOOP, ceil(message->label.h)) : 0;
        Row row = {
            .kind = ROW_MESSAGE,
            .y = message->y,
            .above = is_loop ? LOOP_GAP : MESSAGE_GAP + MAX(LEAST_LABEL, ceil(message->label.h)),
            .below = message->drop,
            .ceiling =
                MAX(head_bottom(message->ends[END_FROM]), head_bottom(message->ends[END_TO])),
            .message = message};
        follows_placed |= !isnan(row.y);
        if (isnan(row.y))
            row.y = follows_placed ? last : MAX(last, row.ceiling) + row.above;
        row.key = row.y;
        last = row.y + row.below;
        if (message->is_doomed)
            row = (Row){ROW_DOOMED, row.key, row.y, .above = row.above + row.below};
        g_array_append_val(rows, row);
    }
}

static void add_members(Diagram *diagram, GArray *rows) {
    const double left = middle_of(LIFELINE_AT(diagram, 0)->box),
                 right = middle_of(LIFELINE_AT(diagram, diagram->lifelines->len - 1)->box);
    for (guint i = 0; i < diagram->members->len; i++) {
        Member *member = MEMBER_AT(diagram, i);
        const Rect box = member->box;
        if (member->part == PART_ACTIVATION)
            continue;
        const bool is_note = member->part == PART_NOTE;
        Row row = {.kind = is_note && (box.x > right - GAP || box.x + box.w < left + GAP)
                               ? ROW_ASIDE
                               : ROW_TOP,
                   .key = box.y,
                   .y = box.y,
                   .above = GAP,
                   .below = (is_note ? box.h : heading_at(diagram->scene, member->index)) -
                            HEADING_OVERLAP,
                   .ceiling = head_bottom(member->lifeline),
                   .member = member};
        row.below = MAX(row.below, 0);
        g_array_append_val(rows, row);
        if (member->part != PART_FRAGMENT)
            continue;
        row.kind = ROW_BOTTOM;
        row.key = row.y = bottom_of(box);
        row.below = 0;
        g_array_append_val(rows, row);
    }
}

static Row *dragged_row(GArray *rows, size_t edited) {
    for (guint i = 0; i < rows->len; i++) {
        const Message *message = ROW_AT(rows, i)->message;
        if (message && message->index == edited && are_apart(message->y, message->was_y))
            return ROW_AT(rows, i);
    }
    return NULL;
}

/* If the message has passed another row, the room that it left is to be closed. If not, it keeps
 * its old key, by which activations that start or end on it go along. */
static bool vacate(GArray *rows, Row *dragged) {
    const double was = dragged->message->was_y, now = dragged->y;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = ROW_AT(rows, i);
        if (row == dragged || !takes_room(row) || (row->key - was) * (row->key - now) >= 0)
            continue;
        const Row vacated = {
            .kind = ROW_VACATED, .key = was, .y = was, .above = dragged->above + dragged->below};
        g_array_append_val(rows, vacated);
        return true;
    }
    dragged->key = was;
    return false;
}

static int compare_rows(const void *a, const void *b) {
    return compare_numbers(((const Row *)a)->key, ((const Row *)b)->key);
}

/* The lowest that the row can be without pushing the next. */
static double lowest_fit(GArray *rows, guint at) {
    for (guint i = at + 1; i < rows->len; i++)
        if (takes_room(ROW_AT(rows, i)))
            return ROW_AT(rows, i)->y - ROW_AT(rows, i)->above - ROW_AT(rows, at)->below;
    return INFINITY;
}

static void sweep(GArray *rows, const Message *dragged, bool is_reordered) {
    double taken = -INFINITY, shift = 0;
    for (guint i = 0; i < rows->len; i++) {
        Row *row = ROW_AT(rows, i);
        const double wanted = row->y, least = MAX(taken, row->ceiling) + row->above;
        if (row->kind == ROW_VACATED) {
            shift = dragged && dragged->y > row->key ? -row->above : MAX(shift - row->above, 0);
        } else if (row->kind == ROW_DOOMED) {
            shift -= row->above;
        } else if (dragged && row->message == dragged) {
            shift = MAX(shift, 0);
            row->y = MAX(is_reordered ? MIN(wanted, lowest_fit(rows, i)) : wanted, least);
        } else {
            row->y = takes_room(row) && wanted + shift < least - SEQUENCE_SETTLED ? least
                                                                                  : wanted + shift;
            shift = row->y - wanted;
        }
        row->shift = shift;
        taken = takes_room(row) ? row->y + row->below : taken;
    }
}

/* Where an end of an activation goes: with a message of its lifeline that is near, or else with
 * what is above it. `inward` is 1 for its top, and -1 for its bottom. */
static double bar_end(GArray *rows, const Lifeline *lifeline, double y, int inward) {
    guint low = 0;
    for (guint high = rows->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (ROW_AT(rows, middle)->key <= y)
            low = middle + 1;
        else
            high = middle;
    }
    const double shifted = y + (low > 0 ? ROW_AT(rows, low - 1)->shift : 0);
    double result = shifted, least = INFINITY;
    for (guint i = low > 2 ? low - 2 : 0; i < MIN(low + 2, rows->len); i++) {
        const Row *row = ROW_AT(rows, i);
        const Message *message = row->message;
        if (!message || (message->ends[END_FROM] != lifeline && message->ends[END_TO] != lifeline))
            continue;
        const double off =
            MIN(fabs(row->key + message->drop - y), fabs(row->y + message->drop - shifted));
        const bool is_inward = inward * (row->key + message->drop - y) > 0;
        if (off < MIN(least, is_inward ? BAR_TRIM : BAR_SNAP)) {
            least = off;
            result = row->y + message->drop;
        }
    }
    return MAX(result, head_bottom(lifeline));
}

/* A fragment holds each loop in it, with its label. */
static void widen_fragments(GArray *rows) {
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = ROW_AT(rows, i);
        if (row->kind == ROW_BOTTOM)
            g_ptr_array_remove(open, &row->member->box);
        else if (row->member && row->member->part == PART_FRAGMENT)
            g_ptr_array_add(open, &row->member->box);
        if (!row->message || row->message->drop == 0)
            continue;
        const double line = middle_of(row->message->ends[END_FROM]->box);
        double right = ceil(line + LOOP_WIDTH + row->message->label.w + 2 * GAP);
        for (guint k = open->len; k-- > 0; right += GAP / 2) {
            Rect *box = open->pdata[k];
            if (box->x <= line && line <= box->x + box->w)
                box->w = MAX(box->w, right - box->x);
        }
    }
}

/* All end together: where the user has just put the end of one, if so, and below all they hold.
 * They lose the room that was `closed`. */
static void lengthen(Diagram *diagram, double lowest, double closed) {
    double longest = -INFINITY, resized = -INFINITY;
    for (guint i = 0; i < diagram->lifelines->len; i++) {
        const Lifeline *lifeline = LIFELINE_AT(diagram, i);
        if (are_apart(lifeline->box.h, lifeline->was.h))
            resized = MAX(resized, bottom_of(lifeline->box));
        longest = MAX(longest,
                      MIN(bottom_of(lifeline->box), bottom_of(lifeline->was) + diagram->carried));
        lowest = MAX(lowest, head_bottom(lifeline));
    }
    const double bottom = MAX(isinf(resized) ? longest - closed : resized, lowest + TAIL);
    for (guint i = 0; i < diagram->lifelines->len; i++)
        LIFELINE_AT(diagram, i)->box.h = bottom - LIFELINE_AT(diagram, i)->box.y;
}

void place_rows(Diagram *diagram, size_t edited) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    add_messages(diagram, rows);
    add_members(diagram, rows);
    Row *moved = dragged_row(rows, edited);
    const Message *dragged = moved ? moved->message : NULL;
    const bool is_reordered = moved && vacate(rows, moved);
    g_array_sort(rows, compare_rows);
    sweep(rows, dragged, is_reordered);
    widen_fragments(rows);

    double lowest = -INFINITY, closed = 0;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = ROW_AT(rows, i);
        closed += row->kind == ROW_DOOMED ? row->above : 0;
        if (row->message) {
            row->message->y = row->y;
            lowest = MAX(lowest, row->y + row->below);
        } else if (row->kind == ROW_BOTTOM) {
            row->member->box.h = row->y - row->member->box.y;
        } else if (row->member) {
            row->member->box.y = row->y;
        }
    }
    for (guint i = 0; i < diagram->members->len; i++) {
        Member *member = MEMBER_AT(diagram, i);
        if (member->part == PART_ACTIVATION) {
            const double bottom = bar_end(rows, member->lifeline, bottom_of(member->box), -1);
            member->box.y = bar_end(rows, member->lifeline, member->box.y, 1);
            member->box.h = MAX(bottom - member->box.y, LEAST_BAR);
        }
        lowest = MAX(lowest, bottom_of(member->box));
    }
    lengthen(diagram, lowest, closed);
}
