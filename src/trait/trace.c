#include "trait/trace.h"

_Thread_local const DynObserver *trace_observer;

const DynObserver *trace_replace(const DynObserver *observer) {
    const DynObserver *outer = trace_observer;
    trace_observer = observer;
    return outer;
}

void trace_restore(const DynObserver *const *outer) {
    trace_observer = *outer;
}
