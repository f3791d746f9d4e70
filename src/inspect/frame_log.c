#include "inspect/frame_log.h"

#include <stdlib.h>

void frame_log_add(FrameLog *log, FrameTime frame) {
    log->ring[log->total++ % LOGGED_FRAMES] = frame;
}

size_t frame_log_length(const FrameLog *log) {
    return log->total < LOGGED_FRAMES ? log->total : LOGGED_FRAMES;
}

FrameTime frame_log_at(const FrameLog *log, size_t age) {
    return log->ring[(log->total - 1 - age) % LOGGED_FRAMES];
}

static int compare_times(const void *a, const void *b) {
    const int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

int64_t frame_log_rank(const FrameLog *log, double fraction) {
    int64_t totals[LOGGED_FRAMES];
    const size_t length = frame_log_length(log);
    for (size_t age = 0; age < length; age++)
        totals[age] = frame_time_total(frame_log_at(log, age));
    qsort(totals, length, sizeof *totals, compare_times);
    return totals[(size_t)(fraction * (double)(length - 1))];
}

int64_t frame_time_total(FrameTime frame) {
    return frame.input + frame.interface + frame.painting;
}
