/* Calls in the order that they began, nested, with repeats folded, in a fixed amount of memory. */
#pragma once

#include "trait/trace.h"

enum { MAX_LISTED_CALLS = 256, MAX_CALL_DEPTH = 16 };

typedef struct {
    Call call; /* the first, if it stands for several; its data may since have been freed */
    const char *result;
    unsigned depth;
    size_t count;          /* how many calls it stands for */
    bool has_many_objects; /* they were not all on the same data */
    size_t cycle;          /* if several calls from here on took turns, how many rows they fill */
    int64_t nanoseconds;   /* the total, including the calls that they made */
} ListedCall;

/* All zero is an empty list. */
typedef struct {
    ListedCall calls[MAX_LISTED_CALLS];
    size_t length;
    size_t total;    /* every call, folded or not, listed or not */
    size_t unlisted; /* the calls that there was no room for */
    size_t open[MAX_CALL_DEPTH];
    unsigned depth, unlisted_depth;
} CallList;

void call_list_enter(CallList *list, Call call);

/* The call that ends is folded into the one before it, if both went to the same slot of the same
 * table, with the same argument and result, and made the same calls in turn. So is a short run of
 * calls that repeats the run before it. */
void call_list_leave(CallList *list, const char *result, int64_t nanoseconds);

const Slot *call_slot(const Call *call);

/* The function in the slot. 0 if the slot is NULL, so that the dispatch function stood in. */
uintptr_t call_function(const Call *call);
