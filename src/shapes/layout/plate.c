#include "shapes/layout/plate.h"

const char *const flow_directions[] = {"none", "down", "right", NULL};
const char *const flow_aligns[] = {"start", "center", "end", "stretch", NULL};
const char *const flow_justifications[] = {"start", "center", "end", "apart", NULL};

bool plate_is_loose(const void *self) {
    return plate_flow(self).direction == FLOW_NONE;
}

void plate_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Plate *plate = self;
    if (color_is_visible(plate->fill) || color_is_visible(plate->stroke))
        paint_plate(painter, rect_of_size(context->size), plate->radius, plate->fill,
                    plate->stroke);
}

bool plate_hit(const void *self, const DrawContext *context, Point point, double reach) {
    (void)self;
    return rect_contains(rect_grown(rect_of_size(context->size), reach), point);
}

Rect plate_bounds(const void *self, const DrawContext *context) {
    (void)self;
    return rect_grown(rect_of_size(context->size), 1);
}

Path plate_outline(const void *self, const DrawContext *context) {
    const Plate *plate = self;
    return path_box(rect_of_size(context->size), plate->radius);
}

Flow plate_flow(const void *self) {
    const Plate *plate = self;
    return plate->flow;
}
