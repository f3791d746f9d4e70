#include "inspect/cost/figures.h"

typedef struct {
    AnyVTable any;
    long (*perimeter)(const void *self);
} FigureVTable;

DECLARE_DYN(Figure);

/* Every type has this layout, so that only the call differs between the ways of making it. */
typedef struct {
    FigureKind kind; /* only the switch reads it */
    int a, b, c;
} Sides;

/* A direct call to one is inlined even in a build that is not optimised. */
#define METHOD(type, length)                                                                       \
    __attribute__((always_inline)) static inline long type##_perimeter(const void *self) {         \
        const Sides *sides = self;                                                                 \
        return length;                                                                             \
    }                                                                                              \
    static const FigureVTable type##_vtable = {VTABLE_HEAD(Sides, NULL, NULL), type##_perimeter}

METHOD(square, 4L * sides->a);
METHOD(oblong, 2L * sides->a + 2L * sides->b);
METHOD(triangle, (long)sides->a + sides->b + sides->c);
METHOD(hexagon, 6L * sides->a);

#define TOTAL(T)                                                                                   \
    long total_##T(const Vec *figures) {                                                           \
        long sum = 0;                                                                              \
        for (size_t i = 0; i < figures->length; i++)                                               \
            sum += T##_perimeter(figures->items[i].data);                                          \
        return sum;                                                                                \
    }

TOTAL(square)
TOTAL(oblong)
TOTAL(triangle)
TOTAL(hexagon)

long total_dyn(const Vec *figures) {
    long sum = 0;
    for (size_t i = 0; i < figures->length; i++) {
        DynFigure it = {.any = figures->items[i].ref};
        sum += it.vtable->perimeter(it.data);
    }
    return sum;
}

long total_switch(const Vec *figures) {
    long sum = 0;
    for (size_t i = 0; i < figures->length; i++) {
        const Sides *it = figures->items[i].data;
        switch (it->kind) {
        case FIGURE_SQUARE:
            sum += square_perimeter(it);
            break;
        case FIGURE_OBLONG:
            sum += oblong_perimeter(it);
            break;
        case FIGURE_TRIANGLE:
            sum += triangle_perimeter(it);
            break;
        default:
            sum += hexagon_perimeter(it);
        }
    }
    return sum;
}

__attribute__((noinline)) static long called_perimeter(const void *self) {
    return square_perimeter(self);
}

TOTAL(called)

static const struct {
    const char *name;
    const FigureVTable *vtable;
    Total *total;
} types[] = {
    [FIGURE_SQUARE] = {"square", &square_vtable, total_square},
    [FIGURE_OBLONG] = {"oblong", &oblong_vtable, total_oblong},
    [FIGURE_TRIANGLE] = {"triangle", &triangle_vtable, total_triangle},
    [FIGURE_HEXAGON] = {"hexagon", &hexagon_vtable, total_hexagon},
};

BoxAny figure_new(FigureKind kind, int a, int b, int c) {
    return box_from(&types[kind].vtable->any, &(Sides){kind, a, b, c});
}

void figure_change(BoxAny *figure, FigureKind kind) {
    Sides *sides = figure->data;
    sides->kind = kind;
    figure->vtable = &types[kind].vtable->any;
}

FigureCode figure_code(FigureKind kind) {
    const FigureVTable *vtable = types[kind].vtable;
    return (FigureCode){types[kind].name, types[kind].total, (uintptr_t)vtable->perimeter,
                        sizeof *vtable};
}
