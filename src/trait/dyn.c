#include "trait/dyn.h"

#include "trait/trace.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

BoxAny box_new(const AnyVTable *vtable) {
    if (vtable->size == 0)
        return (BoxAny){.data = GSIZE_TO_POINTER(vtable->align), .vtable = vtable};
    /* The allocator takes no alignment below that of a pointer. */
    const size_t align = MAX(vtable->align, sizeof(void *));
    return (BoxAny){.data = g_aligned_alloc0(1, vtable->size, align), .vtable = vtable};
}

BoxAny box_from(const AnyVTable *vtable, const void *value) {
    const BoxAny box = box_new(vtable);
    if (vtable->size > 0)
        memcpy(box.data, value, vtable->size);
    return box;
}

BoxAny box_take(BoxAny *box) {
    const BoxAny taken = *box;
    *box = (BoxAny){0};
    return taken;
}

void box_drop(BoxAny *box) {
    const BoxAny owned = box_take(box);
    if (!owned.vtable)
        return;
    TRACE(owned, any_trait, drop);
    if (owned.vtable->drop)
        owned.vtable->drop(owned.data);
    if (owned.vtable->size > 0)
        g_aligned_free(owned.data);
}
