#include "ui/kit/art.h"

#include "object/object.h"
#include "object/widget.h"

/* It is never saved or cloned, so it needs no properties. */
typedef struct {
    Picture *picture;
    Point origin;
} Art;

static void art_drop(void *self) {
    Art *art = self;
    picture_unref(art->picture);
}

static void art_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Art *art = self;
    (void)context;
    paint_push_transform(painter, transform_scaling(1, point_scale(art->origin, -1)));
    picture_replay(art->picture, painter);
    paint_pop(painter);
}

static const ObjectType art_type;

static const DrawVTable art_vtable = {
    .any = VTABLE_HEAD(Art, art_drop, &art_type.type),
    .draw = art_draw,
    .hit = widget_hit_box,

};

static const ObjectType art_type = {
    .type = TYPE("art", Art, {&draw_trait, &art_vtable.any}),
    .properties = (const Property[]){{0}},
};

BoxDraw art_new(Picture *picture, Point origin) {
    return (BoxDraw){.any = box_from(&art_vtable.any, &(Art){picture, origin})};
}

bool interface_objects_equal(DynDraw a, DynDraw b) {
    const Art *first = dyn_downcast(a.any, &art_type.type),
              *second = dyn_downcast(b.any, &art_type.type);
    return first && second ? picture_equal(first->picture, second->picture) : object_equal(a, b);
}
