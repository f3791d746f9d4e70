/* A plug-in connector, whose keys are not the arrow's, and a chip with pins for it to join. */
#include "catalog/dyndraw.h"

typedef struct {
    const Points *path;
    Id source, sink;
    bool is_square;
} Wire;

static const Property wire_properties[] = {
    {PROPERTY(Wire, path, PROPERTY_POINTS, const Points *)},
    {PROPERTY(Wire, source, PROPERTY_ID, Id)},
    {PROPERTY(Wire, sink, PROPERTY_ID, Id)},
    {FLAG(Wire, is_square)},
    {0},
};

static void wire_drop(void *self) {
    properties_release(wire_properties, self);
}

static void wire_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Wire *wire = self;
    g_autofree Point *at = points_place(wire->path, rect_of_size(context->size));
    g_auto(Path) line = path_polyline(at, LIST_COUNT(wire->path));
    paint_stroke(painter, line, (Stroke){.color = 0x16a34aff, .width = 2});
}

static Attachment wire_attachment(const void *self, ConnectorEnd end) {
    const Wire *wire = self;
    return (Attachment){.target = end == END_FROM ? wire->source : wire->sink,
                        .aim = AIM_AT_MIDDLE};
}

static void wire_attach(void *self, ConnectorEnd end, Attachment attachment) {
    Wire *wire = self;
    *(end == END_FROM ? &wire->source : &wire->sink) = attachment.target;
}

static Routing wire_routing(const void *self) {
    const Wire *wire = self;
    return wire->is_square ? ROUTE_ELBOW : ROUTE_STRAIGHT;
}

static const ObjectType wire_type;

static const DrawVTable wire_vtable = {.any = VTABLE_HEAD(Wire, wire_drop, &wire_type.type),
                                       .draw = wire_draw};

static const ConnectorVTable wire_connector = {
    .any = VTABLE_HEAD(Wire, wire_drop, &wire_type.type),
    .attachment = wire_attachment,
    .attach = wire_attach,
    .routing = wire_routing,
};

static const ObjectType wire_type = {
    .type = TYPE("wire", Wire, {&draw_trait, &wire_vtable.any},
                 {&connector_trait, &wire_connector.any}),
    .title = "Wire",
    .icon = "M3 15 H10 V5 H17",
    .properties = wire_properties,
    .size = {100, 0},
};

static void chip_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self;
    paint_fill(painter, path_box(rect_of_size(context->size), 0), 0x334155ff);
}

static size_t chip_ports(const void *self, const DrawContext *context, Port *ports) {
    (void)self;
    const Size size = context->size;
    ports[0] = (Port){.name = "in", .at = {0, size.h / 4}, .heading = {-1, 0}};
    ports[1] = (Port){.name = "out", .at = {size.w, size.h / 4}, .heading = {1, 0}};
    ports[2] = (Port){.name = "ground", .at = {size.w, 3 * size.h / 4}, .heading = {1, 0}};
    return 3;
}

static const ObjectType chip_type;

static const DrawVTable chip_vtable = {.any = VTABLE_HEAD(Unit, NULL, &chip_type.type),
                                       .draw = chip_draw};

static const PortsVTable chip_pins = {.any = VTABLE_HEAD(Unit, NULL, &chip_type.type),
                                      .list = chip_ports};

static const ObjectType chip_type = {
    .type = TYPE("chip", Unit, {&draw_trait, &chip_vtable.any}, {&ports_trait, &chip_pins.any}),
    .title = "Chip",
    .icon = "B5 4 10 12 1",
    .properties = (const Property[]){{0}},
    .size = {80, 80},
};

DYNDRAW_PLUGIN(&wire_type, &chip_type);
