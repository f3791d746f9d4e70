/* A Clipboard that wraps the real one. Another program can take seconds to answer a paste; this
 * holds the answer back until it cuts into no drag, typing or dialog. */
#pragma once

#include "interact/clipboard.h"

typedef struct Editor Editor;

typedef struct {
    Editor *editor;
    DynClipboard inner;
    BoxReceiver receiver; /* empty unless an answer is waiting */
    Pasted answer;
} LatePaste;

DynClipboard late_paste_clipboard(LatePaste *late);

/* Drops the answer that is waiting, if any. */
void late_paste_forget(LatePaste *late);

void late_paste_tick(LatePaste *late);
int64_t late_paste_next_tick(const LatePaste *late);
