#include "trait/shared.h"

#include <glib.h>
#include <string.h>

void *shared_new(size_t size) {
    return g_atomic_rc_box_alloc0(size);
}

const char *shared_text(const char *text) {
    return g_atomic_rc_box_dup(strlen(text) + 1, text);
}

const void *shared_ref(const void *block) {
    return block ? g_atomic_rc_box_acquire((void *)block) : NULL;
}

void shared_unref(const void *block) {
    if (block)
        g_atomic_rc_box_release((void *)block);
}

size_t shared_size(const void *block) {
    return block ? g_atomic_rc_box_get_size((void *)block) : 0;
}

bool shared_equal(const void *a, const void *b) {
    if (a == b || !a || !b)
        return a == b;
    return shared_size(a) == shared_size(b) && memcmp(a, b, shared_size(a)) == 0;
}

void shared_set_text(const char **field, const char *text) {
    const char *old = *field;
    *field = shared_text(text);
    shared_unref(old);
}
