/* Facts about live objects and their vtables. Each is read through the fat pointer as it is asked
 * for, so a debugger would agree. */
#pragma once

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

/* The most derived trait whose table starts at the object's vtable pointer: Widget for a button. */
const Trait *vtable_full_trait(DynDraw object);

/* "Draw, Widget, Label", for the caller to free. */
char *trait_names(const Type *type, const char *separator);

/* What a slot's word means: a function's name, "default", or NULL if there is nothing to add. */
const char *slot_meaning(const Slot *slot, uintptr_t word);

/* A run of an object's bytes. */
typedef struct {
    const Property *property; /* NULL for bytes that no property covers: padding */
    size_t offset, size;
} Span;

/* A GArray of Span that covers the type's data, in the order of memory. */
GArray *spans_of(const ObjectType *type);

/* The value as a file would have it, cut short; never a secret. For the caller to free. */
char *property_describe(const Property *property, DynDraw object, Rect box);
