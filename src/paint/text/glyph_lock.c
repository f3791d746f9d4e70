#include "paint/text/glyph_lock.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

int glyphs_lock(void) {
    return pthread_mutex_lock(&lock);
}

void glyphs_unlock(const int *locked) {
    (void)locked;
    pthread_mutex_unlock(&lock);
}
