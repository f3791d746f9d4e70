/* What a call costs: a million calls of one small method, over a vector of `count` boxes. A time in
 * milliseconds is thus that of one call in nanoseconds. */
#include "bench.h"

enum { CALLS = 1000000, ROUNDS = 20 };

typedef struct {
    AnyVTable any;
    long (*length)(const void *self);
} PerimeterVTable;

DECLARE_DYN(Perimeter);

typedef struct {
    long side;
} Figure;

#define FIGURE(name, sides)                                                                        \
    static long name##_length(const void *self) {                                                  \
        const Figure *figure = self;                                                               \
        return (sides)*figure->side;                                                               \
    }                                                                                              \
    static const PerimeterVTable name##_vtable = {VTABLE_HEAD_OF(Figure, NULL), name##_length}

FIGURE(triangle, 3);
FIGURE(square, 4);
FIGURE(pentagon, 5);
FIGURE(hexagon, 6);

static const PerimeterVTable *const vtables[] = {&square_vtable, &triangle_vtable, &pentagon_vtable,
                                                 &hexagon_vtable};

__attribute__((noinline)) static long square_length_called(const void *self) {
    return square_length(self);
}

#define SUM(name, call)                                                                            \
    static long name(const Vec *figures) {                                                         \
        long sum = 0;                                                                              \
        for (size_t i = 0; i < figures->length; i++) {                                             \
            const DynPerimeter figure = {.any = figures->items[i].ref};                            \
            sum += call(figure.data);                                                              \
        }                                                                                          \
        return sum;                                                                                \
    }

SUM(sum_inlined, square_length)
SUM(sum_static, square_length_called)
SUM(sum_dynamic, figure.vtable->length)

static double time_calls(size_t count, int type_count, long (*sum)(const Vec *figures)) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Vec figures = {0};
    for (size_t i = 0; i < count; i++)
        vec_push(&figures, box_from(&vtables[g_rand_int_range(random, 0, type_count)]->any,
                                    &(Figure){g_rand_int_range(random, 1, 100)}));
    /* Through a volatile pointer, so that no pass can be left out. */
    long (*volatile pass)(const Vec *) = sum;
    const double time =
        TIME_OF(for (size_t made = 0; made < (size_t)ROUNDS * CALLS; made += count) pass(&figures));
    vec_finish(&figures);
    return time / ROUNDS;
}

static double inlined_calls(size_t count) {
    return time_calls(count, 1, sum_inlined);
}

static double static_calls(size_t count) {
    return time_calls(count, 1, sum_static);
}

static double dynamic_calls(size_t count) {
    return time_calls(count, 1, sum_dynamic);
}

static double mixed_calls(size_t count) {
    return time_calls(count, G_N_ELEMENTS(vtables), sum_dynamic);
}

const Job dispatch_jobs[] = {
    {"a million calls, inlined", inlined_calls},
    {"a million calls, static", static_calls},
    {"a million calls, dynamic, one type", dynamic_calls},
    {"a million calls, dynamic, four types", mixed_calls},
    {0},
};
