/* A frame: a screen that clips its children. */
#include "object/sizes.h"
#include "shapes/layout/plate.h"

typedef struct {
    Plate plate;
    bool scrolls;
} Frame;

/* A stack always does. */
static bool frame_is_stack(const void *self) {
    return !plate_is_loose(self);
}

static const Property properties[] = {
    PLATE_PROPERTIES(COLOR_WHITE, 0xd1d5dbff, FLOW_NONE),
    {FLAG(Frame, scrolls), .purpose = PURPOSE_SCROLLS, .is_unused = frame_is_stack,
     .panel.section = PANEL_LAYOUT},
    {0},
};

/* Only on its edge, so that a drag inside selects its children. */
static bool frame_hit(const void *self, const DrawContext *context, Point point, double reach) {
    const Path edge = plate_outline(self, context);
    return path_distance(&edge, point) <= reach;
}

static const NamedSize *frame_sizes(const void *self) {
    static const NamedSize sizes[] = {
        {"Phone", {390, 844}}, {"Tablet", {820, 1180}}, {"Desktop", {1440, 900}}, {0}};
    (void)self;
    return sizes;
}

extern const ObjectType frame_type;

static const DrawVTable frame_vtable = {
    .any = VTABLE_HEAD(Frame, NULL, &frame_type.type),
    .draw = plate_draw,
    .hit = frame_hit,
    .outline = plate_outline,
};

static const ContainerVTable frame_container = {
    .any = VTABLE_HEAD(Frame, NULL, &frame_type.type),
    .flags = CLIPS_CHILDREN | TAKES_DROPS | IS_SCREEN,
    .flow = plate_flow,
};

static const SizesVTable frame_sizes_vtable = {
    .any = VTABLE_HEAD(Frame, NULL, &frame_type.type),
    .list = frame_sizes,
};

const ObjectType frame_type = {
    .type = TYPE("frame", Frame, {&draw_trait, &frame_vtable.any},
                 {&container_trait, &frame_container.any}, {&sizes_trait, &frame_sizes_vtable.any}),
    .title = "Frame",
    .icon = "M6.5 3 V17 M13.5 3 V17 M3 6.5 H17 M3 13.5 H17",
    .properties = properties,
    .size = {360, 500},
};
