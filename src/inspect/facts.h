/* Facts about live objects and their vtables. Each is read through the fat pointer as it is asked
 * for, so a debugger would agree. */
#pragma once

#include "inspect/memory.h"
#include "scene/scene.h"

typedef struct {
    char text[sizeof "0x0123456789abcdef"];
} Hex;

Hex hex(uintptr_t word);

/* One vtable of a scene, and how many objects point to it. */
typedef struct {
    DynDraw example;
    size_t count;
} VTableUse;

/* A GArray of VTableUse, in the order of first use. */
GArray *vtables_in(const Scene *scene);

size_t count_sharers(const Scene *scene, const AnyVTable *vtable);

/* Whether the object, or another with its vtable, holds a secret. */
bool sharers_hold_secret(const Scene *scene, DynDraw object);

/* The type's traits, such as "Draw, Widget, Label", for the caller to free. */
char *trait_names(const Type *type, const char *separator);

/* A trait of an object's type, and the table that the object has as that trait. */
typedef struct {
    const Trait *trait;
    const AnyVTable *vtable;
} TraitTable;

/* A GArray of TraitTable. Prefix supertraits are there too, each before the trait it starts. */
GArray *tables_of(const Type *type);

/* All that can be said of one word of a vtable. */
typedef struct {
    uintptr_t word;
    bool is_default;
    /* Where the word points or, for a default method, where the default is. All zero for a
     * number. */
    Origin origin;
} SlotFacts;

SlotFacts slot_facts(const AnyVTable *vtable, const Slot *slot);

/* What a slot's word means: a function's name, "default", or NULL if there is nothing to add. */
const char *slot_meaning(const Slot *slot, uintptr_t word);

/* A run of an object's bytes. */
typedef struct {
    const Property *property; /* NULL for bytes that no property covers */
    size_t offset, size;
    const char *member;  /* that no property lists, if debug information names one here */
    bool is_padding;     /* they are known to belong to no member */
    bool may_be_padding; /* alignment would account for them, but so would a small member */
} Span;

/* The name of the span's property, or else "padding" or "unlisted". */
const char *span_name(const Span *span);

/* A GArray of Span that covers the type's data, in the order of memory. */
GArray *spans_of(const ObjectType *type);

/* The value as a file would have it, cut short; never a secret. For the caller to free. */
char *property_describe(const Property *property, DynDraw object, Rect box);

/* What the member's bytes say as one word, such as 2 for a choice, or an address for a text. Empty
 * for a secret. */
Hex property_raw(const Property *property, DynDraw object);
