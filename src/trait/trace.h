/* Lets an observer watch dynamic dispatch. A dispatch function starts with TRACE, which reports the
 * call, and reports its end when the function returns. With no observer, that is one test of a
 * pointer. Types know nothing of this. */
#pragma once

#include "trait/type.h"

/* One call through a vtable. The texts are static, so nothing that a user typed can be in them. */
typedef struct {
    DynAny object;
    const Trait *trait;
    size_t offset;        /* of the slot, in the table */
    const char *argument; /* may be NULL */
} Call;

typedef struct {
    AnyVTable any;
    void (*enter)(void *self, Call call);
    /* Ends the innermost call that is still open. `result` may be NULL. */
    void (*leave)(void *self, const char *result);
} ObserverVTable;

DECLARE_DYN(Observer);

/* The observer, or NULL. Each thread has its own, so the workers are never watched. */
extern _Thread_local const DynObserver *trace_observer;

/* Reports a call of `slot`, which is a member of the object's vtable. */
#define TRACE(object, trait, slot) TRACE_WITH(object, trait, slot, NULL)

/* Like TRACE, with a word for the call's argument, which is evaluated only for an observer. */
#define TRACE_WITH(object, trait, slot, argument)                                                  \
    __attribute__((cleanup(trace_leave))) Traced traced = {trace_observer, NULL};                  \
    if (__builtin_expect(traced.observer != NULL, 0))                                              \
    traced.observer->vtable->enter(traced.observer->data,                                          \
                                   (Call){{(object).data, (const AnyVTable *)(object).vtable},     \
                                          &(trait),                                                \
                                          offsetof(__typeof__(*(object).vtable), slot),            \
                                          (argument)})

/* Says in a word what the traced call returns. */
#define TRACE_RESULT(word) (traced.result = traced.observer ? (word) : NULL)

/* Until the end of the block, calls are reported to `observer`, or if that is NULL to nobody. */
#define TRACE_TO(observer)                                                                         \
    __attribute__((cleanup(trace_restore), unused)) const DynObserver *outer_observer =            \
        trace_replace(observer)

/* The declarations below are only for the TRACE macros. */

typedef struct {
    const DynObserver *observer;
    const char *result;
} Traced;

static inline void trace_leave(const Traced *traced) {
    if (__builtin_expect(traced->observer != NULL, 0))
        traced->observer->vtable->leave(traced->observer->data, traced->result);
}

const DynObserver *trace_replace(const DynObserver *observer);
void trace_restore(const DynObserver *const *outer);
