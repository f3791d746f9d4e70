#include "inspect/diagram/notes.h"

#include "inspect/facts.h"

#include <string.h>

char *note_on_cast(const Pointers *pointers) {
    const char *name = pointers->trait->name;
    const AnyVTable *table = pointers_table(pointers);
    if (table == pointers->own.vtable)
        return g_strdup_printf(
            "Draw’s table is the start of %s’s, so an upcast from %s to Draw changes neither word.",
            name, name);
    for (const Impl *impl = table->type->impls; impl->trait; impl++)
        for (const Slot *slot = impl->trait->slots; slot->name; slot++)
            if (slot->kind == SLOT_SUPERTRAIT &&
                vtable_read(impl->vtable, slot) == (uintptr_t)table)
                return g_strdup_printf("An upcast from %s to %s keeps the data word, and loads a "
                                       "new vtable word from +%zu of %s’s table.",
                                       impl->trait->name, name, slot->offset, impl->trait->name);
    return g_strdup_printf("Like an upcast, this cast keeps the data word and changes only the "
                           "vtable word, to the type’s table for %s.",
                           name);
}

const char *note_on_data(const Pointers *pointers) {
    if (pointers->own.vtable->size == 0)
        return "Its size is 0, so the data word is just its alignment.";
    return strcmp(mapping_at(pointers->own.data).module, "heap") == 0
               ? "“heap” is malloc’s first area; others are “anonymous”."
               : "“anonymous” is heap too: malloc got it from mmap.";
}

const char *note_on_change(const Pointers *pointers) {
    const Cell before = pointers->before, own = pointers->own;
    if (before.vtable && before.vtable != own.vtable)
        return "It was made afresh, with another vtable, as when its plug-in is reloaded.";
    if (!before.vtable || before.data == own.data)
        return NULL;
    return pointers->is_plays_clone
               ? "Play clones an object before its first click can change it, and keeps the "
                 "original for Edit."
               : "A change is made to a clone, and the original is kept. Undo, or leaving Play, "
                 "swaps them back.";
}

char *note_on_mapping(uintptr_t address) {
    const Mapping mapping = mapping_at(address);
    return g_strdup_printf("%s · %s", mapping.permissions[1] == 'w' ? "writable" : "read-only",
                           mapping.module);
}

const char *note_on_slot(const Slot *slot) {
    if (slot->kind == SLOT_DESTRUCTOR)
        return "nothing to drop";
    return slot->offset == offsetof(AnyVTable, size)    ? "bytes of data"
           : slot->offset == offsetof(AnyVTable, align) ? "the data’s alignment"
                                                        : "a constant";
}
