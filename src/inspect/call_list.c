#include "inspect/call_list.h"

#include <glib.h>

enum { LONGEST_RUN = 8 };

void call_list_enter(CallList *list, Call call) {
    list->total++;
    /* After a gap, a call could seem to repeat or follow one that it did not. */
    if (list->unlisted > 0 || list->length == MAX_LISTED_CALLS || list->depth == MAX_CALL_DEPTH) {
        list->unlisted++;
        list->unlisted_depth++;
        return;
    }
    list->calls[list->length] = (ListedCall){call, .depth = list->depth, .count = 1};
    list->open[list->depth++] = list->length++;
}

static bool is_repeat(const ListedCall *a, const ListedCall *b) {
    return a->call.object.vtable == b->call.object.vtable && a->call.offset == b->call.offset &&
           a->depth == b->depth && g_strcmp0(a->call.argument, b->call.argument) == 0 &&
           g_strcmp0(a->result, b->result) == 0;
}

/* The calls from `first` to the end are a run of whole calls, with those that they made. */
static bool fold(CallList *list, size_t first, bool is_one_call) {
    const size_t span = list->length - first;
    if (span > first)
        return false;
    const ListedCall *later = &list->calls[first];
    ListedCall *earlier = &list->calls[first - span];
    for (size_t i = 0; i < span; i++)
        if (!is_repeat(&earlier[i], &later[i]))
            return false;
    for (size_t i = 0; i < span; i++) {
        earlier[i].count += later[i].count;
        earlier[i].nanoseconds += later[i].nanoseconds;
        earlier[i].has_many_objects |=
            later[i].has_many_objects || earlier[i].call.object.data != later[i].call.object.data;
    }
    if (!is_one_call)
        earlier->cycle = span;
    list->length = first;
    return true;
}

static void fold_shortest_run(CallList *list, size_t ended) {
    size_t run = 0;
    for (size_t i = ended + 1; i-- > 0 && list->calls[i].depth >= list->depth && run < LONGEST_RUN;)
        if (list->calls[i].depth == list->depth && fold(list, i, ++run == 1))
            return;
}

void call_list_leave(CallList *list, const char *result, int64_t nanoseconds) {
    if (list->unlisted_depth > 0) {
        list->unlisted_depth--;
        return;
    }
    const size_t ended = list->open[--list->depth];
    list->calls[ended].result = result;
    list->calls[ended].nanoseconds = nanoseconds;
    if (list->unlisted == 0)
        fold_shortest_run(list, ended);
}

const Slot *call_slot(const Call *call) {
    size_t position = 0;
    while (trait_slot(call->trait, position)->offset != call->offset)
        position++;
    return trait_slot(call->trait, position);
}

uintptr_t call_function(const Call *call) {
    return vtable_read(call->object.vtable, call_slot(call));
}
