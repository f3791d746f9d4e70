#include "catalog/placeholder.h"

#include "object/object.h"

/* Its other keys stay with its node, as unknown keys of any object do. */
typedef struct {
    Symbol missing_type;
} Placeholder;

static const Property properties[] = {{0}};

static Size placeholder_measure(const void *self, const DrawContext *context) {
    const Size given = context->size;
    (void)self;
    return (Size){given.w > 0 ? given.w : 120, given.h > 0 ? given.h : 60};
}

static void placeholder_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Placeholder *placeholder = self;
    const Rect box = rect_of_size(placeholder_measure(self, context));
    const Color ink = context->theme->muted;
    paint_fill(painter, path_box(box, 6), color_faded(ink, 0.08));
    paint_stroke(painter, path_box(box, 6), (Stroke){ink, 1, DASH_DASHED});
    paint_text(painter, symbol_text(placeholder->missing_type),
               (TextStyle){.size = 13, .align = ALIGN_CENTER, .fit = TEXT_ELLIPSIS, .width = box.w},
               rect_center(box), (Point){0.5, 0.5}, ink);
}

static const DrawVTable placeholder_vtable = {
    .any = VTABLE_HEAD(Placeholder, NULL, &placeholder_type.type),
    .draw = placeholder_draw,
    .measure = placeholder_measure,
};

const ObjectType placeholder_type = {
    .type = TYPE("placeholder", Placeholder, {&draw_trait, &placeholder_vtable.any}),
    .title = "Unknown type",
    .icon = "B3 3 14 14 2 M8 8 C8 5.5 12 5.5 12 8 C12 9.5 10 9.5 10 11 M10 13.5 V13.6",
    .properties = properties,
};

BoxDraw placeholder_new(const char *missing_type) {
    const Placeholder placeholder = {symbol_intern(missing_type)};
    return (BoxDraw){.any = box_from(&placeholder_vtable.any, &placeholder)};
}

bool object_is_placeholder(DynDraw object) {
    return dyn_downcast(object.any, &placeholder_type.type) != NULL;
}

const char *object_saved_type(DynDraw object) {
    const Placeholder *placeholder = dyn_downcast(object.any, &placeholder_type.type);
    return placeholder ? symbol_text(placeholder->missing_type) : object_type(object)->type.name;
}
