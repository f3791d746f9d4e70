/* cairo 1.16 takes a font's lock and its glyph cache's in both orders, so two threads can deadlock
 * once that cache is full. Whatever may shape, measure, paint or let go of a scaled font while
 * another thread paints starts with LOCK_GLYPHS. */
#pragma once

/* Holds the lock until the end of the block. A thread may hold it many times over. */
#define LOCK_GLYPHS                                                                                \
    __attribute__((cleanup(glyphs_unlock), unused)) const int glyphs_locked = glyphs_lock()

int glyphs_lock(void);
void glyphs_unlock(const int *locked);
