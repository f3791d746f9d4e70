/* Descriptors: what a type is called, which traits it has, and what each trait's table holds. */
#pragma once

#include "trait/dyn.h"

#include <stdint.h>

typedef enum {
    SLOT_REQUIRED,   /* a method that every type provides */
    SLOT_DEFAULTED,  /* a method whose dispatch function stands in when the slot is NULL */
    SLOT_DESTRUCTOR, /* drop */
    SLOT_NUMBER,     /* size or align */
    SLOT_DESCRIPTOR, /* the Type */
    SLOT_SUPERTRAIT, /* the table of a supertrait that is not a prefix of this one */
} SlotKind;

/* One word of a vtable. */
typedef struct {
    const char *name;
    size_t offset;
    SlotKind kind;
} Slot;

#define SLOT(VTable, member, slot_kind)                                                            \
    { #member, offsetof(VTable, member), (slot_kind) }

typedef struct Trait {
    const char *name;
    const struct Trait *prefix; /* the first supertrait, whose table starts this one */
    const Slot *slots;          /* those after the prefix, up to one with no name */
} Trait;

/* `impl Trait for Type`. */
typedef struct {
    const Trait *trait;
    const AnyVTable *vtable;
} Impl;

/* A type's identity is the address of its descriptor. A vtable's address will not do: a type has
 * several tables. */
struct Type {
    const char *name;
    size_t size;
    size_t align;
    const Impl *impls; /* up to one with no trait; may be NULL */
};

/* The descriptor of Struct, with its Impls. Prefix supertraits need no Impl of their own. */
/* clang-format off */
#define TYPE(type_name, Struct, ...) \
    {(type_name), sizeof(Struct), alignof(Struct), (const Impl[]){__VA_ARGS__, {0}}}
/* clang-format on */

/* The head of the table of a type that has only the one, with a descriptor made on the spot. */
#define VTABLE_HEAD_OF(Struct, drop_function)                                                      \
    VTABLE_HEAD(Struct, drop_function,                                                             \
                (&(const Type){#Struct, sizeof(Struct), alignof(Struct), NULL}))

extern const Trait any_trait;

/* The number of slots in the trait's table, and each of them in order, the prefix's included. */
size_t trait_slot_count(const Trait *trait);
const Slot *trait_slot(const Trait *trait, size_t position);

/* The word that is in memory at the slot. */
uintptr_t vtable_read(const AnyVTable *vtable, const Slot *slot);

/* The type's table for the trait, or NULL if it lacks the trait. */
const AnyVTable *type_vtable(const Type *type, const Trait *trait);

/* Finds what the compiler cannot: a required slot left NULL, or a head made for another struct.
 * Returns NULL, or the fault in words for the caller to free. */
char *type_find_fault(const Type *type);

/* The object's data if it is a `type`, or else NULL. */
void *dyn_downcast(DynAny object, const Type *type);

/* The same object with its table for `trait`, or all zero if its type lacks the trait. */
DynAny dyn_query(DynAny object, const Trait *trait);
