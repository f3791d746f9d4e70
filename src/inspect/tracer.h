/* The overlay's observer. It counts and times the calls through each vtable, and keeps those that
 * the last click or key caused. */
#pragma once

#include "inspect/call_list.h"
#include "object/input.h"

#include <glib.h>

typedef struct Tracer Tracer;

Tracer *tracer_new(void);
void tracer_free(Tracer *tracer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tracer, tracer_free)

/* Observers for TRACE_TO. tracer_observer counts and lists calls. tracer_lister only lists them: it
 * is for the app's own controls, which share their vtables with the drawing's widgets. */
const DynObserver *tracer_observer(const Tracer *tracer);
const DynObserver *tracer_lister(const Tracer *tracer);

/* A clock for timing calls. */
int64_t nanoseconds_now(void);

/* Totals, without the calls to objects that hold a secret. */

typedef struct {
    size_t calls;
    int64_t nanoseconds;
} Tally;

/* The totals for the slot at `offset` in the vtable. */
Tally tracer_slot_tally(const Tracer *tracer, const AnyVTable *vtable, size_t offset);

/* How many calls went through any vtable of the type. */
size_t tracer_type_calls(const Tracer *tracer, const Type *type);

void tracer_reset_tallies(Tracer *tracer);

/* The last gesture: a press with its moves and its release, or a key with its text. */

enum { MAX_GESTURE_EVENTS = 12, MAX_GESTURE_STATES = 6 };

typedef struct {
    const char *name; /* see input_name */
    size_t count;     /* moves that leave the tool's state alone are one event: the last of them */
    bool changes_state;
    CallList handling, repainting;
} TracedEvent;

typedef struct {
    char title[64];
    TracedEvent events[MAX_GESTURE_EVENTS];
    size_t event_count;
    DynAny states[MAX_GESTURE_STATES]; /* the tool's boxes in turn; all but the last are dropped */
    size_t state_count;
} Gesture;

const Gesture *tracer_gesture(const Tracer *tracer);

/* Forgets the last gesture. `state` is the tool's. */
void tracer_begin_gesture(Tracer *tracer, const char *title, DynAny state);

/* Calls are listed only between a begin and an end. The first repaint after an event is its own. */
void tracer_begin_event(Tracer *tracer, const char *name, bool is_move);
void tracer_end_event(Tracer *tracer, DynAny state);
void tracer_begin_repaint(Tracer *tracer);
void tracer_end_repaint(Tracer *tracer);
