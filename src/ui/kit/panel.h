/* The Panel trait: a part of the interface that keeps something from frame to frame. */
#pragma once

#include "ui/kit/builder.h"

enum { LAYERS_WIDTH = 224, VARIABLES_WIDTH = 272, PROPERTIES_WIDTH = 270, FIND_BAR_HEIGHT = 74 };

typedef struct {
    AnyVTable any;
    /* Called in every pass. It places nothing while it is not shown. */
    void (*build)(void *self, Ui *ui);
    /* Sees each event before the controls and the canvas do, unless a dialog or a menu is open or
     * the canvas has the pointer. Returns whether it takes the event. Default: it takes none. */
    bool (*handle)(void *self, Ui *ui, const InputEvent *event);
    /* Paints, on screen, over all controls. Default: nothing. */
    void (*paint_over)(const void *self, const Ui *ui, DynPainter painter);
    /* When it must be built again although no event has come. Default: never. */
    int64_t (*next_tick)(const void *self, const Ui *ui);
} PanelVTable;

DECLARE_DYN(Panel);

BoxPanel layers_panel_new(void);
BoxPanel property_panel_new(void);
BoxPanel find_bar_new(void);
BoxPanel format_bar_new(void);
BoxPanel background_panel_new(void);
BoxPanel variables_panel_new(void);
BoxPanel formula_help_new(void);
BoxPanel overlay_panel_new(void);

/* The right edge of the panel of layers or of variables; 0 while neither is shown. */
double layers_panel_edge(const Editor *editor);

/* The box of the overlay's panel; nowhere while the overlay is closed. */
Rect overlay_panel_box(const Editor *editor, Size window);
