/* The times of the latest frames. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LOGGED_FRAMES = 100 };

/* The phases of one frame, in nanoseconds. */
typedef struct {
    int64_t input;     /* handling the events since the frame before */
    int64_t interface; /* building the controls, and recording the decorations */
    int64_t painting;  /* drawing tiles, and putting the window together */
} FrameTime;

/* All zero is an empty log. */
typedef struct {
    FrameTime ring[LOGGED_FRAMES];
    size_t total; /* how many were ever added */
} FrameLog;

void frame_log_add(FrameLog *log, FrameTime frame);
size_t frame_log_length(const FrameLog *log);

/* The frame from `age` frames ago; the latest has age 0. */
FrameTime frame_log_at(const FrameLog *log, size_t age);

/* The whole time of the frame that ranks at `fraction`: 0.5 for the median, 1 for the slowest.
 * The log must not be empty. */
int64_t frame_log_rank(const FrameLog *log, double fraction);

int64_t frame_time_total(FrameTime frame);
