/* The OverlayTab trait: one tab of the overlay's panel. */
#pragma once

#include "ui/overlay/page.h"

typedef struct {
    AnyVTable any;
    const char *title;
    /* Writes the tab down the page, in every pass while it is shown. The panel scrolls it. */
    void (*build)(void *self, Page *page);
    /* Sees a key first, while the panel has the keyboard. Returns whether it takes it. Default: it
     * takes none. */
    bool (*handle)(void *self, Ui *ui, const InputEvent *event);
    /* When it must be built again although no event has come. Default: never. */
    int64_t (*next_tick)(const void *self, const Ui *ui);
} OverlayTabVTable;

DECLARE_DYN(OverlayTab);

BoxOverlayTab object_tab_new(void);
BoxOverlayTab scene_tab_new(void);
BoxOverlayTab types_tab_new(void);
BoxOverlayTab calls_tab_new(void);
BoxOverlayTab frame_tab_new(void);
BoxOverlayTab cost_tab_new(void);
