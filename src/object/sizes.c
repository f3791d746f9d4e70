#include "object/sizes.h"

#include "trait/trace.h"

const Trait sizes_trait = {
    .name = "Sizes",
    .prefix = &any_trait,
    .slots = (const Slot[]){SLOT(SizesVTable, list, SLOT_REQUIRED), {0}},
};

const NamedSize *standard_sizes(DynDraw object) {
    const DynSizes sizes = {.any = dyn_query(object.any, &sizes_trait)};
    if (!sizes.vtable)
        return NULL;
    TRACE(sizes, sizes_trait, list);
    return sizes.vtable->list(sizes.data);
}
