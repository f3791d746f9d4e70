#include "trait/vec.h"

#include <glib.h>

static void set_capacity(Vec *vec, size_t capacity) {
    vec->items = g_renew(BoxAny, vec->items, capacity);
    vec->capacity = capacity;
}

void vec_push(Vec *vec, BoxAny box) {
    vec_resize(vec, vec->length + 1);
    vec->items[vec->length - 1] = box;
}

void vec_resize(Vec *vec, size_t length) {
    if (length > vec->capacity)
        set_capacity(vec, MAX(length, 2 * vec->capacity));
    while (vec->length < length)
        vec->items[vec->length++] = (BoxAny){0};
    while (vec->length > length)
        box_drop(&vec->items[--vec->length]);
}

void vec_shrink_to_fit(Vec *vec) {
    set_capacity(vec, vec->length);
}

void vec_finish(Vec *vec) {
    vec_resize(vec, 0);
    vec_shrink_to_fit(vec);
}
