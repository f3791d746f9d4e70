#include "trait/type.h"

#include <glib.h>
#include <string.h>

const Trait any_trait = {
    .name = "Any",
    .slots =
        (const Slot[]){
            SLOT(AnyVTable, drop, SLOT_DESTRUCTOR),
            SLOT(AnyVTable, size, SLOT_NUMBER),
            SLOT(AnyVTable, align, SLOT_NUMBER),
            SLOT(AnyVTable, type, SLOT_DESCRIPTOR),
            {0},
        },
};

size_t trait_slot_count(const Trait *trait) {
    size_t count = 0;
    for (; trait; trait = trait->prefix)
        for (const Slot *slot = trait->slots; slot->name; slot++)
            count++;
    return count;
}

const Slot *trait_slot(const Trait *trait, size_t position) {
    while (trait->prefix && position < trait_slot_count(trait->prefix))
        trait = trait->prefix;
    return &trait->slots[position - trait_slot_count(trait->prefix)];
}

uintptr_t vtable_read(const AnyVTable *vtable, const Slot *slot) {
    uintptr_t word = 0;
    memcpy(&word, (const char *)vtable + slot->offset, sizeof word);
    return word;
}

const AnyVTable *type_vtable(const Type *type, const Trait *trait) {
    for (const Impl *impl = type->impls; impl && impl->trait; impl++)
        for (const Trait *offered = impl->trait; offered; offered = offered->prefix)
            if (offered == trait)
                return impl->vtable;
    return NULL;
}

static char *impl_find_fault(const Type *type, const Impl *impl) {
    const AnyVTable *vtable = impl->vtable;
    if (vtable->type != type || vtable->size != type->size || vtable->align != type->align)
        return g_strdup_printf("the head of its %s table is that of another type",
                               impl->trait->name);
    if (vtable->drop != type->impls[0].vtable->drop)
        return g_strdup_printf("its %s table has a different drop", impl->trait->name);
    for (size_t i = 0; i < trait_slot_count(impl->trait); i++) {
        const Slot *slot = trait_slot(impl->trait, i);
        if (slot->kind == SLOT_REQUIRED && vtable_read(vtable, slot) == 0)
            return g_strdup_printf("its %s table has no %s", impl->trait->name, slot->name);
    }
    return NULL;
}

char *type_find_fault(const Type *type) {
    char *fault = NULL;
    for (const Impl *impl = type->impls; !fault && impl && impl->trait; impl++)
        fault = impl_find_fault(type, impl);
    return fault;
}

void *dyn_downcast(DynAny object, const Type *type) {
    return object.vtable->type == type ? object.data : NULL;
}

DynAny dyn_query(DynAny object, const Trait *trait) {
    const AnyVTable *vtable = type_vtable(object.vtable->type, trait);
    return vtable ? (DynAny){object.data, vtable} : (DynAny){0};
}
