#include "ui/panel.h"

static void build(void *self, Ui *ui) {
    (void)self, (void)ui;
}

static const PanelVTable vtable = {.any = VTABLE_HEAD_OF(Unit, NULL), .build = build};

BoxPanel find_bar_new(void) {
    return (BoxPanel){.any = box_new(&vtable.any)};
}
