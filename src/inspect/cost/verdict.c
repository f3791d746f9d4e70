#include "inspect/cost/verdict.h"

#include <glib.h>
#include <math.h>

static const double FRAME_NS = 1e9 / 60;

/* How much slower the first is, by the tenths that are shown; 0 if their rounds overlap. */
static double excess(Timing first, Timing second) {
    const bool overlaps = first.low <= second.high && second.low <= first.high;
    return overlaps ? 0 : (round(first.median * 10) - round(second.median * 10)) / 10;
}

static char *comparison(Timing first, Timing second) {
    const double gap = excess(first, second);
    return gap == 0 ? g_strdup("about the same as")
                    : g_strdup_printf("%.1f ns %s than", fabs(gap), gap > 0 ? "more" : "less");
}

static char *added(Timing first, Timing second) {
    const double gap = excess(first, second);
    return gap > 0 ? g_strdup_printf("%.1f ns a call", gap) : g_strdup("nothing measurable");
}

char *verdict_in_short(const Timing timings[TRIAL_COUNT]) {
    g_autofree char *alone = added(timings[TRIAL_DYN], timings[TRIAL_INLINED]);
    g_autofree char *mixed = added(timings[TRIAL_DYN_SHUFFLED], timings[TRIAL_SWITCH_SHUFFLED]);
    const double slowest = MAX(timings[TRIAL_DYN].median, timings[TRIAL_DYN_SHUFFLED].median);
    return g_strdup_printf(
        "Here and now, the indirection costs %s on one type, and %s on a "
        "shuffled mix. At its slowest, %.1f million calls fit in one 60 Hz frame.",
        alone, mixed, FRAME_NS / slowest / 1e6);
}

char *verdict_on_one_type(const Timing timings[TRIAL_COUNT]) {
    const double lookup = excess(timings[TRIAL_DYN], timings[TRIAL_DIRECT]);
    const double call = excess(timings[TRIAL_DIRECT], timings[TRIAL_INLINED]);
    g_autofree char *direct = comparison(timings[TRIAL_DYN], timings[TRIAL_DIRECT]);
    g_autofree char *inlined = comparison(timings[TRIAL_DIRECT], timings[TRIAL_INLINED]);
    return g_strdup_printf(
        "On one type, a call through the vtable takes %s a direct call, which "
        "takes %s inlined code.%s",
        direct, inlined,
        call > 2 * MAX(lookup, 0)   ? " So the main cost is the inlining that is lost."
        : lookup > 2 * MAX(call, 0) ? " So the main cost is going through the table."
                                    : "");
}

char *verdict_on_a_mix(const Timing timings[TRIAL_COUNT]) {
    const Timing shuffled = timings[TRIAL_DYN_SHUFFLED], sorted = timings[TRIAL_DYN_SORTED];
    g_autofree char *order = comparison(shuffled, sorted);
    g_autofree char *tagged = comparison(shuffled, timings[TRIAL_SWITCH_SHUFFLED]);
    return g_strdup_printf(
        "On a shuffled mix, it takes %s a switch on a tag, and %s on a sorted one.%s", tagged,
        order,
        excess(shuffled, sorted) > 0 ? " The processor guesses where each call or branch goes, and "
                                       "shuffling spoils its guesses."
                                     : "");
}
