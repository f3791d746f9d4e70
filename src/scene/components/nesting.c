#include "scene/components/nesting.h"

#include "scene/components/instances.h"

GHashTable *expansions_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

static Expansion expand(const Scene *scene, size_t master, GHashTable *known, int above) {
    Expansion *kept = g_hash_table_lookup(known, GSIZE_TO_POINTER(master));
    if (kept)
        return *kept;
    if (above > SCENE_MAX_DEPTH)
        return (Expansion){.fault = "components nest too deep"};
    /* This is the answer for whatever meets it again on the way down. */
    kept = g_memdup2(&(Expansion){.fault = "a component cannot hold itself"}, sizeof *kept);
    g_hash_table_insert(known, GSIZE_TO_POINTER(master), kept);
    const size_t end = scene_subtree_end(scene, master);
    Expansion all = {.count = (double)(end - master - 1)};
    for (size_t i = master + 1; i < end && !all.fault; i++) {
        const size_t inner = instance_is_root(scene, i) ? instance_master(scene, i) : SCENE_NONE;
        const Expansion held =
            inner == SCENE_NONE ? (Expansion){.level = -1} : expand(scene, inner, known, above + 1);
        if (inner != SCENE_NONE)
            all.count += MAX(held.count - (double)(scene_subtree_end(scene, i) - i - 1), 0);
        all.depth = MAX(all.depth, scene_depth(scene, i) - scene_depth(scene, master) + held.depth);
        all.level = MAX(all.level, held.level + 1);
        all.fault = scene_has_flag(scene, i, IS_MASTER)
                        ? "a component can hold instances, but not another's master"
                        : held.fault;
    }
    return *kept = all;
}

Expansion master_expansion(const Scene *scene, size_t master, GHashTable *known) {
    return expand(scene, master, known, 0);
}

bool master_uses(const Scene *scene, size_t master, size_t other) {
    g_autoptr(GHashTable) met = expansions_new();
    master_expansion(scene, master, met);
    return g_hash_table_contains(met, GSIZE_TO_POINTER(other));
}

bool would_nest_wrongly(const Scene *scene, const Indexes *roots, size_t container) {
    const size_t host = container == SCENE_NONE || scene_has_flag(scene, container, IS_MASTER)
                            ? container
                            : master_around(scene, container);
    if (host == SCENE_NONE)
        return false;
    g_autoptr(GHashTable) met = expansions_new();
    for (guint r = 0; r < roots->len; r++)
        for (size_t i = INDEX_AT(roots, r), end = scene_subtree_end(scene, i); i < end; i++) {
            if (scene_has_flag(scene, i, IS_MASTER))
                return true;
            if (instance_master(scene, i) != SCENE_NONE)
                master_expansion(scene, instance_master(scene, i), met);
        }
    return g_hash_table_contains(met, GSIZE_TO_POINTER(host));
}
