#include "object/sequenced.h"

#include "object/object.h"
#include "trait/trace.h"

const Trait sequenced_trait = {
    .name = "Sequenced",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(SequencedVTable, part, SLOT_NUMBER),
            SLOT(SequencedVTable, heading, SLOT_DEFAULTED),
            SLOT(SequencedVTable, owner, SLOT_DEFAULTED),
            SLOT(SequencedVTable, set_owner, SLOT_DEFAULTED),
            {0},
        },
};

static DynSequenced sequenced_of(DynDraw object) {
    return (DynSequenced){.any = dyn_query(object.any, &sequenced_trait)};
}

SequencePart sequenced_part(DynDraw object) {
    const SequencedVTable *vtable =
        (const SequencedVTable *)type_vtable(&object_type(object)->type, &sequenced_trait);
    return vtable ? (SequencePart)vtable->part : PART_NONE;
}

double sequenced_heading(DynDraw object, const DrawContext *context) {
    const DynSequenced own = sequenced_of(object);
    if (!own.vtable)
        return 0;
    TRACE(own, sequenced_trait, heading);
    return own.vtable->heading ? own.vtable->heading(own.data, context) : 0;
}

Id sequenced_owner(DynDraw object) {
    const DynSequenced own = sequenced_of(object);
    if (!own.vtable)
        return 0;
    TRACE(own, sequenced_trait, owner);
    return own.vtable->owner ? own.vtable->owner(own.data) : 0;
}

void sequenced_set_owner(DynDraw object, Id owner) {
    const DynSequenced own = sequenced_of(object);
    if (!own.vtable)
        return;
    TRACE(own, sequenced_trait, set_owner);
    if (own.vtable->set_owner)
        own.vtable->set_owner(own.data, owner);
}
