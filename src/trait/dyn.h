/* Trait objects. Each is a fat pointer: the address of plain data, beside the address of a vtable
 * that says what the data is.
 *
 * The data carries no header. All that is known about it at run time is in the vtable, which is
 * static, read-only and shared by every object of the type. */
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Type Type;

/* The head that every vtable starts with. Its first three words are those of rustc's vtables. */
typedef struct {
    void (*drop)(void *self); /* frees what self owns, but not self; NULL for plain data */
    size_t size;
    size_t align;
    const Type *type;
} AnyVTable;

/* &dyn Any: a borrowed object of any type. */
typedef struct {
    void *data;
    const AnyVTable *vtable;
} DynAny;

/* Box<dyn Any>: an owned object of any type. It has the same two words as a DynAny, but its holder
 * must pass it to box_drop or hand it on. All zero is an empty box. */
typedef union {
    struct {
        void *data;
        const AnyVTable *vtable;
    };
    DynAny ref;
} BoxAny;

/* Declares a trait's fat pointers, for a NameVTable that starts with an AnyVTable: DynName borrows
 * an object, and BoxName owns one. `.ref` borrows from a box, and `.any` upcasts to Any. Both are
 * the same two words under another type, so they cost nothing. */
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

/* Initialises the head of a vtable for Struct. `descriptor` points to the struct's Type. */
#define VTABLE_HEAD(Struct, drop_function, descriptor)                                             \
    { (drop_function), sizeof(Struct), alignof(Struct), (descriptor) }

/* The data of a zero-sized type. ISO C has no empty struct; GCC and Clang give it size 0. */
__extension__ typedef struct {
} Unit;

/* Allocates a zeroed object with the vtable's size and alignment. A zero-sized object allocates
 * nothing: its address is its alignment, as in Rust. */
BoxAny box_new(const AnyVTable *vtable);

/* Moves `value`, which must be of the vtable's type, into a new box. The bytes are copied, so the
 * box now owns whatever `value` did. */
BoxAny box_from(const AnyVTable *vtable, const void *value);

/* Moves the object out of `box`, leaving it empty. */
BoxAny box_take(BoxAny *box);

/* Drops and frees the object, leaving `box` empty. Does nothing to an empty box. */
void box_drop(BoxAny *box);
