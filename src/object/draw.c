#include "object/draw.h"

#include "paint/effects/sketch.h"
#include "trait/trace.h"

#include <string.h>

const Trait draw_trait = {
    .name = "Draw",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(DrawVTable, draw, SLOT_REQUIRED),
            SLOT(DrawVTable, hit, SLOT_DEFAULTED),
            SLOT(DrawVTable, bounds, SLOT_DEFAULTED),
            SLOT(DrawVTable, outline, SLOT_DEFAULTED),
            SLOT(DrawVTable, measure, SLOT_DEFAULTED),
            {0},
        },
};

void draw_paint(DynDraw object, const DrawContext *context, DynPainter painter) {
    TRACE(object, draw_trait, draw);
    Sketcher sketcher = {painter, context->seed};
    object.vtable->draw(object.data, context,
                        context->look == LOOK_SKETCH ? sketcher_painter(&sketcher) : painter);
}

Picture *draw_record(DynDraw object, const DrawContext *context) {
    BoxPainter recorder = recorder_new();
    draw_paint(object, context, recorder.ref);
    return recorder_finish(&recorder);
}

static bool hits_ink(DynDraw object, const DrawContext *context, Point point, double reach) {
    g_autoptr(Picture) picture = draw_record(object, context);
    return picture_hit(picture, point, reach);
}

bool draw_hit(DynDraw object, const DrawContext *context, Point point, double reach) {
    TRACE(object, draw_trait, hit);
    const bool is_hit = object.vtable->hit ? object.vtable->hit(object.data, context, point, reach)
                                           : hits_ink(object, context, point, reach);
    TRACE_RESULT(is_hit ? "true" : "false");
    return is_hit;
}

Rect draw_bounds(DynDraw object, const DrawContext *context) {
    TRACE(object, draw_trait, bounds);
    if (object.vtable->bounds)
        return rect_grown(object.vtable->bounds(object.data, context),
                          context->look == LOOK_SKETCH ? SKETCH_REACH : 0);
    g_autoptr(Picture) picture = draw_record(object, context);
    return picture_bounds(picture);
}

Path draw_outline(DynDraw object, const DrawContext *context) {
    TRACE(object, draw_trait, outline);
    if (object.vtable->outline)
        return object.vtable->outline(object.data, context);
    return path_box(rect_of_size(context->size), 0);
}

Size draw_measure(DynDraw object, const DrawContext *context) {
    TRACE(object, draw_trait, measure);
    return object.vtable->measure ? object.vtable->measure(object.data, context) : context->size;
}

bool draw_takes_own_size(DynDraw object) {
    return object.vtable->measure != NULL;
}

bool draw_is_picked_by_ink(DynDraw object) {
    return object.vtable->hit == NULL;
}

const char *draw_font(const DrawContext *context, const char *font) {
    const bool is_default = !font || strcmp(font, FONT_DEFAULT) == 0;
    return context->look == LOOK_SKETCH && is_default ? FONT_SKETCH : font;
}
