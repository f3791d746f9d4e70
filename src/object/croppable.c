#include "object/croppable.h"

#include "trait/shared.h"
#include "trait/trace.h"

const Trait croppable_trait = {
    .name = "Croppable",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(CroppableVTable, cutout, SLOT_REQUIRED),
            SLOT(CroppableVTable, set_cutout, SLOT_REQUIRED),
            {0},
        },
};

DynCroppable croppable_of(DynDraw object) {
    return (DynCroppable){.any = dyn_query(object.any, &croppable_trait)};
}

Cutout croppable_cutout(DynCroppable croppable) {
    TRACE(croppable, croppable_trait, cutout);
    return croppable.vtable->cutout(croppable.data);
}

void croppable_set_cutout(DynCroppable croppable, const Cutout *cutout) {
    TRACE(croppable, croppable_trait, set_cutout);
    croppable.vtable->set_cutout(croppable.data, cutout);
}

static Rect stated_crop(const Cutout *cutout) {
    return cutout->crop ? cutout->crop->at[0] : RECT_NOWHERE;
}

Rect cutout_area(const Cutout *cutout) {
    return image_crop_area(cutout->asset, stated_crop(cutout));
}

Transform cutout_transform(const Cutout *cutout, Size size) {
    const Rect area = cutout_area(cutout);
    return transform_then(transform_then(transform_scaling(1, (Point){-area.x, -area.y}),
                                         transform_onto(rect_size(area), rect_of_size(size))),
                          flip_transform(cutout->flip, size));
}

Cutout cutout_get(const void *self) {
    return *(const Cutout *)self;
}

void cutout_set(void *self, const Cutout *cutout) {
    static const Property members[] = {CUTOUT_PROPERTIES, {0}};
    for (const Property *member = members; member->name; member++)
        property_set(member, self, property_get(member, cutout));
}

void cutout_set_crop(void *self, Value value) {
    Cutout *cutout = self;
    const Rects *old = cutout->crop;
    cutout->crop = shared_ref(value.rects);
    cutout->keep_cropped = cutout->crop != NULL;
    shared_unref(old);
}

void cutout_paint(const Cutout *cutout, Size size, DynPainter painter) {
    if (!cutout->asset)
        return;
    const Rects *redactions = cutout->redactions;
    g_autoptr(Image) shown = image_cut(cutout->asset, stated_crop(cutout),
                                       redactions ? redactions->at : NULL, LIST_COUNT(redactions));
    paint_push_transform(painter, flip_transform(cutout->flip, size));
    paint_image(painter, shown, rect_of_size(size));
    paint_pop(painter);
}
