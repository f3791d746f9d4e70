/* The conformance suite: the rules that the rest of the program relies on every type to keep. */
#pragma once

#include "object/draw.h"

/* Tries objects of the type with initial, furnished and random values, in several sizes and states.
 * Returns an array of strings, one for each rule that is broken, with the first case that broke it.
 * The cases are the same on every run.
 *
 * Loading finds types by name, so this registers the type if it is sound and not yet registered. */
GPtrArray *conform_check(const ObjectType *type);

/* A callback that is told of each case before it is tried. */
typedef struct {
    void (*start)(void *context, const char *circumstances);
    void *context;
} CaseWatcher;

GPtrArray *conform_check_watched(const ObjectType *type, CaseWatcher watcher);
