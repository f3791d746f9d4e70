/* Long work that takes turns with its caller. It has a thread for the sake of a stack, but the two
 * never run at once, so it may use symbols, Pango and plug-ins just as the UI thread does. */
#pragma once

#include "scene/progress.h"

typedef struct Coroutine Coroutine;

/* Nothing runs until the first turn. The work gives way when it reports its progress, which is
 * also its thread's `progress_here`. */
Coroutine *coroutine_new(void (*work)(void *data, Progress *progress), void *data);

/* Lets it work for about that long. Returns whether it has ended. */
bool coroutine_resume(Coroutine *coroutine, int milliseconds);

Progress *coroutine_progress(Coroutine *coroutine);

/* Cancels work that has not ended, and waits until it has. */
void coroutine_free(Coroutine *coroutine);
