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
    /* Ends the latest call that has not ended. `result` may be NULL. */
    void (*leave)(void *self, const char *result);
} ObserverVTable;

DECLARE_DYN(Observer);

/* NULL while nobody watches. Each thread has its own, so the workers are never watched. */
extern _Thread_local const DynObserver *trace_observer;

/* For an object whose table has `slot` as a member. */
#define TRACE(object, trait, slot) TRACE_WITH(object, trait, slot, NULL)

/* `argument` is evaluated only for an observer. */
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

/* The rest serves those macros. */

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
