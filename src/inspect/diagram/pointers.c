#include "inspect/diagram/pointers.h"

#include "inspect/facts.h"
#include "scene/transaction.h"

Cell cell_of(size_t index, DynDraw object) {
    return (Cell){index, (uintptr_t)object.data, object.any.vtable};
}

static bool cells_equal(Cell a, Cell b) {
    return a.index == b.index && a.data == b.data && a.vtable == b.vtable;
}

static void add_cell(Pointers *pointers, const Scene *scene, size_t index) {
    size_t at = pointers->cell_count++;
    for (; at > 0 && pointers->cells[at - 1].index > index; at--)
        pointers->cells[at] = pointers->cells[at - 1];
    pointers->cells[at] = cell_of(index, scene_object(scene, index));
}

static void add_nearest_cells(Pointers *pointers, const Scene *scene) {
    const Vec *vector = scene_vector(scene);
    const Cell own = pointers->own;
    size_t missing = MIN(pointers->sharers - 1, SHARERS_SHOWN);
    add_cell(pointers, scene, own.index);
    for (size_t distance = 1; distance == 1 || missing > 0; distance++) {
        /* An index before the first wraps round, to beyond the last. */
        const size_t sides[NEIGHBOURS_SHOWN] = {own.index + distance, own.index - distance};
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            if (sides[i] >= vector->length)
                continue;
            const bool is_wanted = missing > 0 && vector->items[sides[i]].vtable == own.vtable;
            if (is_wanted || distance == 1)
                add_cell(pointers, scene, sides[i]);
            missing -= is_wanted;
        }
    }
}

Pointers pointers_of(const Scene *scene, size_t index, const Trait *trait, bool is_playing,
                     Cell before) {
    const Cell own = cell_of(index, scene_object(scene, index));
    Pointers pointers = {
        .own = own,
        .sharers = count_sharers(scene, own.vtable),
        .trait = trait && type_vtable(own.vtable->type, trait) ? trait : &draw_trait,
        .is_plays_clone = is_playing && scene_holds_clone(scene, index),
    };
    if (pointers.trait == &draw_trait) /* in a cast, only what that changes is marked */
        pointers.before =
            pointers.is_plays_clone ? cell_of(index, scene_object_before(scene, index)) : before;
    add_nearest_cells(&pointers, scene);
    return pointers;
}

bool pointers_equal(const Pointers *a, const Pointers *b) {
    for (size_t i = 0; i < G_N_ELEMENTS(a->cells); i++)
        if (!cells_equal(a->cells[i], b->cells[i]))
            return false;
    return cells_equal(a->own, b->own) && cells_equal(a->before, b->before) &&
           a->sharers == b->sharers && a->trait == b->trait &&
           a->is_plays_clone == b->is_plays_clone;
}

const AnyVTable *pointers_table(const Pointers *pointers) {
    return pointers->trait == &draw_trait
               ? pointers->own.vtable
               : type_vtable(pointers->own.vtable->type, pointers->trait);
}
