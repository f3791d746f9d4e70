#include "inspect/census.h"

#include "inspect/facts.h"

#include <string.h>

static void scan(Census *census, const Scene *scene) {
    g_autoptr(GArray) uses = vtables_in(scene);
    census_finish(census);
    census->rows = g_array_new(FALSE, FALSE, sizeof(CensusRow));
    for (guint i = 0; i < uses->len; i++) {
        const VTableUse *use = &g_array_index(uses, VTableUse, i);
        const AnyVTable *head = use->example.any.vtable;
        const CensusRow row = {use->example.vtable,
                               {[CENSUS_COUNT] = use->count,
                                [CENSUS_SIZE] = head->size,
                                [CENSUS_ALIGN] = head->align,
                                [CENSUS_BYTES] = use->count * head->size}};
        g_array_append_val(census->rows, row);
    }
    census->objects = scene_count(scene);
    census->version = scene_version(scene);
    census->scans++;
}

void census_update(Census *census, const Scene *scene, uint32_t generation, bool is_mid_edit,
                   const Tracer *tracer) {
    if (!census->rows || census->generation != generation ||
        census->objects != scene_count(scene) ||
        (!is_mid_edit && census->version != scene_version(scene)))
        scan(census, scene);
    census->generation = generation;
    for (guint i = 0; i < census->rows->len; i++) {
        CensusRow *row = &g_array_index(census->rows, CensusRow, i);
        const AnyVTable *head = &row->vtable->any;
        row->figures[CENSUS_CALLS] = tracer_type_calls(tracer, head->type);
        row->figures[CENSUS_DRAW_TIME] =
            (size_t)tracer_slot_tally(tracer, head, offsetof(DrawVTable, draw)).nanoseconds;
    }
}

typedef struct {
    CensusColumn column;
    bool descends;
} Order;

static int compare_rows(const void *a, const void *b, void *context) {
    const CensusRow *first = a, *second = b;
    const Order *order = context;
    const int by_name = strcmp(first->vtable->any.type->name, second->vtable->any.type->name);
    const size_t x = first->figures[order->column], y = second->figures[order->column];
    const int rising = order->column == CENSUS_NAME ? by_name : (x > y) - (x < y);
    return rising == 0 ? by_name : order->descends ? -rising : rising;
}

void census_sort(Census *census, CensusColumn column, bool descends) {
    g_array_sort_with_data(census->rows, compare_rows, &(Order){column, descends});
}

void census_finish(Census *census) {
    g_clear_pointer(&census->rows, g_array_unref);
}
