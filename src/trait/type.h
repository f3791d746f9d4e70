/* Run-time type information: what a type is called, which traits it implements, and what each
 * trait's vtable holds. Downcasts, trait queries and the overlay all work from these
 * descriptors. */
#pragma once

#include "trait/dyn.h"

#include <stdint.h>

typedef enum {
    SLOT_REQUIRED,   /* a method that every type provides */
    SLOT_DEFAULTED,  /* a default method: if the slot is NULL, the trait's default runs */
    SLOT_DESTRUCTOR, /* the drop function */
    SLOT_NUMBER,     /* a plain number, such as size or align */
    SLOT_DESCRIPTOR, /* the pointer to the Type */
    SLOT_SUPERTRAIT, /* the vtable of a supertrait that is not a prefix of this one */
} SlotKind;

/* Describes one word of a vtable. */
typedef struct {
    const char *name;
    size_t offset;
    SlotKind kind;
} Slot;

#define SLOT(VTable, member, slot_kind)                                                            \
    { #member, offsetof(VTable, member), (slot_kind) }

/* A trait's descriptor. Its address is the trait's identity. */
typedef struct Trait {
    const char *name;
    const struct Trait *prefix; /* the first supertrait, whose vtable starts this one */
    const Slot *slots;          /* the slots after the prefix, up to one with no name */
} Trait;

/* Rust's `impl Trait for Type`: a type's vtable for one trait. */
typedef struct {
    const Trait *trait;
    const AnyVTable *vtable;
} Impl;

/* A type's descriptor. Its address is the type's identity, like Rust's TypeId. A vtable's address
 * will not do, since a type may have several vtables. */
struct Type {
    const char *name;
    size_t size;
    size_t align;
    const Impl *impls; /* up to one with no trait; may be NULL */
};

/* Initialises the Type of Struct, from its Impls. A prefix supertrait needs no Impl of its own. */
/* clang-format off */
#define TYPE(type_name, Struct, ...) \
    {(type_name), sizeof(Struct), alignof(Struct), (const Impl[]){__VA_ARGS__, {0}}}
/* clang-format on */

/* Like VTABLE_HEAD, for a type with only one vtable. It makes the Type on the spot, with no
 * Impls. */
#define VTABLE_HEAD_OF(Struct, drop_function)                                                      \
    VTABLE_HEAD(Struct, drop_function,                                                             \
                (&(const Type){#Struct, sizeof(Struct), alignof(Struct), NULL}))

/* The trait whose vtable is AnyVTable, and so the first prefix of every other. */
extern const Trait any_trait;

/* Count and index the slots of a trait's vtable, in order, starting with those of its prefix. */
size_t trait_slot_count(const Trait *trait);
const Slot *trait_slot(const Trait *trait, size_t position);

/* Reads the raw word that the vtable holds in that slot. */
uintptr_t vtable_read(const AnyVTable *vtable, const Slot *slot);

/* The type's vtable for the trait, or NULL if it lacks the trait. */
const AnyVTable *type_vtable(const Type *type, const Trait *trait);

/* Checks the type's vtables for what the compiler cannot catch: a required slot left NULL, or a
 * head made for another struct. Returns NULL, or the fault in words for the caller to free. */
char *type_find_fault(const Type *type);

/* Downcasts: returns the object's data, borrowed, if it is a `type`, and otherwise NULL. */
void *dyn_downcast(DynAny object, const Type *type);

/* Asks an object for another of its traits. Returns the same data, borrowed, with the vtable for
 * `trait`; or all zero if its type lacks that trait. */
DynAny dyn_query(DynAny object, const Trait *trait);
