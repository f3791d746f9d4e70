/* A plug-in container: it sets its children side by side, and is as large as they need. */
#include "catalog/dyndraw.h"

typedef struct {
    double gap;
} Row;

static const Property properties[] = {{NUMBER(Row, gap, 10, 0, 100)}, {0}};

static void row_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self;
    paint_fill(painter, path_box(rect_of_size(context->size), 0), 0xe0f2feff);
}

static Size row_arrange(const void *self, Size size, Child *children, size_t count) {
    const Row *row = self;
    Size taken = {row->gap, 0};
    for (size_t i = 0; i < count; i++) {
        children[i].box.x = taken.w;
        children[i].box.y = row->gap;
        taken.w += children[i].box.w + row->gap;
        taken.h = MAX(taken.h, children[i].box.h + 2 * row->gap);
    }
    return count > 0 ? taken : size;
}

static size_t row_drop_index(const void *self, const Child *children, size_t count, Point at) {
    (void)self;
    size_t before = 0;
    while (before < count && rect_center(children[before].box).x < at.x)
        before++;
    return before;
}

static const ObjectType row_type;

static const DrawVTable row_vtable = {.any = VTABLE_HEAD(Row, NULL, &row_type.type),
                                      .draw = row_draw};

static const ContainerVTable row_container = {
    .any = VTABLE_HEAD(Row, NULL, &row_type.type),
    .flags = TAKES_DROPS | ARRANGES_CHILDREN,
    .arrange = row_arrange,
    .drop_index = row_drop_index,
};

static const ObjectType row_type = {
    .type =
        TYPE("row", Row, {&draw_trait, &row_vtable.any}, {&container_trait, &row_container.any}),
    .title = "Row",
    .icon = "B2 6 16 8 1",
    .properties = properties,
    .size = {200, 80},
};

DYNDRAW_PLUGIN(&row_type);
