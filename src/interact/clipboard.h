/* The Clipboard trait, so that nothing below app/ knows the window system. */
#pragma once

#include "trait/type.h"

typedef struct {
    AnyVTable any;
    char *(*get_text)(void *self); /* valid UTF-8, for the caller to free; never NULL */
    void (*set_text)(void *self, const char *text);
} ClipboardVTable;

DECLARE_DYN(Clipboard);

static inline char *clipboard_get_text(DynClipboard clipboard) {
    return clipboard.vtable->get_text(clipboard.data);
}

static inline void clipboard_set_text(DynClipboard clipboard, const char *text) {
    clipboard.vtable->set_text(clipboard.data, text);
}
