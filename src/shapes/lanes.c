/* Swimlanes: a container whose children are zones, which scene/resolve keeps side by side. */
#include "object/container.h"
#include "shapes/shape.h"

typedef enum { LANES_DOWN, LANES_RIGHT } LaneDirection;

typedef struct {
    Color fill;
    int direction;
} Lanes;

static const char *const direction_names[] = {"down", "right", NULL};

static const Property properties[] = {
    {PROPERTY(Lanes, direction, PROPERTY_CHOICE, int), .choices = direction_names},
    {FILL(Lanes, COLOR_WHITE)},
    {0},
};

static void lanes_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Lanes *lanes = self;
    paint_fill(painter, path_box(rect_of_size(context->size), 0), lanes->fill);
}

/* Only on its edge: a lane is picked by its title. */
static bool lanes_hit(const void *self, const DrawContext *context, Point point, double reach) {
    const Path edge = path_box(rect_of_size(context->size), 0);
    (void)self;
    return path_distance(&edge, point) <= reach;
}

static size_t lanes_drop_index(const void *self, const Child *children, size_t count, Point at) {
    const Lanes *lanes = self;
    size_t before = 0;
    for (; before < count; before++) {
        const Point center = rect_center(children[before].box);
        if (lanes->direction == LANES_DOWN ? at.y < center.y : at.x < center.x)
            break;
    }
    return before;
}

static LaneBand lanes_band(const void *self) {
    const Lanes *lanes = self;
    return lanes->direction == LANES_DOWN ? BAND_LEFT : BAND_TOP;
}

static void lanes_furnish_columns(void *self) {
    Lanes *lanes = self;
    lanes->direction = LANES_RIGHT;
}

extern const ObjectType lanes_type;

static const DrawVTable lanes_vtable = {
    .any = VTABLE_HEAD(Lanes, NULL, &lanes_type.type),
    .draw = lanes_draw,
    .hit = lanes_hit,
};

static const ContainerVTable lanes_container = {
    .any = VTABLE_HEAD(Lanes, NULL, &lanes_type.type),
    .flags = TAKES_DROPS | HOLDS_LANES,
    .drop_index = lanes_drop_index,
    .band = lanes_band,
};

const ObjectType lanes_type = {
    .type = TYPE("lanes", Lanes, {&draw_trait, &lanes_vtable.any},
                 {&container_trait, &lanes_container.any}),
    .title = "Swimlanes",
    .icon = "B2 3 16 14 1 M2 7.7 H18 M2 12.3 H18 M5.5 3 V17",
    .properties = properties,
    .size = {720, 420},
    .section = "Diagrams",
    .presets = (const Preset[]){{.name = "lane_columns",
                                 .title = "Upright lanes",
                                 .size = {660, 480},
                                 .furnish = lanes_furnish_columns},
                                {0}},
};
