/* Trait objects: a pointer to plain data, beside a pointer to a table that says what the data is.
 *
 * The data carries no header. All that is known about it at run time is in the table, which is
 * static, read-only and shared by every object of the type. */
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Type Type;

/* How every vtable starts. The first three words are those of rustc's tables. */
typedef struct {
    void (*drop)(void *self); /* Releases what self owns, not self. NULL: plain data. */
    size_t size;
    size_t align;
    const Type *type;
} AnyVTable;

/* &dyn Any: a borrowed object of any type. */
typedef struct {
    void *data;
    const AnyVTable *vtable;
} DynAny;

/* Box<dyn Any>: the same two words, but their holder must drop the object. All zero: empty. */
typedef union {
    struct {
        void *data;
        const AnyVTable *vtable;
    };
    DynAny ref;
} BoxAny;

/* Declares DynName and BoxName for a NameVTable that starts with an AnyVTable.
 * `.ref` borrows from a box and `.any` upcasts; both are the same two words under another type. */
#define DECLARE_DYN(Name)                                                                          \
    typedef union {                                                                                \
        struct {                                                                                   \
            void *data;                                                                            \
            const Name##VTable *vtable;                                                            \
        };                                                                                         \
        DynAny any;                                                                                \
    } Dyn##Name;                                                                                   \
    typedef union {                                                                                \
        struct {                                                                                   \
            void *data;                                                                            \
            const Name##VTable *vtable;                                                            \
        };                                                                                         \
        Dyn##Name ref;                                                                             \
        BoxAny any;                                                                                \
    } Box##Name

/* The head of a vtable for Struct, whose descriptor is `descriptor`. */
#define VTABLE_HEAD(Struct, drop_function, descriptor)                                             \
    { (drop_function), sizeof(Struct), alignof(Struct), (descriptor) }

/* The data of a zero-sized type. ISO C has no empty struct; GCC and Clang give it size 0. */
__extension__ typedef struct {
} Unit;

/* Allocates a zeroed object with the table's size and alignment. A zero-sized object allocates
 * nothing: its address is its alignment, as in Rust. */
BoxAny box_new(const AnyVTable *vtable);

/* Moves `value`, which must be of the table's type, into a new box. */
BoxAny box_from(const AnyVTable *vtable, const void *value);

/* Moves the object out of `box`, leaving it empty. */
BoxAny box_take(BoxAny *box);

/* Drops and frees the object, leaving `box` empty. Does nothing to an empty box. */
void box_drop(BoxAny *box);
