/* What the overlay has seen the app do. The shell tells it of each event and frame while the
 * overlay is open, and the Types, Calls and Frame tabs read it. */
#pragma once

#include "editor/editor.h"
#include "inspect/frame_log.h"
#include "inspect/tracer.h"
#include "render/compositor.h"

typedef struct Monitor {
    Tracer *tracer;
    FrameLog frames;
    TileUse tiles;         /* the canvas's, after the last frame in the log */
    size_t changed_pixels; /* of the window, in that frame */
    bool shows_flashes;

    /* The remaining fields are private to monitor.c. */
    enum { FOLLOWS_NOTHING, FOLLOWS_POINTER, FOLLOWS_KEY } follows;
    bool lists_event, has_news;
    int64_t began, input_time;
} Monitor;

Monitor *monitor_new(void);
void monitor_free(Monitor *monitor);

/* `is_for_overlay`: the event is aimed at the overlay's panel, so it leaves the last gesture be.
 * `is_typing`: text is being edited, so no key is named. It may be a password. */
typedef struct {
    bool is_for_overlay, is_typing;
} EventSetting;

/* Returns the observer of the event's calls, which may be NULL. */
const DynObserver *monitor_begin_event(Monitor *monitor, const Editor *editor,
                                       const InputEvent *event, EventSetting setting);
void monitor_end_event(Monitor *monitor, const Editor *editor);

/* Painting starts once the interface is built. A frame that changed nothing but the overlay's panel
 * is left out of the log, or showing one frame would make another without end. */
void monitor_begin_frame(Monitor *monitor);
void monitor_end_frame(Monitor *monitor, const Compositor *compositor, int64_t painting_began);

/* The panel is built before a frame is painted, so what that frame did needs one more to show. */
bool monitor_needs_frame(const Monitor *monitor);
