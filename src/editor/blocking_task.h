/* Work that may take long. It runs on another thread while this one waits and, once that has taken
 * a while, keeps a busy indicator up.
 *
 * The waiting thread handles no event and runs no source. So the work may use the editor, symbols
 * and Pango, though not SDL or the clipboard, and no edit can come in the middle of it. */
#pragma once

#include "formats/drawing.h"

typedef struct {
    const char *title;
    double seconds;  /* since the busy indicator went up */
    double fraction; /* how much is done; 0 if the work does not say */
    bool can_stop;
} TaskStatus;

/* BusyIndicator: the trait of what shows a task's progress. It is called while the work runs, so it
 * must use nothing that the work may. */
typedef struct {
    AnyVTable any;
    /* Called for each frame. Returns whether the user has asked to stop, where that is offered. */
    bool (*show)(void *self, TaskStatus status);
    void (*hide)(void *self);
} BusyIndicatorVTable;

DECLARE_DYN(BusyIndicator);

/* Work that is done sooner shows no progress. */
enum { QUIET_WORK_MS = 100 };

/* Borrows the busy indicator, of which a process has one as it has one window. All zero is none. */
void blocking_tasks_set_indicator(DynBusyIndicator indicator);

/* Runs `work`, and returns when it is done. A blocking task within another is part of it. */
void blocking_task_run(const char *title, void (*work)(void *data), void *data);

/* Like blocking_task_run, for work that the user may stop, which cancels its `progress_here`. If
 * they did, this returns false, and whatever the work made is to be dropped. */
bool blocking_task_try(const char *title, void (*work)(void *data), void *data);

/* As blocking_task_run, under a title such as "Saving a.dyndraw". */
void blocking_task_run_on_file(const char *verb, const char *path, void (*work)(void *data),
                               void *data);

/* These bracket a part of a blocking task that the user may stop, since it changes nothing. If they
 * did, task_end_stoppable returns false and replaces the error. */
void task_begin_stoppable(void);
bool task_end_stoppable(GError **error);

/* Reads a drawing, as a part of a blocking task that the user may stop. */
Drawing *task_read_drawing(DrawingReader *read, GBytes *bytes, const char *name, GError **error);

/* Replaces the error with one that says that the user stopped the task, and returns false. */
bool task_fail_as_stopped(GError **error);
bool task_was_stopped(const GError *error);

/* Waits for the running task, if any. It is for an exit handler, since the window can be lost while
 * the busy indicator is up. */
void blocking_task_await(void);
