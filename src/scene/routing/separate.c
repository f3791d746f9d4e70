#include "scene/routing/separate.h"

static const double gaps[] = {WIRE_GAP, 12, 10, 8, 6, 4.5, 3.5, LEAST_WIRE_GAP};

typedef struct {
    Slack *slack;
    unsigned first_below, end_below; /* in the list of things that it must be above */
    unsigned rank;                   /* its place in the order, plus one; 0 until it has one */
    bool is_met;
    double gap;
    Interval allowed; /* where it can be, with room left for the others */
    Interval pushed;  /* where it would be if the others pushed it only down, and only up */
} Thing;

typedef struct {
    Thing *things;
    size_t count;
    unsigned *below;
    unsigned *order;
} Problem;

static void list_pairs(Problem *problem, const GArray *pairs) {
    const Pair *all = (const Pair *)pairs->data;
    for (guint i = 0; i < pairs->len; i++)
        problem->things[all[i].high].end_below++;
    unsigned start = 0;
    for (Thing *thing = problem->things; thing < problem->things + problem->count; thing++) {
        thing->first_below = start;
        start += thing->end_below;
        thing->end_below = thing->first_below;
    }
    for (guint i = 0; i < pairs->len; i++)
        problem->below[problem->things[all[i].high].end_below++] = all[i].low;
}

/* A depth-first topological sort, which breaks a cycle wherever it finds it. */
static void put_in_order(Problem *problem) {
    g_autofree Pair *stack =
        g_new(Pair, problem->count); /* a thing, and how far its list is read */
    unsigned ranked = 0;
    for (unsigned root = 0; root < problem->count; root++) {
        size_t depth = 0;
        for (unsigned next = root;;) {
            if (!problem->things[next].is_met) {
                problem->things[next].is_met = true;
                stack[depth++] = (Pair){next, problem->things[next].first_below};
            }
            while (depth > 0 &&
                   stack[depth - 1].high == problem->things[stack[depth - 1].low].end_below) {
                problem->order[ranked++] = stack[--depth].low;
                problem->things[stack[depth].low].rank = ranked;
            }
            if (depth == 0)
                break;
            next = problem->below[stack[depth - 1].high++];
        }
    }
}

static Interval *interval_of(Thing *thing, bool is_pushed) {
    return is_pushed ? &thing->pushed : &thing->allowed;
}

/* Raises each interval's low end above those below it, and lowers its high end likewise. */
static void propagate(const Problem *problem, bool is_pushed) {
    for (size_t i = 0; i < 2 * problem->count; i++) {
        const bool is_rising = i < problem->count;
        Thing *thing = &problem->things[problem->order[is_rising ? i : 2 * problem->count - 1 - i]];
        Interval *own = interval_of(thing, is_pushed);
        for (unsigned j = thing->first_below; j < thing->end_below; j++) {
            Thing *below = &problem->things[problem->below[j]];
            Interval *other = interval_of(below, is_pushed);
            const double gap = MIN(thing->gap, below->gap);
            if (is_rising)
                own->low = MAX(own->low, other->low + gap);
            else
                other->high = MIN(other->high, own->high - gap);
        }
    }
}

/* Room from boxes is given up at the same rate as room from wires. */
static void find_allowed(const Problem *problem) {
    for (Thing *thing = problem->things; thing < problem->things + problem->count; thing++) {
        const Interval hard = thing->slack->hard, soft = thing->slack->soft;
        const double share = (thing->gap - LEAST_WIRE_GAP) / (WIRE_GAP - LEAST_WIRE_GAP);
        thing->allowed = (Interval){hard.low + share * (soft.low - hard.low),
                                    hard.high + share * (soft.high - hard.high)};
    }
    propagate(problem, false);
}

/* Narrows the gaps of those that do not fit, until they do. */
static void choose_gaps(const Problem *problem) {
    find_allowed(problem);
    for (size_t step = 1; step < G_N_ELEMENTS(gaps); step++) {
        bool all_fit = true;
        for (Thing *thing = problem->things; thing < problem->things + problem->count; thing++)
            if (interval_length(thing->allowed) < -ROUNDING) {
                thing->gap = gaps[step];
                all_fit = false;
            }
        if (all_fit)
            return;
        find_allowed(problem);
    }
}

/* The same pairs, each turned to agree with the order. */
static GArray *without_cycles(const Problem *problem, const GArray *pairs) {
    GArray *turned = g_array_copy((GArray *)pairs);
    for (guint i = 0; i < turned->len; i++) {
        Pair *pair = &g_array_index(turned, Pair, i);
        if (problem->things[pair->low].rank > problem->things[pair->high].rank)
            *pair = (Pair){pair->high, pair->low};
    }
    return turned;
}

/* Pushing only up keeps every gap, and so does pushing only down. So does the mean of the two,
 * which spreads a bundle evenly about where it wanted to be. */
void separate(Slack *const *slacks, size_t count, const GArray *pairs) {
    g_autofree Thing *things = g_new0(Thing, count);
    g_autofree unsigned *below = g_new(unsigned, pairs->len), *order = g_new0(unsigned, count);
    Problem problem = {things, count, below, order};
    list_pairs(&problem, pairs);
    put_in_order(&problem);
    g_autoptr(GArray) ordered = without_cycles(&problem, pairs);
    for (size_t i = 0; i < count; i++)
        things[i] = (Thing){.slack = slacks[i], .gap = WIRE_GAP};
    list_pairs(&problem, ordered);
    choose_gaps(&problem);
    for (size_t i = 0; i < count; i++) {
        const double wanted = interval_clamp(slacks[i]->hard, slacks[i]->best);
        things[i].pushed = (Interval){wanted, wanted};
    }
    propagate(&problem, true);
    for (size_t i = 0; i < count; i++)
        slacks[i]->best = interval_clamp(
            slacks[i]->hard, interval_clamp(things[i].allowed, interval_middle(things[i].pushed)));
}
