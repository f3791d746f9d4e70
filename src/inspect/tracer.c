#include "inspect/tracer.h"

#include "object/object.h"
#include "paint/picture.h"

#include <string.h>
#include <time.h>

typedef struct {
    Tally *tally;   /* may be NULL */
    CallList *list; /* may be NULL */
    int64_t began;
} OpenCall;

struct Tracer {
    DynObserver observer, lister;
    GHashTable *tallies; /* Tally, by the address of a slot */
    GArray *open;        /* of OpenCall */
    const AnyVTable *recorder;
    Gesture gesture;
    CallList *list; /* where calls go now; may be NULL */
    bool awaits_repaint;
};

int64_t nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static const void *slot_address(const AnyVTable *vtable, size_t offset) {
    return (const char *)vtable + offset;
}

static void open_call(Tracer *tracer, Call call, Tally *tally) {
    /* Painters are not traced, and the drop of one would follow every draw. */
    CallList *list = call.object.vtable == tracer->recorder ? NULL : tracer->list;
    if (list)
        call_list_enter(list, call);
    g_array_append_vals(tracer->open, &(OpenCall){tally, list, nanoseconds_now()}, 1);
}

static void list_call(void *self, Call call) {
    open_call(self, call, NULL);
}

static bool holds_secret(DynAny any) {
    const DynDraw object = {.any = {any.data, type_vtable(any.vtable->type, &draw_trait)}};
    if (!object.vtable)
        return false;
    for (const Property *property = object_type(object)->properties; property->name; property++)
        if (property_is_secret(property, object.data))
            return true;
    return false;
}

static void count_and_list_call(void *self, Call call) {
    if (holds_secret(call.object)) { /* a count would tell how many keys a password took */
        list_call(self, call);
        return;
    }
    Tracer *tracer = self;
    const void *slot = slot_address(call.object.vtable, call.offset);
    Tally *tally = g_hash_table_lookup(tracer->tallies, slot);
    if (!tally) {
        tally = g_new0(Tally, 1);
        g_hash_table_insert(tracer->tallies, (void *)slot, tally);
    }
    tally->calls++;
    open_call(tracer, call, tally);
}

static void end_call(void *self, const char *result) {
    Tracer *tracer = self;
    const OpenCall ended = g_array_index(tracer->open, OpenCall, tracer->open->len - 1);
    const int64_t nanoseconds = nanoseconds_now() - ended.began;
    g_array_set_size(tracer->open, tracer->open->len - 1);
    if (ended.tally)
        ended.tally->nanoseconds += nanoseconds;
    if (ended.list)
        call_list_leave(ended.list, result, nanoseconds);
}

static const ObserverVTable observer_vtable = {VTABLE_HEAD_OF(Tracer, NULL), count_and_list_call,
                                               end_call};
static const ObserverVTable lister_vtable = {VTABLE_HEAD_OF(Tracer, NULL), list_call, end_call};

Tracer *tracer_new(void) {
    Tracer *tracer = g_new0(Tracer, 1);
    tracer->observer = (DynObserver){.data = tracer, .vtable = &observer_vtable};
    tracer->lister = (DynObserver){.data = tracer, .vtable = &lister_vtable};
    tracer->tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tracer->open = g_array_new(FALSE, FALSE, sizeof(OpenCall));
    BoxPainter recorder = recorder_new();
    tracer->recorder = recorder.any.vtable;
    box_drop(&recorder.any);
    return tracer;
}

void tracer_free(Tracer *tracer) {
    g_hash_table_unref(tracer->tallies);
    g_array_unref(tracer->open);
    g_free(tracer);
}

const DynObserver *tracer_observer(const Tracer *tracer) {
    return &tracer->observer;
}

const DynObserver *tracer_lister(const Tracer *tracer) {
    return &tracer->lister;
}

Tally tracer_slot_tally(const Tracer *tracer, const AnyVTable *vtable, size_t offset) {
    const Tally *tally = g_hash_table_lookup(tracer->tallies, slot_address(vtable, offset));
    return tally ? *tally : (Tally){0};
}

size_t tracer_type_calls(const Tracer *tracer, const Type *type) {
    size_t calls = 0;
    for (const Impl *impl = type->impls; impl && impl->trait; impl++)
        for (size_t i = 0, count = trait_slot_count(impl->trait); i < count; i++)
            calls +=
                tracer_slot_tally(tracer, impl->vtable, trait_slot(impl->trait, i)->offset).calls;
    return calls;
}

/* They are zeroed and not removed, since a call that is open points to one. */
static void reset_tally(void *slot, void *tally, void *unused) {
    (void)slot, (void)unused;
    *(Tally *)tally = (Tally){0};
}

void tracer_reset_tallies(Tracer *tracer) {
    g_hash_table_foreach(tracer->tallies, reset_tally, NULL);
}

const Gesture *tracer_gesture(const Tracer *tracer) {
    return &tracer->gesture;
}

void tracer_begin_gesture(Tracer *tracer, const char *title, DynAny state) {
    Gesture *gesture = &tracer->gesture;
    g_strlcpy(gesture->title, title, sizeof gesture->title);
    gesture->event_count = 0;
    gesture->states[0] = state;
    gesture->state_count = 1;
}

static TracedEvent *last_event(Tracer *tracer) {
    return &tracer->gesture.events[tracer->gesture.event_count - 1];
}

void tracer_begin_event(Tracer *tracer, const char *name, bool is_move) {
    Gesture *gesture = &tracer->gesture;
    const bool repeats = is_move && gesture->event_count > 0 &&
                         !last_event(tracer)->changes_state &&
                         strcmp(last_event(tracer)->name, name) == 0;
    const size_t count = repeats ? last_event(tracer)->count + 1 : 1;
    if (!repeats && gesture->event_count < MAX_GESTURE_EVENTS)
        gesture->event_count++;
    *last_event(tracer) = (TracedEvent){name, count, .changes_state = false};
    tracer->list = &last_event(tracer)->handling;
}

void tracer_end_event(Tracer *tracer, DynAny state) {
    Gesture *gesture = &tracer->gesture;
    const DynAny before = gesture->states[gesture->state_count - 1];
    if (state.data != before.data || state.vtable != before.vtable) {
        last_event(tracer)->changes_state = true;
        gesture->state_count = MIN(gesture->state_count + 1, MAX_GESTURE_STATES);
        gesture->states[gesture->state_count - 1] = state;
    }
    tracer->list = NULL;
    tracer->awaits_repaint = true;
}

void tracer_begin_repaint(Tracer *tracer) {
    tracer->list = tracer->awaits_repaint ? &last_event(tracer)->repainting : NULL;
}

void tracer_end_repaint(Tracer *tracer) {
    tracer->list = NULL;
    tracer->awaits_repaint = false;
}
